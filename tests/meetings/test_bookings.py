import asyncio
import json

from kozel.v1 import account_pb2, club_pb2
from kozel.v1 import meeting_pb2 as pb
from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, TABLE_STATE_PLAYING, GetHallRequest
from tests.calls.push_service import all_sent
from tests.community.users import (
    PASSWORD,
    ban,
    go_offline,
    long_after_any_outage,
    pair_up,
    sit_down,
    sql,
    users,
)
from tests.meetings.booking_driver import HOUR, book, in_seconds
from tests.refusals import reason
from tests.waiting import eventually

# Too soon for a reminder, so the first step opens the table.
TEN_MINUTES = 600


async def titles(site, *phones):
    await all_sent(site)
    return [[call.title for call in phone.calls] for phone in phones]


async def test_those_who_come_are_reminded_once_called_if_absent_and_lose_the_seat_if_late(
    site, push_service
):
    async with users(site, 5, guests=True) as [host, second, third, late, friend]:
        booking = await book(site, host)
        await booking.come(second, third, late)
        assert await reason(booking.come(friend)) == "booking_full"
        phones = [await push_service.subscribe(one, language="en") for one in (host, late)]
        await booking.step(minutes_after_start=-15)
        assert await titles(site, *phones) == [["Your game is soon"]] * 2
        assert await reason(host.table(booking.id)) == "table_gone"

        await booking.step(minutes_after_start=0)
        [plan] = (await host.inbox()).plans
        assert (plan.booking_id, plan.is_on) == (booking.id, True)
        # Practice gives way to the match.
        await second.open_table(practice=True)
        for person in (host, second, third):
            table = await person.take_seat(booking.id, 0)
        assert table.state == TABLE_STATE_GATHERING
        assert not (await host.inbox()).plans
        await booking.step()
        assert await titles(site, *phones) == [
            ["Your game is soon"],
            ["Your game is soon", "Time to sit down"],
        ]
        assert phones[1].calls[-1].path == f"/b/{booking.id}/sit"

        # Just after an outage, the seat is kept.
        sql(site, "UPDATE lobby.uptime SET first_pulse_at = now()")
        await booking.step(minutes_after_start=6)
        assert await reason(friend.take_seat(booking.id, 2)) == "seat_kept"
        long_after_any_outage(site)
        await booking.step()
        assert (await booking.seen_by(late)).you_missed
        assert not (await late.inbox()).plans
        assert (await friend.take_seat(booking.id, 2)).state == TABLE_STATE_PLAYING


async def test_a_private_booked_match_does_not_start_with_somebody_who_sat_down_and_left(site):
    async with users(site, 2, guests=True) as [host, guest]:
        booking = await book(site, host, TEN_MINUTES, rules={"players": 2})
        await booking.come(guest)
        await booking.step(minutes_after_start=0)
        await host.take_seat(booking.id, 0)
        long_after_any_outage(site)
        go_offline(site, host)
        assert (await guest.take_seat(booking.id, 1)).state == TABLE_STATE_GATHERING


async def test_a_guest_who_signs_in_as_somebody_else_or_signs_out_keeps_no_seat(site):
    async with users(site, 1) as [host], users(site, 2, guests=True) as [signs_in, signs_out]:
        booking = await book(site, host, TEN_MINUTES)
        await booking.come(signs_in, signs_out)
        table = await sit_down([host, signs_in, signs_out])
        await signs_in.queue()
        await signs_in.sign_in(host.name, PASSWORD)
        assert not sql(site, "SELECT 1 FROM lobby.queue WHERE player_id = :id", id=signs_in.id)
        assert await booking.coming(host) == [host.id, signs_out.id]
        await booking.step(minutes_after_start=0)
        await host.take_seat(booking.id, 0)
        await signs_out.call(account_pb2.SignOutRequest())
        assert await booking.coming(host) == []
        for mine in (await host.inbox()).tables:
            assert [place.player.id for place in mine.places] == [host.id, "", "", ""]
        for table_id in (table.id, booking.id):
            await host.leave_seat(table_id)


async def test_a_partner_who_names_no_seat_is_booked_opposite_whoever_comes_first(site):
    async with users(site, 4) as [host, partner, one, other]:
        await pair_up(host, partner)
        for order in ([partner, one, other], [one, other, partner]):
            booking = await book(site, host)
            await booking.come(*order)
            assert await booking.coming(host) == [host.id, one.id, partner.id, other.id]


