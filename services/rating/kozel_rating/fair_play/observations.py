"""Finds the moves of a match that can be tested exactly, and measures how well each suits the partner.

To a leader the other three hands are interchangeable. To the second player the partner's hand and the next
opponent's are, since neither has moved. The rule for a re-deal treats all hands alike, and so keeps this.
Later on, every hand has said something about itself, and only a model of play could tell what.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from kozel.v1.round_pb2 import MOVER_COPIED, MOVER_PLAYER, MOVER_UNSPECIFIED
from kozel_api.record_notes import noted_movers, noted_seats
from kozel_api.tile_masks import mask_of
from kozel_engine import TILES, Match, Move, Record, Round, Rules, lay_line
from kozel_rating.fair_play.sums import Fits, Sums, sums_of_move

_OF_SUIT = [mask_of(tile for tile in TILES if tile.has(suit)) for suit in range(7)]


@dataclass(frozen=True, slots=True)
class Observation:
    """A lead or a second move that its player chose."""

    # From 1.
    round: int
    # How many moves of the round came before: 0 or 1.
    move: int
    seat: int
    # For each interchangeable hand, the partner's first: its tiles that fit the ends which the move left.
    tiles: tuple[int, ...]
    # What the test compares, for the same hands: see `compare`.
    fits: Fits

    @property
    def side(self) -> int:
        return self.seat % 2

    @property
    def sums(self) -> Sums:
        return sums_of_move(self.fits)


def observe(record: Record, match: Match) -> list[Observation]:
    """Returns the observations of both sides in a verified match. A match without pairs has none.

    A move counts unless the file says that its player did not choose it.
    """
    if not record.rules.pairs:
        return []
    has_bot = [bool(seat.bot) for seat in noted_seats(record.notes, record.rules)]
    observations = []
    for number, (recorded, round_) in enumerate(zip(record.rounds, match.rounds, strict=True), 1):
        movers = noted_movers(recorded)
        if MOVER_COPIED in movers or _is_copied(record, number):
            # Whoever plays on from a position may have seen its hands in the replay.
            continue
        for seen in observe_round(round_, number):
            mover = movers[seen.move]
            if mover == MOVER_PLAYER or (mover == MOVER_UNSPECIFIED and not has_bot[seen.seat]):
                observations.append(seen)
    return observations


def sums_of(observations: Iterable[Observation], side: int) -> Sums:
    return Sums.total(seen.sums for seen in observations if seen.side == side)


def observe_round(round_: Round, number: int) -> Iterator[Observation]:
    """Yields the round's lead and second move, if they were choices, whoever made them."""
    rules, hands = round_.rules, round_.deal.hands
    before: list[Move] = []
    for seat, move in round_.plays[:2]:
        if before:
            legal = lay_line(rules, before).moves(hands[seat])
        else:
            legal = [] if round_.forced_lead else [Move.parse(str(tile)) for tile in hands[seat]]
        choices = {_fitting(rules, [*before, choice]) for choice in legal}
        if len(choices) > 1:
            after = rules.seat_after(seat)
            others = ((seat + 2) % 4, after) if before else ((seat + 2) % 4, after, (after + 2) % 4)
            unseen = [mask_of(hands[other]) for other in others]
            chosen = _fitting(rules, [*before, move])
            tiles = tuple((hand & chosen).bit_count() for hand in unseen)
            fits = compare(chosen, choices, unseen, fit_lead=_fitting(rules, before))
            yield Observation(number, len(before), seat, tiles, fits)
        before.append(move)


def compare(chosen: int, choices: Collection[int], hands: Sequence[int], fit_lead: int) -> Fits:
    """Returns how many more tiles of each hand fit after the chosen move than after the mean choice.

    A move is given as the mask of the tiles that fit after it. For a second move, the tiles that fit the lead
    are left out: a leader who cheats leads to their partner's suits, and that must not tell on the victims.
    """
    hands = [hand & ~fit_lead for hand in hands]
    return tuple(
        (hand & chosen).bit_count() - sum((hand & choice).bit_count() for choice in choices) / len(choices)
        for hand in hands
    )


def _fitting(rules: Rules, moves: Sequence[Move]) -> int:
    tiles = 0
    for suit in lay_line(rules, moves).ends.values():
        tiles |= _OF_SUIT[suit]
    return tiles


def _is_copied(record: Record, number: int) -> bool:
    copied = record.notes.get("copied")
    return isinstance(copied, dict) and copied.get("round") == number
