"""What becomes of those who decline, do not answer, or have waited for as long as they meant to."""

from collections.abc import Mapping

from kozel.v1 import queue_pb2 as pb
from kozel_lobby.queue.pool.clock import Clock
from kozel_lobby.queue.pool.model import MAX_UNANSWERED, Check, Member, Plan, Pool, Waiter

# By a player's id and their wait's `table_id`.
Waiters = Mapping[tuple[str, str], Waiter]


def drop_lapsed(check: Check, waiters: Waiters, clock: Clock, plan: Plan) -> None:
    """Takes out of the check those who have gone, declined or run out of time."""
    for member in list(check.members.values()):
        waiter = waiters.get((member.player_id, member.from_table_id))
        if waiter is None or waiter.since > member.asked_at:
            stays = False
        elif member.has_declined:
            stays = False
            _decline(check, waiter, plan)
        elif member.confirmed_at is not None:
            stays = waiter.heard_at is not None or not clock.knows_who_is_away
            _note_answer(waiter, plan)
        else:
            member.confirm_by = max(member.confirm_by, clock.earliest_deadline)
            stays = not clock.is_too_late(member.confirm_by)
            if not stays:
                _lapse(check, member, waiter, clock, plan)
        if not stays:
            del check.members[member.player_id]


def review_call_requests(pool: Pool, clock: Clock, plan: Plan) -> None:
    """Ends the requests whose time is over or whose calls go unanswered, and notices who has come or gone."""
    asked = pool.asked_ids()
    for waiter in list(pool.waiters()):
        if waiter.call_until is None:
            continue
        # Idleness ends when the page is closed. It also ends in the queue if no call would reach them,
        # since a ready check is then the only way to ask.
        if waiter.is_idle and (waiter.heard_at is None or not (waiter.is_reachable or waiter.table_id)):
            waiter.is_idle = False
            plan.changed.add(waiter)
        if waiter.player_id in asked:
            continue
        if waiter.is_here:
            _note_answer(waiter, plan)
        if clock.has_run_out(waiter.call_until):
            _stop_calling(waiter, pb.WAIT_NOTE_KIND_CALL_TIME_OVER, plan)
        elif waiter.unanswered >= MAX_UNANSWERED:
            _stop_calling(waiter, pb.WAIT_NOTE_KIND_CALLS_STOPPED, plan)


def _note_answer(waiter: Waiter, plan: Plan) -> None:
    if waiter.is_idle or waiter.unanswered:
        waiter.is_idle, waiter.unanswered = False, 0
        plan.changed.add(waiter)


def _stop_calling(waiter: Waiter, why: pb.WaitNoteKind.ValueType, plan: Plan) -> None:
    if not waiter.is_here:
        plan.note(waiter, why)
        if not waiter.table_id:
            plan.removed.add(waiter)
    waiter.call_until, waiter.is_idle, waiter.unanswered = None, False, 0
    plan.changed.add(waiter)


def _decline(check: Check, waiter: Waiter, plan: Plan) -> None:
    if not _is_optional(check, waiter):
        plan.removed.add(waiter)
        return
    if _is_small_game(check):
        waiter.has_declined_small_game, waiter.accepted_small_game_at = True, None
    else:
        waiter.has_declined_move = True
    plan.changed.add(waiter)


def _lapse(check: Check, member: Member, waiter: Waiter, clock: Clock, plan: Plan) -> None:
    is_own_table = waiter.table_id == check.id
    plan.changed.add(waiter)
    if member.is_called and clock.up_since > member.asked_at:
        # Our outage may have swallowed the call or its answer, so they are called afresh.
        waiter.called_at, waiter.unanswered = None, max(waiter.unanswered - 1, 0)
    elif member.is_called and is_own_table:
        plan.note(waiter, pb.WAIT_NOTE_KIND_SEAT_LOST_UNANSWERED)
        plan.removed.add(waiter)
    elif member.is_called:
        plan.note(waiter, pb.WAIT_NOTE_KIND_MISSED_CALL)
        waiter.is_idle = waiter.heard_at is not None and waiter.call_until is not None
    elif is_own_table or (waiter.wants_call(clock.now) and not _is_small_game(check)):
        waiter.is_idle = waiter.call_until is not None
    else:
        if not _is_optional(check, waiter):
            plan.note(waiter, pb.WAIT_NOTE_KIND_MISSED_CHECK)
        _decline(check, waiter, plan)


def _is_small_game(check: Check) -> bool:
    return not check.is_at_table and check.game.seats < 4


def _is_optional(check: Check, waiter: Waiter) -> bool:
    """Returns whether the game is not the one that the player waits for, so that declining is free."""
    return _is_small_game(check) or waiter.table_id not in ("", check.id)
