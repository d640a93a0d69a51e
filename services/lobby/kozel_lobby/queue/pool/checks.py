"""Taking a ready check a step on: asking those who are here, calling the rest, and starting the match."""

import math
from collections.abc import Collection, Iterable, Sequence

from kozel.v1 import queue_pb2 as pb
from kozel_lobby.queue.pool.candidates import Candidates, Fill
from kozel_lobby.queue.pool.clock import CONFIRM_SECONDS, Clock
from kozel_lobby.queue.pool.model import Check, Member, Plan, Seeker, Start, Waiter
from kozel_lobby.queue.pool.vacancy import Vacancy
from kozel_lobby.tables.notes import Note
from kozel_lobby.tables.seating import HOLD_SECONDS


def advance(
    check: Check,
    vacancy: Vacancy | None,
    asked: Sequence[Seeker],
    candidates: Candidates,
    clock: Clock,
    plan: Plan,
) -> None:
    """Refills the check's seats, or empties it if they cannot be filled. `asked` are its members' parties."""
    if vacancy is None:
        release(check, list(check.members), plan)
        return
    assured: list[Seeker] = []
    first_come: list[Seeker] = []
    surplus: list[Seeker] = []
    for seeker in sorted(filter(vacancy.suits, asked), key=lambda one: _seat_priority(check, one)):
        if not all(check.members[player_id].has_seat for player_id in seeker.party.players):
            first_come.append(seeker)
        else:
            (assured if vacancy.has_place_for(seeker, assured) else surplus).append(seeker)
    release(check, _ids(surplus), plan, pb.WAIT_NOTE_KIND_OTHERS_WERE_QUICKER)
    _drop_unneeded(check, vacancy, _ids([*assured, *first_come]), plan)
    unasked = _unasked(check, vacancy)
    fill = candidates.fill(vacancy, assured, first_come, unasked)
    if fill is None:
        release(check, list(check.members), plan)
    elif vacancy.is_filled_by(assured) and not unasked and _is_ready(check, vacancy, assured):
        release(check, _ids(first_come), plan, pb.WAIT_NOTE_KIND_OTHERS_WERE_QUICKER)
        _start(check, vacancy, assured, plan)
    else:
        _ask(check, vacancy, fill, candidates, clock, plan)


def begin(
    check: Check, vacancy: Vacancy, fill: Fill, candidates: Candidates, clock: Clock, plan: Plan
) -> None:
    if vacancy.free_seats or vacancy.returning:
        _ask(check, vacancy, fill, candidates, clock, plan)
    else:
        _start(check, vacancy, [], plan)


def _ask(
    check: Check, vacancy: Vacancy, fill: Fill, candidates: Candidates, clock: Clock, plan: Plan
) -> None:
    """Asks those who are here, and once they have all confirmed, calls the others."""
    candidates.take([*fill.here, *fill.to_call, *fill.spare])
    check.ready_at_table = len(vacancy.seated) - len(vacancy.returning)
    for waiter in (*_unasked(check, vacancy), *_waiters(fill.here)):
        if waiter.is_here:
            add_member(check, waiter, clock)
    members, away = (
        check.members.values(),
        [*_unasked(check, vacancy), *_waiters([*fill.to_call, *fill.spare])],
    )
    is_early = not clock.is_up or any(not one.is_called and one.confirmed_at is None for one in members)
    check.will_call = bool(away) and is_early
    if is_early:
        return
    # Those who are `gone` keep their seats if they come back.
    is_first_come = bool(fill.spare or vacancy.gone) or any(not one.has_seat for one in members)
    unheld_ids = _ids(seeker for seeker in fill.to_call if not _can_hold_for(seeker, vacancy))
    for waiter in away:
        member = add_member(check, waiter, clock)
        if not waiter.is_here:
            member.is_called, member.confirm_by = True, clock.now + HOLD_SECONDS
            is_unheld = is_first_come or waiter.player_id in unheld_ids
            member.is_first_come = is_unheld and waiter.table_id != check.id
            waiter.called_at, waiter.unanswered = clock.now, waiter.unanswered + 1
            plan.changed.add(waiter)
            plan.calls.append((check, member))


