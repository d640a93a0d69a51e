"""Which new accounts lose again and again to the same winners."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.rating_pb2 import VERDICT_LEFT, VERDICT_LOST, VERDICT_WON
from kozel.v1.table_pb2 import ENDING_RESIGNED
from kozel_rating.archive.sides import sides_of
from kozel_rating.ratings.verdicts import verdicts_of

# An account is new for so many rated matches.
NEW_MATCHES = 50
# Any one of these, to one winner, is enough.
LOSSES, GIVEN_UP, RESIGNED_EARLY = 10, 5, 3
# A resignation is early before so many moves have laid tiles, which is a little over a round.
EARLY_MOVES = 28
# Friends who trade wins have more than one in so many.
MATCHES_A_WIN = 10
MAX_WINNERS, MAX_MATCH_IDS = 4, 5

# These are stored. `void` is a match that was not the account's to lose, or that nobody won.
Kind = Literal["won", "lost", "resigned", "resigned_early", "left", "void"]
_LOST: tuple[Kind, ...] = ("lost", "resigned", "resigned_early", "left")


class Result(NamedTuple):
    """How a rated match ended for one player. Of a loss, `opponents` are only those who gained by it."""

    match_id: str
    kind: Kind
    opponents: Sequence[str]
    # A moderator has voided it as one of two partners' matches.
    is_excused: bool = False

    def is_loss_to(self, winner_ids: Collection[str]) -> bool:
        return self.kind in _LOST and any(opponent in winner_ids for opponent in self.opponents)


class Winner(NamedTuple):
    """The counts are the loser's."""

    id: str
    losses: int
    resigned: int
    left: int
    wins: int
    match_ids: Sequence[str]


def results_of(summary: MatchSummary) -> dict[str, Result]:
    """Returns the result of each player of a rated match."""
    sides = sides_of(summary)
    verdicts, results = verdicts_of(summary, sides), {}
    for side, other in zip(sides, reversed(sides), strict=True):
        winners = [player for player in other.players if verdicts.get(player) == VERDICT_WON]
        for player in side.players:
            verdict = verdicts.get(player)
            if verdict == VERDICT_WON:
                results[player] = Result(summary.match_id, "won", other.players)
            elif winners and verdict in (VERDICT_LOST, VERDICT_LEFT):
                kind = "left" if verdict == VERDICT_LEFT else _kind_of_loss(summary)
                results[player] = Result(summary.match_id, kind, winners)
            else:
                results[player] = Result(summary.match_id, "void", ())
    return results


def fed_winners(results: Sequence[Result], known: Collection[str] = ()) -> list[Winner]:
    """Returns those whom an account with these results feeds, the one with most wins first.

    A `known` winner needs no share of the account's matches, so later matches against others hide nothing.
    """
    results = [result for result in results if not result.is_excused]
    against: dict[str, list[Result]] = {}
    for result in results:
        for opponent in result.opponents:
            against.setdefault(opponent, []).append(result)
    winners = []
    for opponent, met in against.items():
        kinds = Counter(result.kind for result in met)
        lost = [result.match_id for result in reversed(met) if result.kind in _LOST]
        resigned = kinds["resigned"] + kinds["resigned_early"]
        is_often = (
            len(lost) >= LOSSES
            or resigned + kinds["left"] >= GIVEN_UP
            or kinds["resigned_early"] >= RESIGNED_EARLY
        )
        is_one_sided = kinds["won"] * MATCHES_A_WIN <= len(met)
        # Among few regulars, a handful of losses fall to one of them by chance.
        share = 0.5 if len(lost) >= LOSSES else 0.75
        if is_often and is_one_sided and (opponent in known or len(lost) >= share * len(results)):
            winners.append(
                Winner(opponent, len(lost), resigned, kinds["left"], kinds["won"], lost[:MAX_MATCH_IDS])
            )
    return sorted(winners, key=lambda winner: (-winner.losses, winner.id))[:MAX_WINNERS]


def fed_winners_afresh(results: Sequence[Result]) -> list[Winner]:
    """Returns what `fed_winners` comes to when it is given the results one by one."""
    winners: list[Winner] = []
    for count in range(1, len(results) + 1):
        winners = fed_winners(results[:count], [winner.id for winner in winners])
    return winners


def _kind_of_loss(summary: MatchSummary) -> Kind:
    if summary.outcome.ending != ENDING_RESIGNED:
        return "lost"
    return "resigned_early" if sum(seat.moves for seat in summary.conduct) < EARLY_MOVES else "resigned"
