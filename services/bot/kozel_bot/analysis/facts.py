"""What is certain about a position, by logic alone: no search and no model of the players goes into it."""

from collections import Counter
from copy import copy
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from kozel_bot.knowledge import SeatKnowledge
from kozel_engine import DRAW, TILES, Move, Placement, Tile, lay_line
from kozel_engine.deal import HAND_SIZE, lead_order

Tiles = frozenset[Tile]
# The holder of a tile that is in no hand, but in the boneyard or out of play.
UNDEALT = -1

OF_SUIT = [frozenset(tile for tile in TILES if tile.has(suit)) for suit in range(7)]


class Result(NamedTuple):
    """What a move leads to. Moves with the same result are one choice."""

    tiles: Tiles
    # The suits at the open ends, in order.
    ends: tuple[int, ...]


class Facts:
    def __init__(self, knowledge: SeatKnowledge) -> None:
        self.knowledge = knowledge
        self.rules, self.seat, self.hand = rules, seat, _ = knowledge.rules, knowledge.seat, knowledge.hand
        self.side = rules.side_of(seat)
        self.partner = (seat + 2) % rules.players if rules.pairs else None
        self.opponents = [other for other in range(rules.players) if rules.side_of(other) != self.side]
        # By seat: the suits that it has knocked on, drawn on, and brought to an end. A draw cancels the
        # earlier knocks and draws, since the tile drawn may be of those suits.
        self.knocked_on: list[set[int]] = [set() for _ in range(rules.players)]
        self.drew_on: list[set[int]] = [set() for _ in range(rules.players)]
        self.shown: list[set[int]] = [set() for _ in range(rules.players)]
        # By seat: for each tile in its hand, oldest first, the tiles that it could be.
        self._places = [[frozenset(TILES) - self._never_dealt()] * HAND_SIZE for _ in range(rules.players)]
        self._line = lay_line(rules, [])
        self.unseen = frozenset(TILES) - self.hand
        for player, move in knowledge.public_round.plays:
            self._note(player, move)
        self.counts = [len(places) for places in self._places]

    def legal_moves(self) -> list[Move]:
        """Returns the ways to lay tiles, for a seat that has a choice."""
        hand = sorted(self.hand)
        return [Move.lay(Placement(tile)) for tile in hand] if self._line.is_empty else self._line.moves(hand)

    def result(self, move: Move) -> Result:
        line = copy(self._line)
        line.ends = dict(line.ends)
        for placement in move.placements:
            line.lay(placement)
        return Result(frozenset(move.tiles), tuple(sorted(line.ends.values())))

    def goes_out(self, result: Result) -> bool:
        return result.tiles == self.hand

    def makes_fish(self, result: Result) -> bool:
        """Returns whether nobody can lay another tile after the move, however the unseen tiles lie."""
        holders = [holder for holder in self.possible if holder != UNDEALT or self.rules.draw]
        in_play = (self.hand - result.tiles).union(*(self.possible[holder] for holder in holders))
        return not self.goes_out(result) and not any(in_play & OF_SUIT[suit] for suit in result.ends)

    def suits_kept(self, result: Result) -> set[int]:
        return {suit for tile in self.hand - result.tiles for suit in (tile.low, tile.high)}

    def own_ends(self, result: Result) -> set[int]:
        """Returns the suits at the ends after the move of which the seat holds all that are left."""
        return {
            suit
            for suit in self.suits_kept(result).intersection(result.ends)
            if not self.unseen & OF_SUIT[suit]
        }

    @cached_property
    def possible(self) -> dict[int, Tiles]:
        """The unseen tiles that each other seat can hold, and those that can be UNDEALT.

        By Hall's theorem, if some places can take only as many tiles as there are places, then no other place
        has any of those tiles.
        """
        groups = Counter(
            (seat, place & self.unseen)
            for seat, places in enumerate(self._places)
            for place in places
            if seat != self.seat
        )
        if undealt := len(self.unseen) - groups.total():
            groups[UNDEALT, self.unseen] = undealt
        allowed = {group: group[1] for group in groups}
        for size in range(1, len(groups)):
            for some in combinations(groups, size):
                taken = frozenset[Tile]().union(*(tiles for _, tiles in some))
                if len(taken) == sum(groups[group] for group in some):
                    allowed |= {group: tiles - taken for group, tiles in allowed.items() if group not in some}
        possible: dict[int, Tiles] = {}
        for (holder, _), tiles in allowed.items():
            possible[holder] = possible.get(holder, frozenset()) | tiles
        return possible

    def surely_held(self, seat: int) -> Tiles:
        return self.possible[seat].difference(
            *(self.possible[other] for other in self.possible if other != seat)
        )

    def surely_lacked(self, seat: int) -> list[int]:
        """Returns the suits that the seat has none of, leaving out those that no other seat can have."""
        return [
            suit
            for suit, tiles in enumerate(OF_SUIT)
            if tiles & self.unseen and not tiles & self.possible[seat]
        ]

    def _never_dealt(self) -> Tiles:
        """Returns the tiles that would have been led before the forced lead, had anybody held them."""
        public_round, order = self.knowledge.public_round, lead_order(self.rules)
        if not public_round.is_lead_forced or not public_round.plays:
            return frozenset()
        return frozenset(order[: order.index(public_round.plays[0].move.tiles[0])])

    def _note(self, seat: int, move: Move) -> None:
        if move.placements:
            self._note_tiles(seat, move)
            return
        suits = set(self._line.ends.values())
        fitting = frozenset[Tile]().union(*(OF_SUIT[suit] for suit in suits))
        self._places[seat] = [place - fitting for place in self._places[seat]]
        if move == DRAW:
            self._places[seat].append(frozenset(TILES))
            self.knocked_on[seat], self.drew_on[seat] = set(), suits
        else:
            self.knocked_on[seat] |= suits

    def _note_tiles(self, seat: int, move: Move) -> None:
        places, line = self._places[seat], self._line
        for placement in move.placements:
            tile, is_forced = placement.tile, line.is_empty and self.knowledge.public_round.is_lead_forced
            # Taking the oldest place leaves those of which least is known, so nothing false is deduced.
            places.remove(next(place for place in places if tile in place))
            line.lay(placement)
            self.unseen -= {tile}
            if placement.end is None and not is_forced:
                self.shown[seat] |= {tile.low, tile.high}
            elif placement.end is not None and not tile.is_double:
                self.shown[seat].add(line.ends[placement.end])
