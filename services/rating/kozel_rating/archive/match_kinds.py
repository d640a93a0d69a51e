"""Which matches can be rated, and which are listed for everybody to see."""

from kozel.v1.archive_pb2 import MatchSummary
from kozel_api.rules import rules_from_proto
from kozel_engine import Rules

VARIANTS = ("kozel", "sea", "osel")
_STANDARD_RULES = [Rules(variant=variant) for variant in VARIANTS]


def can_be_rated(summary: MatchSummary) -> bool:
    accounts = {seat.player.id for seat in summary.seats if seat.player.id and not seat.player.guest}
    return (
        # Compared as Rules, since the message of an older table service lacks any setting added since.
        rules_from_proto(summary.rules) in _STANDARD_RULES
        and not summary.practice
        and len(accounts) == len(summary.seats) == summary.rules.players
    )


def is_listed(summary: MatchSummary) -> bool:
    """Says whether people who did not play the match may know of it."""
    return summary.rated or summary.public