def _can_hold_for(seeker: Seeker, vacancy: Vacancy) -> bool:
    """Returns whether a seat may be held for a seeker who is called.

    None is held for a party in which somebody has left a call unanswered. Nor can a table hold two seats that
    are opposite, since it stores only how many are held.
    """
    is_pair_at_table = vacancy.table is not None and len(seeker.waiters) == 2
    return not (is_pair_at_table or any(waiter.unanswered for waiter in seeker.waiters))


def add_member(check: Check, waiter: Waiter, clock: Clock) -> Member:
    member = Member(waiter.player_id, waiter.table_id, clock.now, clock.now + CONFIRM_SECONDS)
    check.members[waiter.player_id] = member
    return member


def release(
    check: Check,
    player_ids: Iterable[str],
    plan: Plan,
    why: pb.WaitNoteKind.ValueType = pb.WAIT_NOTE_KIND_CALLED_IN_VAIN,
) -> None:
    """Lets members go back to waiting, and tells those who were called why."""
    for player_id in player_ids:
        member = check.members.pop(player_id)
        if member.is_called:
            plan.notes.append(Note(player_id, why, member.from_table_id))


def have_confirmed(check: Check, waiters: Sequence[Waiter]) -> bool:
    """Returns whether these members have all confirmed, and are all still there.

    A closed page seems online for a while. So after a call or any long wait, each must be heard of again.
    """
    members = [check.members[waiter.player_id] for waiter in waiters]
    times = [member.confirmed_at for member in members if member.confirmed_at is not None]
    if len(times) < len(members):
        return False
    took_long = any(one.is_called for one in members) or any(
        max(times) - one > CONFIRM_SECONDS for one in times
    )
    heard_by = max(times) if took_long else -math.inf
    return all(waiter.heard_at is not None and waiter.heard_at >= heard_by for waiter in waiters)


def _seat_priority(check: Check, seeker: Seeker) -> tuple[bool, float, float]:
    """Orders seekers for seats that have become too few: a held seat first, then by who confirmed first."""
    members = [check.members[player_id] for player_id in seeker.party.players]
    is_held = any(one.is_called and not one.is_first_come for one in members)
    confirmed_at = max(math.inf if one.confirmed_at is None else one.confirmed_at for one in members)
    return not is_held, confirmed_at, -seeker.party.waited


def _drop_unneeded(check: Check, vacancy: Vacancy, seeker_ids: Collection[str], plan: Plan) -> None:
    """Drops those who have sat down by themselves or need no call now, and those whose party is broken."""
    seated = {waiter.player_id for waiter in vacancy.seated}
    returning = {waiter.player_id for waiter in vacancy.returning}
    for player_id, member in list(check.members.items()):
        if player_id in seated:
            if player_id not in returning or member.from_table_id != check.id:
                del check.members[player_id]
        elif player_id not in seeker_ids:
            release(check, [player_id], plan)


def _is_ready(check: Check, vacancy: Vacancy, assured: Sequence[Seeker]) -> bool:
    needs_everybody = vacancy.table and vacancy.table.needs_everybody
    if needs_everybody and any(waiter.heard_at is None for waiter in vacancy.seated):
        return False
    return have_confirmed(check, [*vacancy.returning, *_waiters(assured)])


def _start(check: Check, vacancy: Vacancy, assured: Sequence[Seeker], plan: Plan) -> None:
    for waiter in vacancy.gone:
        plan.note(waiter, pb.WAIT_NOTE_KIND_SEAT_LOST_AWAY)
        plan.removed.add(waiter)
    newcomers, alone = vacancy.seat(assured), _ids([seeker for seeker in assured if len(seeker.waiters) == 1])
    chosen_for = {seat % 2 for seat, waiter in newcomers.items() if waiter.player_id in alone}
    check.is_complete, check.ready_at_table = True, check.game.seats - len(check.members)
    plan.starts.append(Start(check, newcomers, [seat for seat in range(4) if seat % 2 in chosen_for]))


def _unasked(check: Check, vacancy: Vacancy) -> list[Waiter]:
    return [waiter for waiter in vacancy.returning if waiter.player_id not in check.members]


def _waiters(seekers: Iterable[Seeker]) -> list[Waiter]:
    return [waiter for seeker in seekers for waiter in seeker.waiters]


def _ids(seekers: Iterable[Seeker]) -> list[str]:
    return [waiter.player_id for waiter in _waiters(seekers)]
