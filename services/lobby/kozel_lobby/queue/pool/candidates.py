"""Choosing, among those whom no ready check has taken, who is to fill a vacancy."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kozel_lobby.queue.matching import PAIRS_PATIENCE, Party
from kozel_lobby.queue.pool.model import LONG_REST_SECONDS, POINTS_AT_A_TABLE, Game, Pool, Seeker, Waiter
from kozel_lobby.queue.pool.vacancy import Vacancy

# Up to this many are called besides those needed, since three calls are all answered only one time in three.
SPARE_CALLS = 2
# Somebody whose own table is full is called again sooner, since the others can do nothing but wait.
FULL_TABLE_REST_SECONDS = 60
_MAX_CONSIDERED = 24


class Fill(NamedTuple):
    """Those with whom a vacancy would be full."""

    here: Sequence[Seeker] = ()
    to_call: Sequence[Seeker] = ()
    spare: Sequence[Seeker] = ()


def movers(pool: Pool) -> Iterator[Seeker]:
    """Yields those at part-filled tables who may be asked to move. Two who sit opposite go together."""
    for table in pool.tables.values():
        if table.is_in_pool and not table.is_full:
            for side in (table.seats[0::2], table.seats[1::2]):
                waiters = tuple(filter(None, side))
                if waiters and not any(waiter.has_declined_move for waiter in waiters):
                    party = Party(POINTS_AT_A_TABLE, tuple(one.player_id for one in waiters), table.age)
                    yield Seeker(party, waiters, (table.game,))


class Candidates:
    def __init__(self, seekers: Iterable[Seeker], taken: Collection[str], now: float) -> None:
        self._now = now
        self.taken = set(taken)
        self._here: dict[Game, list[Seeker]] = defaultdict(list)
        self._away: dict[Game, list[Seeker]] = defaultdict(list)
        free = (one for one in seekers if self.taken.isdisjoint(one.party.players))
        usable = [one for one in free if _has_waited_for_better(one) and self._may_come(one.waiters)]
        for seeker in sorted(usable, key=lambda one: (bool(one.table_id), -one.party.waited)):
            for game in seeker.games:
                (self._here if seeker.is_here else self._away)[game].append(seeker)

    @property
    def games(self) -> list[Game]:
        """The games that enough candidates would play to fill a new table."""
        return [
            game
            for game in {**self._here, **self._away}
            if sum(len(seeker.waiters) for seeker in (*self._here[game], *self._away[game])) >= game.seats
        ]

    def take(self, seekers: Iterable[Seeker]) -> None:
        self.taken.update(player_id for seeker in seekers for player_id in seeker.party.players)

    def fill(
        self,
        vacancy: Vacancy,
        assured: Sequence[Seeker] = (),
        first_come: Sequence[Seeker] = (),
        unasked: Sequence[Waiter] = (),
    ) -> Fill | None:
        """Returns who would fill the seats beside the `assured`, or None if too few are here or callable.

        The `first_come` have been called with no seat held. The `unasked` are seated, and yet to be asked.
        """
        here = (
            [] if vacancy.is_filled_by(assured) else self._suiting(vacancy, self._here.get(vacancy.game, ()))
        )
        chosen = [*vacancy.seated, *(waiter for seeker in (*assured, *here) for waiter in seeker.waiters)]
        rest = 0 if any(waiter.is_here for waiter in chosen) else LONG_REST_SECONDS
        if vacancy.free_seats:
            may_return = self._may_come(unasked, rest)
        else:
            may_return = all(
                one.is_here or one.has_rested(self._now, FULL_TABLE_REST_SECONDS) for one in unasked
            )
        if not may_return:
            return None
        for called in ((), first_come):
            if (found := vacancy.fill(assured, [*here, *called])) is not None:
                return Fill([seeker for seeker in found if seeker in here])
        rested = (one for one in self._away.get(vacancy.game, ()) if self._may_come(one.waiters, rest))
        away = self._suiting(vacancy, rested)
        if (found := vacancy.fill(assured, [*here, *first_come, *away])) is None:
            return None
        present = [seeker for seeker in found if seeker in here]
        spare = (one for one in away if one not in found and vacancy.has_place_for(one, [*assured, *present]))
        called_ids = {player_id for seeker in found for player_id in seeker.party.players}
        return Fill(
            present, [seeker for seeker in found if seeker in away], _distinct(spare, called_ids, SPARE_CALLS)
        )

    def _suiting(self, vacancy: Vacancy, seekers: Iterable[Seeker]) -> list[Seeker]:
        free = (one for one in seekers if self.taken.isdisjoint(one.party.players) and vacancy.suits(one))
        return list(islice(free, _MAX_CONSIDERED))

    def _may_come(self, waiters: Iterable[Waiter], rest: float = 0) -> bool:
        return all(waiter.is_here or waiter.may_be_called(self._now, rest) for waiter in waiters)


def _has_waited_for_better(seeker: Seeker) -> bool:
    """Returns whether the seeker has had time to find a better game than the pool would give them.

    A pair may meet another pair, a rated search may find equals, and a new table may get its host's friends.
    """
    may_do_better = seeker.table_id or len(seeker.waiters) == 2 or seeker.games[0].rated
    return not may_do_better or seeker.party.waited >= PAIRS_PATIENCE


def _distinct(seekers: Iterable[Seeker], used_ids: set[str], most: int) -> list[Seeker]:
    """Returns the first seekers who share no player, as one who waits in two places would."""
    found: list[Seeker] = []
    for seeker in seekers:
        if len(found) < most and used_ids.isdisjoint(seeker.party.players):
            found.append(seeker)
            used_ids.update(seeker.party.players)
    return found