async def test_the_queue_fills_a_public_seat_to_which_nobody_came(site):
    async with users(site, 5, guests=True) as [*punctual, late, stranger]:
        booking = await book(site, punctual[0], TEN_MINUTES, public=True, rules={"variant": "osel"})
        await booking.come(*punctual[1:], late)
        await booking.step(minutes_after_start=0)
        for person in punctual:
            await person.take_seat(booking.id, 0)
        await stranger.queue(variant="osel")
        await booking.step()
        assert not (await stranger.inbox()).queue.HasField("ready_check")
        long_after_any_outage(site)
        await booking.step(minutes_after_start=6)
        await stranger.confirm()

        async def has_started():
            return (await stranger.table(booking.id)).state == TABLE_STATE_PLAYING

        await eventually(has_started)


async def test_a_table_to_which_all_are_late_waits_for_them_and_then_closes(site):
    async with users(site, 1, guests=True) as [host]:
        booking = await book(site, host, TEN_MINUTES)
        long_after_any_outage(site)
        await booking.step(minutes_after_start=0)
        await booking.step()
        await booking.step(minutes_after_start=6)
        assert await booking.coming(host) == [host.id]
        await booking.step(minutes_after_start=31)
        assert (await booking.seen_by(host)).state == pb.BOOKING_STATE_LAPSED


async def test_after_a_long_outage_nobody_is_called_and_no_table_opens(site, push_service):
    async with users(site, 1, guests=True) as [host]:
        booking, phone = await book(site, host), await push_service.subscribe(host)
        await booking.step(minutes_after_start=90)

        async def has_lapsed():
            return (await booking.seen_by(host)).state == pb.BOOKING_STATE_LAPSED

        await eventually(has_lapsed)
        assert await titles(site, phone) == [[]]
        assert not (await host.inbox()).plans


async def test_a_booked_seat_stops_no_other_match_and_the_table_opens_early_only_if_all_want_it(site):
    async with users(site, 4, guests=True) as [host, guest, *others]:
        booking = await book(site, host, rules={"players": 2})
        await booking.come(guest)
        elsewhere = await book(site, others[0])
        assert (await sit_down(others, rules={"players": 2})).state == TABLE_STATE_PLAYING
        assert await elsewhere.coming(host) == [others[0].id]

        assert await reason(booking.begin(others[0])) == "booking_not_yours"
        await booking.begin(host)
        sql(site, "UPDATE lobby.attendance SET ready_until = now() WHERE player_id = :id", id=host.id)
        assert (await booking.begin(guest)).ready_player_ids == [guest.id]
        for _ in range(2):
            assert (await booking.begin(host)).state == pb.BOOKING_STATE_OPENED
        assert await reason(booking.cancel(host)) == "booking_opened"
        await host.take_seat(booking.id, 0)
        assert (await guest.take_seat(booking.id, 0)).state == TABLE_STATE_PLAYING


async def test_the_host_moves_and_cancels_and_the_others_are_told(site, push_service):
    async with users(site, 2, guests=True) as [host, guest]:
        booking, later = await book(site, host), in_seconds(30 * HOUR)
        await booking.come(guest)
        phones = [await push_service.subscribe(one, language="en") for one in (host, guest)]
        for refused in (booking.move(guest, later), booking.cancel(guest), booking.leave(guest, host.id)):
            assert await reason(refused) == "booking_host_only"

        for _ in range(2):
            moved = await booking.move(host, later)
        assert (moved.sequence, moved.moved) == (1, False)
        assert await titles(site, *phones) == [[], ["Your game is moved"]]
        [(remind_at,)] = sql(site, "SELECT due_at FROM lobby.reminders WHERE occasion = :id", id=booking.id)
        assert remind_at.timestamp() == later["seconds"] - 15 * 60
        assert (await guest.inbox()).plans[0].moved
        assert not (await booking.come(guest)).moved
        assert "SEQUENCE:1" in await guest.fetch_text(f"/calendar/{booking.id}.ics")

        for _ in range(2):
            await booking.cancel(host)
        assert await titles(site, *phones) == [[], ["Your game is moved", "Your game is cancelled"]]
        assert not sql(site, "SELECT 1 FROM lobby.reminders WHERE occasion = :id", id=booking.id)
        assert await reason(booking.come(host)) == "booking_cancelled"
        assert not (await host.inbox()).plans
        assert (await guest.inbox()).plans[0].cancelled
        await booking.leave(guest)
        assert not (await guest.inbox()).plans


