"""Simulates evenings on a nearly empty site through the lobby's own matching, and prints who gets a game.

The habits are assumptions. docs/finding-a-game.md states them, with the figures.
"""

import argparse
import heapq
import math
import random
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count

from kozel_lobby.queue.matching import Party, Seating
from kozel_lobby.queue.pool import small_games
from kozel_lobby.queue.pool.clock import CONFIRM_SECONDS, VERDICT_DELAY_SECONDS, Clock
from kozel_lobby.queue.pool.model import (
    LONG_REST_SECONDS,
    REST_SECONDS,
    Check,
    Plan,
    Pool,
    Seeker,
    Waiter,
    games_of,
)
from kozel_lobby.queue.pool.planning import plan
from kozel_lobby.tables.seating import HOLD_SECONDS
from kozel_runtime.contracts.presence import ONLINE_SECONDS

EVENING_SECONDS, CALL_ME_SECONDS = 3 * 3600, 3600
ANY_GAME = games_of("kozel", False, True, False)


@dataclass(frozen=True)
class Habits:
    # A visitor stays this long after arriving or answering a call, whatever happens on the page.
    stay_seconds: int = 120
    agree_to_calls: float = 0.6
    # The chance of an answer, which is drawn anew for each call.
    answer_calls: float = 0.7
    # An answer comes at a random moment up to so long after its call.
    answer_within_seconds: int = HOLD_SECONDS
    # How long somebody who is on the page takes to confirm a ready check.
    confirm_seconds: int = 3


