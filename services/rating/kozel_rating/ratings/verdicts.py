"""Which matches are rated, and what each way of ending one means for those who played."""

from typing import TypeAlias

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.rating_pb2 import VERDICT_LEFT, VERDICT_LOST, VERDICT_SPARED, VERDICT_WON, Verdict
from kozel_api.conduct import leavers
from kozel_api.rules import rules_from_proto
from kozel_engine import Rules
from kozel_rating.archive.sides import Side

VARIANTS = ("kozel", "sea", "osel")
_STANDARD_RULES = [Rules(variant=variant) for variant in VARIANTS]

Verdicts: TypeAlias = dict[str, Verdict.ValueType]


def can_be_rated(summary: MatchSummary) -> bool:
    accounts = {seat.player.id for seat in summary.seats if seat.player.id and not seat.player.guest}
    return (
        # Not as messages: a result from an older table service lacks any setting added since.
        rules_from_proto(summary.rules) in _STANDARD_RULES
        and not summary.practice
        and len(accounts) == len(summary.seats) == summary.rules.players
    )


def verdicts_of(summary: MatchSummary, sides: list[Side]) -> Verdicts:
    """By subject. If no side has won, only leavers and their pairs have one."""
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
