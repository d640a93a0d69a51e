"""Games without partners, for two or three who have waited a while for a fourth."""

from collections.abc import Callable, Collection, Sequence

from kozel_lobby.queue.matching import Blocks, are_blocked
from kozel_lobby.queue.pool import checks
from kozel_lobby.queue.pool.clock import Clock
from kozel_lobby.queue.pool.model import Check, Game, Plan, Pool, Start, Waiter, WaitingTable

OFFER_AFTER_SECONDS = 60
# Two who have accepted wait so long for a third who has the offer too.
THIRD_PLAYERS_SECONDS = 10
_MAX_OFFERED = 100


def offered(pool: Pool, taken: Collection[str]) -> list[Waiter]:
    """Returns those who have the offer, if there is anybody for them to play with."""
    being_filled = {check.id for check in pool.checks}
    groups = [
        *(seeker.waiters for seeker in pool.seekers if seeker.party.waited >= OFFER_AFTER_SECONDS),
        *(
            table.seated
            for table in pool.tables.values()
            if has_offer(table) and table.id not in being_filled
        ),
    ]
    return [
        waiter
        for waiters in groups
        for waiter in waiters
        if waiter.is_here and not waiter.has_declined_small_game and waiter.player_id not in taken
    ][:_MAX_OFFERED]


def has_offer(table: WaitingTable) -> bool:
    return table.is_in_pool and not table.is_full and table.age >= OFFER_AFTER_SECONDS


def forget_acceptances_of_absent(pool: Pool, plan: Plan) -> None:
    """Clears the acceptances of those who are offline, which would keep passes running for a day."""
    for waiter in pool.waiters():
        if waiter.accepted_small_game_at is not None and waiter.heard_at is None:
            waiter.accepted_small_game_at = None
            plan.changed.add(waiter)


def company_for(player_ids: Sequence[str], others: Sequence[Waiter], blocks: Blocks) -> list[Waiter]:
    """Returns the others who would make the players up to at most three, preferring those who accepted."""
    company: list[Waiter] = []
    for other in sorted(others, key=lambda one: one.accepted_small_game_at is None):
        ids = [*player_ids, *(one.player_id for one in company)]
        if len(ids) < 3 and other.player_id not in ids and not are_blocked([other.player_id], ids, blocks):
            company.append(other)
    return company


def begin_checks(pool: Pool, taken: Collection[str], clock: Clock, new_id: Callable[[], str]) -> None:
    left = offered(pool, taken)
    for waiter in [one for one in left if one.accepted_small_game_at is not None]:
        if waiter not in left:
            continue
        group = [waiter, *company_for([waiter.player_id], left, pool.blocks)]
        times = {one: one.accepted_small_game_at for one in group if one.accepted_small_game_at is not None}
        has_waited = clock.now - max(times.values()) >= THIRD_PLAYERS_SECONDS
        if len(times) > 1 and (len(times) == len(group) or has_waited):
            pool.checks.append(check := Check(new_id(), Game("kozel", False, len(times)), is_at_table=False))
            for one in times:
                checks.add_member(check, one, clock)
            # Somebody may wait in two places.
            left = [one for one in left if one.player_id not in check.members]


def advance(check: Check, waiters: Sequence[Waiter], plan: Plan) -> None:
    """Starts the game, or empties the check if somebody has dropped out. `waiters` are its members."""
    if len(waiters) < check.game.seats:
        check.members.clear()
    elif checks.have_confirmed(check, waiters):
        check.is_complete = True
        plan.starts.append(Start(check, dict(enumerate(waiters)), []))
        for waiter in waiters:
            waiter.accepted_small_game_at = None
            plan.changed.add(waiter)