async def test_bookings_are_bounded_and_a_repeat_books_nothing_more(site):
    async with users(site, 3, guests=True) as [host, *rivals]:
        assert await reason(book(site, host, 60)) == "booking_too_soon"
        assert await reason(book(site, host, 15 * 24 * HOUR)) == "booking_too_far"
        booking = await book(site, host, request_id="one", rules={"players": 2})
        assert await book(site, host, request_id="one") == booking
        for _ in range(4):
            await book(site, host)
        assert await reason(book(site, host)) == "too_many_bookings"
        for hours in range(2, 7):
            await booking.move(host, in_seconds(hours * HOUR))
        assert await reason(booking.move(host, in_seconds(HOUR))) == "booking_moved_often"

        answers = await asyncio.gather(*map(booking.come, rivals), return_exceptions=True)
        assert sorted(isinstance(answer, pb.Booking) for answer in answers) == [False, True]


async def test_a_booking_passes_on_as_its_hosts_leave_are_banned_deleted_or_sign_out(site):
    async with users(site, 3) as [first, banned, deleted], users(site, 2, guests=True) as [guest, reader]:
        booking = await book(site, first)
        await booking.come(banned, deleted, guest)
        assert (await booking.leave(first)).table.host_id == banned.id
        await ban(site, banned)
        assert await booking.coming(reader) == [guest.id, deleted.id]
        export = json.loads((await deleted.call(account_pb2.ExportMyDataRequest())).file)
        assert [one["id"] for one in export["bookings"]] == [booking.id]
        await deleted.call(account_pb2.DeleteAccountRequest(password=PASSWORD))
        left = sql(site, "SELECT player_id FROM lobby.attendance WHERE occasion = :id", id=booking.id)
        assert left == [(guest.id,)]
        assert (await booking.seen_by(reader)).table.host_id == guest.id
        await guest.call(account_pb2.SignOutRequest())
        assert (await booking.seen_by(reader)).state == pb.BOOKING_STATE_CANCELLED


async def test_a_public_booking_is_listed_while_it_has_room_and_keeps_the_blocked_apart(site, push_service):
    async with users(site, 3) as [host, guest, blocked]:
        await host.regard(blocked, "BLOCKED")
        private = await book(site, host, TEN_MINUTES)
        booking = await book(site, host, TEN_MINUTES, public=True, rules={"players": 2})

        async def listed_are(*expected):
            async def holds():
                plans = (await blocked.call(GetHallRequest())).hall.booked_tables
                return [one.booking_id for one in plans if one.booking_id in (private.id, booking.id)] == [
                    *expected
                ]

            await eventually(holds)

        await listed_are(booking.id)
        assert await reason(booking.come(blocked)) == "table_blocked"
        await booking.come(guest)
        await listed_are()

        phone = await push_service.subscribe(guest, language="en")
        await guest.regard(host, "BLOCKED")
        await booking.step(minutes_after_start=0)
        assert await booking.coming(host) == [host.id]
        assert await titles(site, phone) == [["Your seat was freed"]]
        await host.leave_seat(booking.id)


async def test_a_clubs_booking_is_for_its_members_and_ends_with_the_club(site):
    async with users(site, 2) as [owner, member]:
        founding = club_pb2.FoundClubRequest(settings={"name": "Двор", "admission": "ADMISSION_BY_LINK"})
        club_id = (await owner.call(founding)).club.id
        booking = await book(site, owner, club_id=club_id)
        page = await owner.call(club_pb2.GetClubRequest(club_id=club_id))
        assert [plan.booking_id for plan in page.booked_tables] == [booking.id]
        seen = (await booking.seen_by(member)).table
        assert (seen.members_only, seen.club_id) == (True, "")

        await member.call(club_pb2.JoinClubRequest(club_id=club_id, code=page.code))
        await booking.come(member)
        await member.call(club_pb2.LeaveClubRequest(club_id=club_id))
        assert await booking.coming(owner) == [owner.id]
        await owner.call(club_pb2.LeaveClubRequest(club_id=club_id))
        assert (await booking.seen_by(owner)).state == pb.BOOKING_STATE_CANCELLED


async def test_a_booking_and_a_promise_are_forgotten_in_time(site):
    async with users(site, 2, guests=True) as [host, guest]:
        old, ahead = await book(site, host), await book(site, guest)
        await old.come(guest)
        await old.cancel(host)
        evening = (await guest.call(pb.GetEveningRequest())).evening
        await guest.call(pb.AttendEveningRequest(starts_at=evening.starts_at, coming=True))
        sql(site, "UPDATE lobby.bookings SET starts_at = now() - interval '8 days' WHERE id = :id", id=old.id)
        ageing = "UPDATE lobby.attendance SET created_at = now() - interval '9 days' WHERE player_id = :id"
        sql(site, ageing, id=guest.id)
        await site.run_lobby_jobs()
        assert await reason(old.seen_by(guest)) == "booking_gone"
        assert sql(site, "SELECT occasion FROM lobby.attendance WHERE player_id = :id", id=guest.id) == [
            (ahead.id,)
        ]
