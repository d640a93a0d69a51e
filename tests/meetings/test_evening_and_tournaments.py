"""The regular evening, and a tournament's calls and its place in the inbox."""

import json

from kozel.v1 import account_pb2, tournament_pb2
from kozel.v1 import meeting_pb2 as pb
from kozel.v1.call_pb2 import CALL_KIND_BOOKED_TIME, CALL_KIND_TOURNAMENT
from kozel.v1.lobby_pb2 import GetHallRequest, GetSiteRequest
from tests.calls.push_service import all_sent
from tests.community.tournament_driver import organise
from tests.community.users import pair_up, sql, users
from tests.meetings.booking_driver import run_step
from tests.refusals import reason
from tests.waiting import eventually


async def attend(person, evening, coming=True):
    return (await person.call(pb.AttendEveningRequest(starts_at=evening.starts_at, coming=coming))).evening


async def test_the_evening_counts_those_who_can_come_and_calls_them_when_it_begins(site, push_service):
    async with users(site, 3, guests=True) as [keen, doubtful, gone]:
        evening = (await keen.call(pb.GetEveningRequest())).evening
        assert (await keen.call(GetSiteRequest())).evening.starts_at == evening.starts_at
        phones = [await push_service.subscribe(one) for one in (keen, doubtful)]
        for person in (keen, keen, doubtful, gone):
            counted = await attend(person, evening)
        assert counted.coming == evening.coming + 3
        await gone.call(account_pb2.SignOutRequest())
        assert (await attend(doubtful, evening, coming=False)).coming == evening.coming + 1
        assert [(await one.inbox()).coming_to_evening for one in (keen, doubtful)] == [True, False]
        assert len(json.loads((await keen.call(account_pb2.ExportMyDataRequest())).file)["evenings"]) == 1

        async def hall_has_the_count():
            return (await keen.call(GetHallRequest())).hall.evening.coming == evening.coming + 1

        await eventually(hall_has_the_count)
        await run_step(site, f"evening-{evening.starts_at.seconds}")
        await all_sent(site)
        assert [[(call.kind, call.path) for call in phone.calls] for phone in phones] == [
            [(CALL_KIND_BOOKED_TIME, "/evening/play")],
            [],
        ]


async def test_nobody_is_called_to_an_evening_that_began_long_ago_or_is_no_longer_held(site, push_service):
    async with users(site, 1, guests=True) as [keen]:
        evening, phone = (await keen.call(pb.GetEveningRequest())).evening, await push_service.subscribe(keen)
        occasion = f"evening-{evening.starts_at.seconds}"
        await attend(keen, evening)
        await run_step(site, occasion, late_seconds=31 * 60)

        await attend(keen, evening)
        evening.starts_at.seconds -= 3600
        assert await reason(attend(keen, evening)) == "evening_over"
        moved = f"evening-{evening.starts_at.seconds}"
        for table in ("attendance", "reminders"):
            sql(
                site,
                f"UPDATE lobby.{table} SET occasion = :new WHERE occasion = :old",
                old=occasion,
                new=moved,
            )
        await run_step(site, moved)
        await all_sent(site)
        assert phone.calls == []


async def test_a_tournament_is_planned_and_calls_for_check_in_and_for_a_round(site, push_service):
    async with users(site, 5) as [organiser, *players]:
        tournament = await organise(organiser, break_seconds=0)
        pairs = [await pair_up(*players[:2]), await pair_up(*players[2:])]
        for person, pair in zip(players[::2], pairs, strict=True):
            await tournament.enter(person, pair)
        phone = await push_service.subscribe(players[1], language="en")

        async def planned():
            return [(plan.tournament_id, plan.is_on) for plan in (await players[1].inbox()).plans]

        assert await planned() == [(tournament.id, False)]
        await players[0].call(tournament_pb2.WithdrawEntryRequest(tournament_id=tournament.id))
        assert await planned() == []
        await tournament.enter(players[0], pairs[0])

        # Another's provider is slow, so their call is still unsent when their partner checks in.
        await push_service.subscribe(players[3])
        slow = "UPDATE lobby.call_addresses SET free_at = now() + interval '1 hour' WHERE player_id = :id"
        [(address,)] = sql(site, slow + " RETURNING id", id=players[3].id)

        def unsent():
            return len(sql(site, "SELECT 1 FROM lobby.calls WHERE address_id = :id", id=address))

        settings = (await tournament.get()).settings
        settings.check_in_minutes = 10
        await tournament.do(settings=settings)
        call = await phone.next_call()
        assert (call.kind, call.title) == (CALL_KIND_TOURNAMENT, "Кешкі турнир")
        assert call.body.startswith("Check-in is open")

        assert unsent() == 1
        for person in players[::2]:
            await person.call(tournament_pb2.CheckInEntryRequest(tournament_id=tournament.id))
        assert unsent() == 0
        await tournament.do(start=True)
        call = await phone.next_call()
        assert (call.body, call.path) == (
            "Round 1 has begun, and your table is ready.",
            f"/tournaments/{tournament.id}",
        )
        assert await planned() == [(tournament.id, True)]
        assert unsent() == 1
        await tournament.do(cancel=True)
        assert (await planned(), unsent()) == ([], 0)
        await all_sent(site)
        assert len(phone.calls) == 2
