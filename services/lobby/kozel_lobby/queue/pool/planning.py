"""One pass over the pool."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from kozel.v1.queue_pb2 import WAIT_NOTE_KIND_SEAT_LOST_AWAY
from kozel_lobby.queue.matching import Party, match
from kozel_lobby.queue.pool import checks, lapses, small_games
from kozel_lobby.queue.pool.candidates import Candidates, Fill, movers
from kozel_lobby.queue.pool.clock import Clock
from kozel_lobby.queue.pool.model import Check, Game, Plan, Pool, Waiter
from kozel_lobby.queue.pool.vacancy import Vacancy, vacancy_at

# A pass begins at most this many checks, besides those of players with the same first choice.
MAX_NEW_CHECKS = 20


def plan(pool: Pool, clock: Clock, new_id: Callable[[], str]) -> Plan:
    """Takes every ready check a step on, and begins new ones for those who are left."""
    decided = Plan()
    _free_seats_at_full_tables(pool, clock, decided)
    reserved = _advance_checks(pool, clock, decided)
    lapses.review_call_requests(pool, clock, decided)
    small_games.forget_acceptances_of_absent(pool, decided)
    pool.forget(decided.removed)
    taken = reserved | _taken(pool)
    taken |= _match_queues(pool, taken, clock, new_id, decided)
    candidates = Candidates([*pool.seekers, *movers(pool)], taken, clock.now)
    _begin_checks(pool, candidates, clock, new_id, decided)
    small_games.begin_checks(pool, candidates.taken, clock, new_id)
    pool.checks = [check for check in pool.checks if check.members]
    return decided


def _taken(pool: Pool) -> set[str]:
    """Returns those whom a ready check counts on."""
    tables = [pool.tables[check.id] for check in pool.checks if check.id in pool.tables]
    return pool.busy | pool.asked_ids() | {waiter.player_id for table in tables for waiter in table.seated}


def _free_seats_at_full_tables(pool: Pool, clock: Clock, decided: Plan) -> None:
    """Unseats those who are away and will not be called, so that nobody is called to a table in vain."""
    for table in pool.tables.values():
        if table.is_full and table.needs_everybody and clock.knows_who_is_away:
            for waiter in table.seated:
                if waiter.heard_at is None and waiter.call_until is None:
                    decided.note(waiter, WAIT_NOTE_KIND_SEAT_LOST_AWAY)
                    decided.removed.add(waiter)
    pool.forget(decided.removed)


def _advance_checks(pool: Pool, clock: Clock, decided: Plan) -> set[str]:
    """Takes each open check a step on, and returns the players whom the checks mean to call."""
    open_checks = [check for check in pool.checks if not check.is_complete]
    if not open_checks:
        return set()
    waiters = {(waiter.player_id, waiter.table_id): waiter for waiter in pool.waiters()}
    for check in open_checks:
        lapses.drop_lapsed(check, waiters, clock, decided)
    pool.forget(decided.removed)
    seekers, taken = [*pool.seekers, *movers(pool)], _taken(pool)
    seeker_of = {waiter: seeker for seeker in seekers for waiter in seeker.waiters}
    candidates = Candidates(seekers, taken, clock.now)
    for check in open_checks:
        members = [waiters[one.player_id, one.from_table_id] for one in check.members.values()]
        parties = dict.fromkeys(seeker_of[waiter] for waiter in members if waiter in seeker_of)
        asked = [seeker for seeker in parties if set(seeker.waiters) <= set(members)]
        if check.is_at_table:
            checks.advance(check, _vacancy_of(check, pool, clock), asked, candidates, clock, decided)
        elif check.game.seats < 4:
            small_games.advance(check, members, decided)
        elif check.members:
            checks.advance(check, Vacancy(check.game, pool.blocks), asked, candidates, clock, decided)
    pool.checks = [check for check in pool.checks if check.members or check.is_complete]
    return candidates.taken - taken


def _vacancy_of(check: Check, pool: Pool, clock: Clock) -> Vacancy | None:
    """Returns the vacancy at the check's table, or None if the table can no longer be filled."""
    table = pool.tables.get(check.id)
    vacancy = vacancy_at(table, pool.blocks, clock, check.members) if table else None
    unasked = {waiter.player_id for waiter in vacancy.returning} - check.members.keys() if vacancy else set()
    return None if unasked and not unasked.isdisjoint(pool.asked_ids()) else vacancy


def _match_queues(
    pool: Pool, taken: set[str], clock: Clock, new_id: Callable[[], str], decided: Plan
) -> set[str]:
    """Matches those who are here and have the same first choice, and returns them."""
    queues: dict[Game, list[Party]] = defaultdict(list)
    waiters: dict[str, Waiter] = {}
    for seeker in pool.seekers:
        if seeker.is_here and taken.isdisjoint(seeker.party.players):
            queues[seeker.games[0]].append(seeker.party)
            waiters.update(zip(seeker.party.players, seeker.waiters, strict=True))
    matched: set[str] = set()
    for game, parties in queues.items():
        for seating in match(parties, pool.blocks) if len(parties) > 1 else ():
            matched.update(seating)
            if all(waiters[player_id].call_until is None for player_id in seating):
                decided.plain_checks.append(seating)
                pool.busy.update(seating)
            else:
                pool.checks.append(check := Check(new_id(), game, is_at_table=False))
                for player_id in seating:
                    checks.add_member(check, waiters[player_id], clock)
    return matched


def _begin_checks(
    pool: Pool, candidates: Candidates, clock: Clock, new_id: Callable[[], str], decided: Plan
) -> None:
    for _ in range(MAX_NEW_CHECKS):
        options = [
            (vacancy, fill)
            for vacancy in _free_vacancies(pool, candidates, clock)
            if (fill := candidates.fill(vacancy, unasked=vacancy.returning)) is not None
        ]
        if not options:
            return
        vacancy, fill = min(options, key=lambda option: _cost(*option))
        check = Check(
            vacancy.table.id if vacancy.table else new_id(), vacancy.game, is_at_table=bool(vacancy.table)
        )
        pool.checks.append(check)
        candidates.taken.update(waiter.player_id for waiter in (*vacancy.seated, *vacancy.gone))
        checks.begin(check, vacancy, fill, candidates, clock, decided)


def _free_vacancies(pool: Pool, candidates: Candidates, clock: Clock) -> Iterator[Vacancy]:
    for table in pool.tables.values():
        vacancy = vacancy_at(table, pool.blocks, clock)
        if vacancy and candidates.taken.isdisjoint(waiter.player_id for waiter in table.seated):
            # Just after an outage, nobody can tell whether these will be back.
            in_doubt = any(waiter.heard_at is None and waiter.call_until is None for waiter in vacancy.seated)
            if not (in_doubt and table.needs_everybody):
                yield vacancy
    yield from (Vacancy(game, pool.blocks) for game in candidates.games)


def _cost(vacancy: Vacancy, fill: Fill) -> tuple[float, ...]:
    """Orders the ways to a game: the fewest calls, the fewest moved, the fullest table, the first choices."""
    seekers = [*fill.here, *fill.to_call]
    away = [*vacancy.returning, *(waiter for seeker in fill.to_call for waiter in seeker.waiters)]
    return (
        sum(not waiter.is_here for waiter in away),
        len(vacancy.gone),
        sum(len(seeker.waiters) for seeker in seekers if seeker.table_id),
        len(vacancy.free_seats),
        sum(seeker.games.index(vacancy.game) for seeker in seekers),
        -vacancy.table.age if vacancy.table else 0,
    )
