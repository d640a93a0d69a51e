"""What a ban, a guest's going, leaving a club and a club's closing do to bookings and promises."""

from kozel_lobby.accounts.events import GuestLeftBehind
from kozel_lobby.meetings import booking_store, personal_data
from kozel_lobby.meetings.bookings import Bookings
from kozel_lobby.storage.outbox import Banned, ClubClosed, LeftClub
from kozel_lobby.storage.stores import Change, Stores


def register(stores: Stores, bookings: Bookings) -> None:
    async def review_players(event: Banned | LeftClub) -> None:
        async with stores.connection() as db:
            ids = await booking_store.ids_of(db, event.player_id)
        for booking_id in ids:
            await bookings.review(booking_id)

    async def review_clubs(event: ClubClosed) -> None:
        async with stores.connection() as db:
            ids = await booking_store.booked_ids_in_club(db, event.club_id)
        for booking_id in ids:
            await bookings.review(booking_id)

    async def forget_guest(change: Change, event: GuestLeftBehind) -> None:
        await personal_data.remove_from_everything(change, event.player_id)

    stores.on(GuestLeftBehind, forget_guest)
    stores.outbox.on(Banned, review_players)
    stores.outbox.on(LeftClub, review_players)
    stores.outbox.on(ClubClosed, review_clubs)
