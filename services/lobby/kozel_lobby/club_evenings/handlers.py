"""What leaving a club does to a member's promises, and to the calls that they have not had yet."""

from kozel.v1.club_pb2 import ROLE_MEMBER
from kozel_lobby.calls import outbox
from kozel_lobby.club_evenings import changes, store
from kozel_lobby.clubs import store as clubs
from kozel_lobby.storage.outbox import ClubClosed, LeftClub
from kozel_lobby.storage.stores import Stores


def register(stores: Stores) -> None:
    async def forget_member(event: LeftClub) -> None:
        async with stores.change() as change:
            evening = await changes.read(change, event.club_id)
            # They may have come back since.
            if await clubs.role_of(change.db, event.club_id, event.player_id) < ROLE_MEMBER:
                await store.forget_promises(change.db, event.club_id, event.player_id)
                for one in () if evening.schedule.stopped else evening.schedule.ahead(evening.now):
                    await outbox.withdraw(change.db, evening.occasion(one.week), [event.player_id])

    async def forget_club(event: ClubClosed) -> None:
        async with stores.change() as change:
            evening = await changes.read(change, event.club_id)
            await store.forget_promises(change.db, event.club_id)
            for week in evening.schedule.weeks_around(evening.now):
                await outbox.withdraw(change.db, evening.occasion(week))

    stores.outbox.on(LeftClub, forget_member)
    stores.outbox.on(ClubClosed, forget_club)
