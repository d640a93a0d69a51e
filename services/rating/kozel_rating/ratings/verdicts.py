"""What the end of a rated match means for each player and pair: won, lost, left or spared."""

from typing import TypeAlias

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.rating_pb2 import VERDICT_LEFT, VERDICT_LOST, VERDICT_SPARED, VERDICT_WON, Verdict
from kozel_api.conduct import leavers
from kozel_rating.archive.sides import Side

Verdicts: TypeAlias = dict[str, Verdict.ValueType]


def verdicts_of(summary: MatchSummary, sides: list[Side]) -> Verdicts:
    """Returns each subject's verdict. If no side has won, only leavers and their pairs have one."""
    gone = leavers(summary)
    is_decided = sum(side.is_goat for side in sides) == 1
    verdicts: Verdicts = {}
    for side in sides:
        result = VERDICT_LOST if side.is_goat else VERDICT_WON
        has_leaver = not gone.isdisjoint(side.seats)
        for seat, player in zip(side.seats, side.players, strict=True):
            if seat in gone:
                verdicts[player] = VERDICT_LEFT
            elif is_decided:
                is_spared = has_leaver and side.is_goat and summary.seats[seat].random_partner
                verdicts[player] = VERDICT_SPARED if is_spared else result
        if side.pair and (has_leaver or is_decided):
            verdicts[side.pair] = VERDICT_LEFT if has_leaver else result
    return verdicts
