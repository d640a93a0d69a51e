"""All that one seat knows when it is to move. The bot is given this and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from kozel.v1 import round_pb2
from kozel.v1.table_pb2 import TableView
from kozel_api.moves import move_from_proto
from kozel_api.rounds import deal_in
from kozel_api.rules import rules_from_proto
from kozel_engine import Deal, Match, Play, Round, Rules, Standing, Tile

# How many earlier rounds are used to estimate each player's style.
ROUNDS_REMEMBERED = 4


@dataclass(frozen=True, slots=True)
class PublicRound:
    """What everybody saw of a round."""

    leader: int
    is_lead_forced: bool
    plays: tuple[Play, ...]


@dataclass(frozen=True, slots=True)
class SeatKnowledge:
    rules: Rules
    standing: Standing
    seat: int
    hand: frozenset[Tile]
    public_round: PublicRound
    # The rounds before, whose hands have been shown.
    earlier: tuple[tuple[PublicRound, Deal], ...] = ()

    @classmethod
    def in_match(cls, match: Match) -> Self:
        """Returns what the seat to move knows."""
        *before, now = match.rounds[-ROUNDS_REMEMBERED - 1 :]
        earlier = tuple((_public_round_of(round_), round_.deal) for round_ in before)
        hand = frozenset(now.hands[now.turn])
        return cls(match.rules, match.standing, now.turn, hand, _public_round_of(now), earlier)

    @classmethod
    def in_view(cls, view: TableView) -> Self:
        """Returns what the seat that was sent this view knows."""
        rules, hand = rules_from_proto(view.rules), frozenset(map(Tile.parse, view.hand.tiles))
        standing, public_round = standing_in(view.standing), public_round_in(rules, view.rounds)
        return cls(rules, standing, view.your_seat, hand, public_round, earlier_rounds_in(rules, view.rounds))


def public_round_in(rules: Rules, rounds: Sequence[round_pb2.Round]) -> PublicRound:
    """Returns what everybody saw of the last of the rounds."""
    last = rounds[-1]
    after_eggs = len(rounds) > 1 and rounds[-2].showdown.line.end == round_pb2.ROUND_END_EGGS
    is_forced = last.number == 1 or rules.next_lead == "first_lead" or (rules.variant == "sea" and after_eggs)
    return PublicRound(
        last.leader, is_forced, tuple(Play(move.seat, move_from_proto(move.action)) for move in last.moves)
    )


def earlier_rounds_in(
    rules: Rules, rounds: Sequence[round_pb2.Round]
) -> tuple[tuple[PublicRound, Deal], ...]:
    """Returns the few rounds before the last, each with its deal."""
    places = range(max(0, len(rounds) - 1 - ROUNDS_REMEMBERED), len(rounds) - 1)
    return tuple(
        (public_round_in(rules, rounds[max(0, at - 1) : at + 1]), deal_in(rounds[at].showdown))
        for at in places
    )


def last_round_as_dealt(rules: Rules, rounds: Sequence[round_pb2.Round]) -> Match:
    """Returns a match in which the last of these revealed rounds has been dealt, and not yet led."""
    last = public_round_in(rules, rounds)
    standing = standing_in(rounds[-2].showdown.line.after) if len(rounds) > 1 else None
    match = Match(rules, standing=standing, leader=None if last.is_lead_forced else last.leader)
    match.deal(deal_in(rounds[-1].showdown))
    return match


def standing_in(standing: round_pb2.Standing) -> Standing:
    return Standing(tuple(standing.score), tuple(standing.hanging), standing.eggs, tuple(standing.on_stake))


def _public_round_of(round_: Round) -> PublicRound:
    return PublicRound(round_.leader, round_.forced_lead is not None, tuple(round_.plays))
