"""What becomes of a member's promises when they leave the club, or enter or leave a week's tournament."""

from kozel.v1.club_pb2 import ROLE_MEMBER
from kozel_lobby.accounts import store as accounts
from kozel_lobby.calls import outbox
from kozel_lobby.club_evenings import store, updater
from kozel_lobby.club_evenings.entry_sync import EntrySync
from kozel_lobby.clubs import store as clubs
from kozel_lobby.storage.outbox import ClubClosed, LeftClub, PromisesToEnter
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tournaments.events import OwnEntryChanging


def register(stores: Stores, entry_sync: EntrySync) -> None:
    async def forget_member(event: LeftClub) -> None:
        async with stores.change() as change:
            evening = await updater.read(change, event.club_id)
            # They may have come back since.
            if await clubs.role_of(change.db, event.club_id, event.player_id) < ROLE_MEMBER:
                promised = await store.forget_promises(change.db, event.club_id, event.player_id)
                for one in () if evening.schedule.stopped else evening.schedule.ahead(evening.now):
                    await outbox.withdraw(change.db, evening.occasion(one.week), [event.player_id])
                    if evening.occasion(one.week) in promised:
                        await entry_sync.follow_promise(change, evening, one, event.player_id, coming=False)

    async def forget_club(event: ClubClosed) -> None:
        async with stores.change() as change:
            evening = await updater.read(change, event.club_id)
            await store.forget_promises(change.db, event.club_id)
            for week in evening.schedule.weeks_around(evening.now):
                await outbox.withdraw(change.db, evening.occasion(week))

    stores.outbox.on(LeftClub, forget_member)
    stores.outbox.on(ClubClosed, forget_club)
    stores.outbox.on(PromisesToEnter, entry_sync.enter_promised)
    stores.on(OwnEntryChanging, _follow_entry)


async def _follow_entry(change: Change, event: OwnEntryChanging) -> None:
    if club_id := await store.club_playing(change.db, event.tournament_id):
        await accounts.get_caller(change.db, event.player_id, lock=True)
        evening = await updater.read(change, club_id)
        for one in evening.schedule.ahead(evening.now):
            is_its_week = one.tournament and one.tournament.id == event.tournament_id
            if is_its_week and not one.skipped and not evening.schedule.settings.in_person:
                await updater.set_promise(change, evening, one.week, event.player_id, coming=event.enters)
