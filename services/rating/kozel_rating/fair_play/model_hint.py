"""What the bot's stored reviews say of two partners' later moves. It rests on a model, and flags nobody.

It runs in worker processes, so it imports no store.
"""

import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.review_pb2 import Choice, RoundReview
from kozel.v1.round_pb2 import MOVER_PLAYER
from kozel_api.moves import move_from_proto
from kozel_engine import Round, lay_line, verify

# The exact test has the moves before this one.
_FIRST_LATER_MOVE = 2
# With fewer, an honest pair's share swings by over 15 points either way.
FEWEST_DEPARTURES = 40


class ReviewedMatch(NamedTuple):
    """As stored, with the id of one of the two."""

    player_id: str
    summary: bytes
    record: str
    reviews: Sequence[bytes]


class Hint(NamedTuple):
    matches: int
    better: int
    worse: int


def hint_from(reviewed: Iterable[ReviewedMatch]) -> Hint | None:
    """Returns None if the matches have too few departures from the bot's choice to mean anything."""
    counts: Counter[str] = Counter()
    matches = 0
    for player_id, summary, record, reviews in reviewed:
        if not (match := verify(record).match):
            continue
        seat = [each.player.id for each in MatchSummary.FromString(summary).seats].index(player_id)
        matches += 1
        for review in (RoundReview.FromString(zlib.decompress(each)) for each in reviews):
            counts += departures(match.rounds[review.number - 1], review.decisions, (seat, (seat + 2) % 4))
    return Hint(matches, counts["better"], counts["worse"]) if counts.total() >= FEWEST_DEPARTURES else None


def departures(round_: Round, choices: Iterable[Choice], seats: Collection[int]) -> Counter[str]:
    """Counts the moves that differ from the bot's best, as `better` or `worse` for the partner's real hand.

    A move is better if more of the partner's tiles fit the ends that it leaves open.
    """
    counts: Counter[str] = Counter()
    for choice in choices:
        if choice.seat not in seats or choice.by != MOVER_PLAYER or choice.move < _FIRST_LATER_MOVE:
            continue
        before = [move for _, move in round_.plays[: choice.move]]
        laid = {tile for move in before for tile in move.tiles}
        hand = [tile for tile in round_.deal.hands[(choice.seat + 2) % 4] if tile not in laid]
        played, best = (
            sum(any(map(tile.has, lay_line(round_.rules, [*before, move]).ends.values())) for tile in hand)
            for move in (round_.plays[choice.move].move, move_from_proto(choice.candidates[0].action))
        )
        if played != best:
            counts["better" if played > best else "worse"] += 1
    return counts
