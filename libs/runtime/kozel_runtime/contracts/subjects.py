"""What is published on NATS, and the streams that keep it."""

from nats.js.api import StreamConfig

TURNS = "kozel.v1.turns"
REVIEWS = "kozel.v1.reviews"
# How long a request on REVIEWS is waited for.
REVIEW_SECONDS = 20
# Reviews that no reader waits for. The subject is their own, since an older bot would not put them last.
BACKGROUND_REVIEWS = "kozel.v1.background_reviews"
BACKGROUND_REVIEW_SECONDS = 180
# An empty reply to a review's request has this header if the bot was not busy, but failed.
FAILED_HEADER = "Kozel-Failed"
PUZZLE_SEARCHES = "kozel.v1.puzzle_searches"
# How long a request on PUZZLE_SEARCHES is waited for.
PUZZLE_SEARCH_SECONDS = 60
SCORES = "kozel.v1.scores"
ABSENCES = "kozel.v1.absences"
# How long after its first message an absence may still be repeated.
ABSENCE_REPEATED_FOR_SECONDS = 600
RESULTS = "kozel.v1.results"
SET_ASIDE = "kozel.v1.set_aside"
# A result that has been published before has this header.
REPEAT_HEADER = "Kozel-Repeat"
# Each result of a batch but the last has this header, so that a consumer waits for the rest.
MORE_HEADER = "Kozel-More"

_DAY = 86_400
RESULTS_STREAM = StreamConfig("KOZEL_RESULTS", subjects=[RESULTS], max_age=_DAY, max_bytes=256 << 20)
SET_ASIDE_STREAM = StreamConfig(
    "KOZEL_SET_ASIDE", subjects=[f"{SET_ASIDE}.*"], max_age=30 * _DAY, max_bytes=32 << 20
)
