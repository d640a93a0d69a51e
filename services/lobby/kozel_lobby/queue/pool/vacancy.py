"""The seats that a ready check has to fill, and who may fill them together."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from kozel_lobby.queue.matching import Blocks, are_blocked, seat_parties, suit
from kozel_lobby.queue.pool.clock import Clock
from kozel_lobby.queue.pool.model import Game, Seeker, Waiter, WaitingTable

# Only this many candidates are tried, which bounds the cost of a pass.
_MAX_CANDIDATES = 24


@dataclass
class Vacancy:
    game: Game
    blocks: Blocks
    # None if the check is to make its own.
    table: WaitingTable | None = None
    # Those at the table who are away and will not be called. They lose their seats if it can be filled.
    gone: Sequence[Waiter] = ()

    @cached_property
    def seated(self) -> list[Waiter]:
        return [waiter for waiter in self.table.seated if waiter not in self.gone] if self.table else []

    @cached_property
    def returning(self) -> list[Waiter]:
        """Those seated who have asked to be called, and so must confirm."""
        return [waiter for waiter in self.seated if waiter.call_until is not None]

    @cached_property
    def free_seats(self) -> list[int]:
        seats = self.table.seats if self.table else [None] * self.game.seats
        return [seat for seat, waiter in enumerate(seats) if waiter is None or waiter in self.gone]

    def suits(self, seeker: Seeker) -> bool:
        """Returns whether the seeker would play this game, with those who are seated."""
        if self.game not in seeker.games:
            return False
        players = seeker.party.players
        return self.table is None or not (
            any(waiter.player_id in players for waiter in self.table.seated)
            or are_blocked(players, [waiter.player_id for waiter in self.seated], self.blocks)
        )

    def has_place_for(self, seeker: Seeker, others: Sequence[Seeker]) -> bool:
        sizes, free = [len(one.waiters) for one in (seeker, *others)], self.free_seats
        return (
            sum(sizes) <= len(free)
            and sizes.count(2) <= len(_opposite_pairs(free))
            and all(self._may_play_together(seeker, other) for other in others)
        )

    def is_filled_by(self, seekers: Sequence[Seeker]) -> bool:
        return _size(seekers) == len(self.free_seats)

    def fill(self, taken_by: Sequence[Seeker], candidates: Sequence[Seeker]) -> list[Seeker] | None:
        """Returns the earliest of the candidates who fill the seats that are left, or None if none do."""
        if self.is_filled_by(taken_by):
            return []
        candidates = candidates[:_MAX_CANDIDATES]
        if _size([*taken_by, *candidates]) >= len(self.free_seats):
            for index, seeker in enumerate(candidates):
                if self.has_place_for(seeker, taken_by):
                    rest = self.fill([*taken_by, seeker], candidates[index + 1 :])
                    if rest is not None:
                        return [seeker, *rest]
        return None

    def seat(self, seekers: Sequence[Seeker]) -> dict[int, Waiter]:
        """Returns the seekers by seat, with each two of one party opposite."""
        pairs_first = sorted(seekers, key=lambda seeker: -len(seeker.waiters))
        if self.table is None:
            by_id = {waiter.player_id: waiter for seeker in seekers for waiter in seeker.waiters}
            seating = seat_parties([seeker.party for seeker in pairs_first])
            return {seat: by_id[player_id] for seat, player_id in enumerate(seating)}
        free = self.free_seats
        opposite = [seat for seats in _opposite_pairs(free) for seat in seats]
        seats = [*opposite, *(seat for seat in free if seat not in opposite)]
        return dict(zip(seats, (waiter for seeker in pairs_first for waiter in seeker.waiters), strict=True))

    def _may_play_together(self, one: Seeker, other: Seeker) -> bool:
        ours, theirs = one.party.players, other.party.players
        if not set(ours).isdisjoint(theirs):
            return False
        if one.table_id or other.table_id:
            return not are_blocked(ours, theirs, self.blocks)
        return suit(one.party, other.party, self.blocks)


def vacancy_at(
    table: WaitingTable, blocks: Blocks, clock: Clock, asked_ids: Collection[str] = ()
) -> Vacancy | None:
    """Returns the table's vacancy, or None if the table is not full and may not draw on the pool."""
    if table.is_full:
        return Vacancy(table.game, blocks, table)
    gone = [
        waiter
        for waiter in table.seated
        if clock.knows_who_is_away
        and not (waiter.is_here or waiter.wants_call(clock.now) or waiter.player_id in asked_ids)
    ]
    return Vacancy(table.game, blocks, table, gone) if table.is_in_pool and gone != table.seated else None


def _size(seekers: Sequence[Seeker]) -> int:
    return sum(len(seeker.waiters) for seeker in seekers)


def _opposite_pairs(free: Sequence[int]) -> list[tuple[int, int]]:
    return [(seat, seat + 2) for seat in free if seat + 2 in free]
