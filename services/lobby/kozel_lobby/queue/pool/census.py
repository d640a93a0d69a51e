"""How many are here and how many can be called, as pages show it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from kozel_lobby.queue.pool import small_games
from kozel_lobby.queue.pool.model import Game, Pool, Waiter


class Count(NamedTuple):
    here: int
    callable: int


class Census:
    """Counts those whom a new ready check could ask or call."""

    def __init__(self, pool: Pool, now: float) -> None:
        self.pool = pool
        taken = pool.busy | pool.asked_ids()
        self._offered = small_games.offered(pool, taken)
        self._games: dict[str, set[Game]] = defaultdict(set)
        self._here: set[str] = set()
        groups = [(seeker.waiters, seeker.games) for seeker in pool.seekers]
        for table in pool.tables.values():
            if table.is_in_pool and not table.is_full:
                groups += [((waiter,), (table.game,)) for waiter in table.seated]
        for waiters, games in groups:
            if all(one.player_id not in taken and (one.is_here or one.may_be_called(now)) for one in waiters):
                for waiter in waiters:
                    self._games[waiter.player_id].update(games)
                self._here.update(waiter.player_id for waiter in waiters if waiter.is_here)
        self._counts = self._count(self._games)

    @property
    def everybody(self) -> Count:
        return Count(len(self._here), len(self._games) - len(self._here))

    @property
    def games(self) -> list[Game]:
        return sorted({game for game, _ in self._counts})

    def others(self, games: Iterable[Game], player_ids: Collection[str] = ()) -> Count:
        """Returns those who would play with these players, for the one of the games that has most."""
        blocked = {other for player_id in player_ids for other in self.pool.blocks.get(player_id, ())}
        counts = self._counts - self._count({*player_ids, *blocked})
        return max(
            (Count(counts[game, True], counts[game, False]) for game in games),
            key=lambda count: (sum(count), count.here),
        )

    def small_game_company(self, player_id: str) -> list[Waiter]:
        return small_games.company_for([player_id], self._offered, self.pool.blocks)

    def _count(self, player_ids: Iterable[str]) -> Counter[tuple[Game, bool]]:
        return Counter(
            (game, player_id in self._here)
            for player_id in player_ids
            for game in self._games.get(player_id, ())
        )
