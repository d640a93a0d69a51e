"""The site's regular evening."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from google.protobuf.timestamp_pb2 import Timestamp
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.call_pb2 import CALL_KIND_BOOKED_TIME
from kozel.v1.plan_pb2 import Evening
from kozel_api.refusal import stale, too_many
from kozel_api.times import timestamp
from kozel_lobby.accounts import store as accounts
from kozel_lobby.calls import outbox
from kozel_lobby.calls.call import Call
from kozel_lobby.meetings import attendance, call_words, reminders
from kozel_lobby.meetings.recurrence import Daily
from kozel_lobby.meetings.reminders import Due, Step
from kozel_lobby.storage.stores import Change, Stores

LENGTH = timedelta(hours=3)
MAX_COMING = 5000
# For this long after the start, "it has begun" is still news.
CALL_GOOD_FOR = timedelta(minutes=30)
# An evening's occasion is this and its start in Unix seconds. So what was promised for one time does not
# count for another, if the operator changes it.
OCCASION_PREFIX = "evening-"

_BEGIN = "evening-begin"


def occasion_of(evening: Evening | None) -> str:
    return f"{OCCASION_PREFIX}{evening.starts_at.seconds}" if evening else ""


def start_of(occasion: str) -> datetime:
    return datetime.fromtimestamp(int(occasion.removeprefix(OCCASION_PREFIX)), UTC)


class Evenings:
    def __init__(self, stores: Stores, at: time | None, zone: ZoneInfo) -> None:
        """The site has no evening if `at` is None."""
        self._stores = stores
        self._recurrence = None if at is None else Daily(at, zone, LENGTH)

    def steps_by_name(self) -> dict[str, Step]:
        return {_BEGIN: self._begin}

    def current(self, now: datetime | None = None) -> Evening | None:
        """Returns the evening that is on, or else the next, without its count."""
        if self._recurrence is None:
            return None
        now = now or datetime.now(UTC)
        starts_at, ends_at = self._recurrence.current_or_next(now)
        return Evening(starts_at=timestamp(starts_at), ends_at=timestamp(ends_at), is_on=starts_at <= now)

    async def counted(self, db: AsyncConnection) -> Evening | None:
        if evening := self.current():
            evening.coming = await attendance.count(db, occasion_of(evening))
        return evening

    async def attend(self, player_id: str, starts_at: Timestamp, *, coming: bool) -> None:
        """Stores or takes back a promise. Raises STALE unless it is for the present or next evening."""
        evening = self.current()
        if evening is None or evening.starts_at.seconds != starts_at.seconds:
            raise stale("that evening is over, or its time has changed", reason="evening_over")
        occasion = occasion_of(evening)
        async with self._stores.change() as change:
            await accounts.get_caller(change.db, player_id, lock=True)
            await reminders.lock(change.db, occasion)
            change.notice.changed_inboxes.append(player_id)
            if not coming:
                await attendance.remove(change.db, occasion, [player_id])
                await outbox.withdraw(change.db, occasion, [player_id])
                return
            await attendance.add(change.db, occasion, player_id)
            if await attendance.count(change.db, occasion) > MAX_COMING:
                raise too_many(MAX_COMING, "promises for an evening", reason="evening_full")
            if await reminders.now(change.db) < start_of(occasion):
                await reminders.schedule(change.db, occasion, _BEGIN, start_of(occasion))

    async def _begin(self, change: Change, due: Due) -> None:
        seconds_good = (CALL_GOOD_FOR - due.late_by).total_seconds()
        # The operator may have moved the evening since, or turned it off.
        is_held = occasion_of(self.current(start_of(due.occasion))) == due.occasion
        if is_held and seconds_good > 0:
            title, body = call_words.EVENING
            call = Call(
                CALL_KIND_BOOKED_TIME,
                due.occasion,
                title,
                body,
                "/evening/play",
                seconds_good,
                asked_for=True,
            )
            await outbox.place(change, call, await attendance.player_ids(change.db, due.occasion))
