"""Every change to a club's evening goes one way: lock it, send what is due, change it, store it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date

from sqlalchemy import select

from kozel.v1.club_evening_pb2 import EveningSettings
from kozel_lobby.calls import outbox
from kozel_lobby.club_evenings import calls, store
from kozel_lobby.club_evenings.schedule import Schedule
from kozel_lobby.club_evenings.store import Evening
from kozel_lobby.clubs import store as clubs
from kozel_lobby.meetings import attendance, reminders
from kozel_lobby.meetings.reminders import Due, Step
from kozel_lobby.storage.stores import Change

_REMIND = "club-evening-remind"
# A club has this schedule until an officer sets its evening.
_UNSET = Schedule(EveningSettings(weekday=1, local_time="00:00", time_zone="UTC"), stopped=True)


async def read(change: Change, club_id: str) -> Evening:
    """Returns the club's evening under its lock, which comes after a player's and before a tournament's."""
    await reminders.lock(change.db, store.occasion_of(club_id))
    if evening := await store.find(change.db, club_id):
        return evening
    now = await reminders.now(change.db)
    return Evening(club_id, await clubs.name_of(change.db, club_id), _UNSET, now, now)


@asynccontextmanager
async def changing(change: Change, club_id: str) -> AsyncIterator[Evening]:
    """Yields the evening, whose `schedule` may be replaced, and then stores it."""
    evening = await read(change, club_id)
    before = evening.schedule
    # Otherwise a change between a reminder's time and the job's next round would lose it.
    await calls.remind(change, evening)
    yield evening
    schedule, occasion = evening.schedule, store.occasion_of(club_id)
    if schedule is _UNSET:
        return
    if schedule != before:
        evening.sequence += 1
        await calls.tell_of_changes(change, evening, before)
        change.notice.changed_pages.append(club_id)
        change.notice.changed_inboxes.extend(await clubs.member_ids(change.db, club_id))
    await store.save(change.db, evening, before)
    if schedule.stopped:
        await store.forget_promises(change.db, club_id)
        await reminders.unschedule(change.db, occasion)
    else:
        await reminders.schedule(change.db, occasion, _REMIND, schedule.next_due(evening.now))


async def set_promise(change: Change, evening: Evening, week: date, player_id: str, *, coming: bool) -> bool:
    """Stores a player's answer, and returns whether it is new. The player and the evening are locked."""
    db, occasion = change.db, evening.occasion(week)
    if coming == await db.scalar(select(attendance.is_coming(occasion, player_id))):
        return False
    if coming:
        await attendance.add(db, occasion, player_id)
    else:
        await attendance.remove(db, occasion, [player_id])
    # "Will you come?" has had its answer, and "See you" is no longer true.
    await outbox.withdraw(db, occasion, [player_id])
    change.notice.changed_inboxes.append(player_id)
    return True


def steps_by_name() -> dict[str, Step]:
    return {_REMIND: _remind}


async def _remind(change: Change, due: Due) -> None:
    async with changing(change, due.occasion.removeprefix(store.OCCASION_PREFIX)):
        pass
