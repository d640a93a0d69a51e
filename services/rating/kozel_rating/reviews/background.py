"""Reviews the matches that nobody has asked for, one at a time, for as long as the bots have CPU to spare."""

from kozel_rating import metrics
from kozel_rating.reviews import jobs
from kozel_rating.reviews.reviewer import Reviewer
from kozel_runtime.contracts.subjects import BACKGROUND_REVIEW_SECONDS
from kozel_runtime.jobs import note_round
from kozel_runtime.stores.postgres import Database

PAUSE_SECONDS = 10
PATIENCE_SECONDS = BACKGROUND_REVIEW_SECONDS + 120


async def review_waiting(database: Database, reviewer: Reviewer, *, only_rated: bool) -> None:
    """Returns when there is nothing to do, or at the first match that is not finished."""
    while True:
        note_round()
        async with database.connection() as db:
            metrics.REVIEWS_WAITING.set(await jobs.count_waiting(db))
            match = await jobs.next_for_background(db, only_rated=only_rated)
        if match is None or await reviewer.review(match, "background") != "done":
            return