class Evening:
    """One evening, with a pass of the lobby each second. It skips the passes that can change nothing."""

    def __init__(self, visitors: int, habits: Habits, seed: int, *, every_second: bool = False) -> None:
        self._habits = habits
        self._random = random.Random(seed)
        self._arrivals = sorted(self._random.randrange(EVENING_SECONDS) for _ in range(visitors))
        self._due = list(range(EVENING_SECONDS + 2 * CALL_ME_SECONDS) if every_second else self._arrivals)
        self._ids = map(str, count())
        self._waiters: dict[str, Waiter] = {}
        self._leaves_at: dict[str, int] = {}
        self._checks: list[Check] = []
        self._plain_checks: list[tuple[int, Seating]] = []
        # When a call is answered, by whom, and for which check.
        self._answers: list[tuple[int, str, str]] = []
        self._offered: set[str] = set()
        self._played: set[str] = set()
        self._tally: Counter[str] = Counter(visitors=visitors)

    def run(self) -> Counter[str]:
        now = -1
        while self._due:
            if (next_time := heapq.heappop(self._due)) > now:
                now = next_time
                self._visitors_act(now)
                self._lobby_acts(now)
        return self._tally + Counter(played=len(self._played), offered=len(self._offered - self._played))

    def _wake_at(self, *times: float) -> None:
        for time in times:
            heapq.heappush(self._due, math.ceil(time))

    def _is_on_page(self, player_id: str, now: int) -> bool:
        return now < self._leaves_at[player_id]

    def _open_page(self, player_id: str, now: int) -> None:
        self._leaves_at[player_id] = leaves_at = now + self._habits.stay_seconds
        self._wake_at(now + small_games.OFFER_AFTER_SECONDS, leaves_at + ONLINE_SECONDS)

    def _visitors_act(self, now: int) -> None:
        while self._arrivals and self._arrivals[0] <= now:
            self._arrivals.pop(0)
            waiter = Waiter(next(self._ids), since=now)
            if self._random.random() < self._habits.agree_to_calls:
                waiter.call_until, waiter.is_reachable = now + CALL_ME_SECONDS, True
            self._waiters[waiter.player_id] = waiter
            self._open_page(waiter.player_id, now)
        tapped = {(player_id, check_id) for at, player_id, check_id in self._answers if at == now}
        for player_id, _ in sorted(tapped):
            self._open_page(player_id, now)
        for check in self._checks:
            for player_id, member in check.members.items():
                has_seen = (
                    self._is_on_page(player_id, now) and now >= member.asked_at + self._habits.confirm_seconds
                )
                if member.confirmed_at is None and (has_seen or (player_id, check.id) in tapped):
                    member.confirmed_at = now
        for player_id, waiter in self._waiters.items():
            # The site goes on thinking somebody online for a while after they have left.
            leaves_at = self._leaves_at[player_id]
            waiter.heard_at = min(now, leaves_at - 1) if now < leaves_at + ONLINE_SECONDS else None

    def _lobby_acts(self, now: int) -> None:
        self._end_plain_checks(now)
        busy = {player_id for _, seating in self._plain_checks for player_id in seating}
        seekers = [
            Seeker(Party(1500, (player_id,), now - waiter.since), (waiter,), ANY_GAME)
            for player_id, waiter in self._waiters.items()
            if player_id not in busy and (waiter.heard_at is not None or waiter.call_until is not None)
        ]
        pool = Pool(seekers, {}, self._checks, {}, busy)
        before = self._asked()
        decided = plan(pool, Clock(now, now, -math.inf, -math.inf), lambda: next(self._ids))
        self._checks = [check for check in pool.checks if not check.is_complete]
        self._carry_out(decided, now)
        if before != self._asked():
            self._wake_for_checks(now)
        offered = [one.player_id for one in small_games.offered(pool, pool.busy | pool.asked_ids())]
        if len(on_page := [player_id for player_id in offered if self._is_on_page(player_id, now)]) > 1:
            self._offered.update(on_page)

    def _asked(self) -> list[tuple[str, float]]:
        return [(one.player_id, one.asked_at) for check in self._checks for one in check.members.values()]

    def _wake_for_checks(self, now: int) -> None:
        self._wake_at(now + 1)
        confirmed_at = now + self._habits.confirm_seconds
        for member in (
            one for check in self._checks for one in check.members.values() if one.asked_at == now
        ):
            will_confirm = self._is_on_page(member.player_id, confirmed_at)
            self._wake_at(confirmed_at if will_confirm else member.confirm_by + VERDICT_DELAY_SECONDS)

    def _carry_out(self, decided: Plan, now: int) -> None:
        for waiter in decided.removed:
            del self._waiters[waiter.player_id]
        for start in decided.starts:
            self._start([waiter.player_id for waiter in start.newcomers.values()], now)
        for seating in decided.plain_checks:
            confirmed_at = now + self._habits.confirm_seconds
            is_confirmed = all(self._is_on_page(player_id, confirmed_at) for player_id in seating)
            ends_at = confirmed_at if is_confirmed else now + CONFIRM_SECONDS + VERDICT_DELAY_SECONDS
            self._plain_checks.append((ends_at, seating))
            self._wake_at(ends_at)
        for check, member in decided.calls:
            self._tally["calls"] += 1
            self._wake_at(*(now + rest for rest in (*REST_SECONDS, LONG_REST_SECONDS)))
            if self._random.random() < self._habits.answer_calls:
                answered_at = now + self._random.randint(1, self._habits.answer_within_seconds)
                self._answers.append((answered_at, member.player_id, check.id))
                self._wake_at(answered_at)

    def _end_plain_checks(self, now: int) -> None:
        for ends_at, seating in list(self._plain_checks):
            if ends_at == now:
                self._plain_checks.remove((ends_at, seating))
                gone = [player_id for player_id in seating if not self._is_on_page(player_id, now)]
                for player_id in gone:
                    del self._waiters[player_id]
                if not gone:
                    self._start(list(seating), now)

    def _start(self, player_ids: list[str], now: int) -> None:
        """Starts a match. If one of its players has just left, it counts as spoilt for all four."""
        for player_id in player_ids:
            del self._waiters[player_id]
        if all(self._is_on_page(player_id, now) for player_id in player_ids):
            self._played.update(player_ids)
        else:
            self._tally["spoilt"] += len(player_ids)


def simulate(visitors: int, habits: Habits, evenings: int, *, every_second: bool = False) -> dict[str, float]:
    """Returns, for each visitor: games for four, calls, spoilt games, and mere offers of a smaller game."""
    runs = (Evening(visitors, habits, seed, every_second=every_second).run() for seed in range(evenings))
    tally = sum(runs, Counter[str]())
    return {name: tally[name] / tally["visitors"] for name in ("played", "calls", "spoilt", "offered")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=500)
    parser.add_argument("--visitors", type=int, nargs="+", default=[12, 30, 100])
    parser.add_argument("--answer-within", type=int, default=Habits.answer_within_seconds, metavar="SECONDS")
    parser.add_argument("--every-second", action="store_true", help="skip no pass; slow, and gives the same")
    args = parser.parse_args()
    habits = Habits(answer_within_seconds=args.answer_within)
    print("visitors  calls  game for four  calls a visitor  spoilt  only offered a game for two or three")
    for visitors in args.visitors:
        for calls, one in (("no", replace(habits, agree_to_calls=0)), ("yes", habits)):
            shares = simulate(visitors, one, args.evenings, every_second=args.every_second)
            print(
                f"{visitors:8}  {calls:5}  {shares['played']:13.1%}  {shares['calls']:15.2f}  "
                f"{shares['spoilt']:6.1%}  {shares['offered']:.1%}"
            )


if __name__ == "__main__":
    main()
