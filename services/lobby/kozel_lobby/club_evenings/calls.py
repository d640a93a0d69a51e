"""Reminders of a club's evening, and news of its changes.

All of a week's calls have one topic, so a later one replaces what is no longer true.
"""

from collections.abc import Collection

from kozel.v1.call_pb2 import CALL_KIND_BOOKED_TIME, CALL_KIND_CLUB, CALL_KIND_UNSPECIFIED
from kozel_lobby.calls import outbox
from kozel_lobby.calls.call import Call, Text
from kozel_lobby.calls.times import on_clock
from kozel_lobby.club_evenings import call_words, store
from kozel_lobby.club_evenings.events import EveningNews
from kozel_lobby.club_evenings.schedule import Occurrence, Schedule
from kozel_lobby.club_evenings.store import Evening
from kozel_lobby.clubs import store as clubs
from kozel_lobby.storage.stores import Change


async def remind(change: Change, evening: Evening) -> None:
    """Places the reminders that have fallen due since the last ones, however late that is."""
    schedule, since, now = evening.schedule, evening.reminded_until, evening.now
    for one in schedule.to_be_held(now):
        invites = since < schedule.invitation_at(one) <= now
        reminds = since < schedule.reminder_at(one) <= now
        coming = await store.coming_ids(change.db, evening, one.week) if invites or reminds else []
        if invites:
            others = set(await clubs.member_ids(change.db, evening.club_id)).difference(coming)
            await _call(change, evening, one, call_words.INVITATION, others=others, to_group=True)
        if reminds:
            await _call(change, evening, one, call_words.SOON, coming=coming)
    evening.reminded_until = max(since, now)


async def tell_of_changes(change: Change, evening: Evening, before: Schedule) -> None:
    """Tells those who are coming, and those who have been invited. Each hears of the first change only."""
    schedule, now = evening.schedule, evening.now
    changes = [
        (was, words)
        for was in before.ahead(now)
        if (words := _words_of(before, schedule, was, schedule.of(was.week)))
    ]
    promised = await store.coming(change.db, evening, [was.week for was, _ in changes])
    told, to_group = set[str](), True
    for was, words in changes:
        await outbox.withdraw(change.db, evening.occasion(was.week))
        one = schedule.of(was.week)
        if one.starts_at <= now:
            continue
        coming, others = {player.id for player in promised[was.week]} - told, set[str]()
        # If it is brought forward past its invitation's time, this call replaces the invitation.
        if min(before.invitation_at(was), schedule.invitation_at(one)) <= now:
            others = set(await clubs.member_ids(change.db, evening.club_id)) - coming - told
        await _call(change, evening, one, words, coming=coming, others=others, to_group=to_group)
        told, to_group = told | coming | others, False


def _words_of(before: Schedule, schedule: Schedule, was: Occurrence, one: Occurrence) -> Text | None:
    if one.skipped:
        return None if was.skipped else call_words.STOPPED if schedule.stopped else call_words.SKIPPED
    if was.skipped:
        return None if before.stopped else call_words.ON_AGAIN
    if one.starts_at != was.starts_at:
        return call_words.MOVED
    old, new = before.settings, schedule.settings
    return call_words.NEW_PLACE if (old.in_person, old.place) != (new.in_person, new.place) else None


async def _call(
    change: Change,
    evening: Evening,
    one: Occurrence,
    words: Text,
    *,
    coming: Collection[str] = (),
    others: Collection[str] = (),
    to_group: bool = False,
) -> None:
    schedule, settings = evening.schedule, evening.schedule.settings
    seconds_good = (one.starts_at - evening.now).total_seconds()
    # Online its players may be anywhere, so the time names its zone.
    text = on_clock(words, one.starts_at, schedule.zone, name_zone=not settings.in_person)
    title = call_words.TITLE.format(name=settings.name, club=evening.club_name)
    path = f"/evenings/{evening.club_id}"
    call = Call(CALL_KIND_UNSPECIFIED, evening.occasion(one.week), title, text, path, seconds_good)
    if to_group:
        await change.emit(EveningNews(evening.club_id, call))
    if (place := settings.place if settings.in_person else call_words.ON_THE_SITE) and not one.skipped:
        call = call._replace(body=call_words.WITH_PLACE.format(text=text, place=place))
    await outbox.place(change, call._replace(kind=CALL_KIND_BOOKED_TIME, asked_for=True), coming)
    await outbox.place(change, call._replace(kind=CALL_KIND_CLUB), others)
