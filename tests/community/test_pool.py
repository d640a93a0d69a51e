"""One pool and calling back, through the API. tests/lobby/test_pool.py has the matching's many cases."""

import asyncio

from kozel.v1 import lobby_pb2, pool_pb2, queue_pb2
from kozel_engine import Rules
from tests.community.users import go_offline, long_after_any_outage, pair_up, resign, sit_down, sql, users
from tests.in_process_site import passes_go_by
from tests.refusals import reason
from tests.waiting import eventually


async def notes(person):
    return [queue_pb2.WaitNoteKind.Name(note.kind)[15:] for note in (await person.inbox()).notes]


async def playing_together(people, table_id):
    async def is_playing():
        inboxes = [await one.inbox() for one in people]
        tables = [table for inbox in inboxes for table in inbox.tables if table.id == table_id]
        return [table.state for table in tables] == [lobby_pb2.TABLE_STATE_PLAYING] * len(people) and tables[
            0
        ]

    table = await eventually(is_playing)
    assert {place.player.id for place in table.places} == {one.id for one in people}
    return table


async def leave_to_be_called(site, push_service, person, table_id=""):
    phone = await push_service.subscribe(person)
    await person.call(pool_pb2.CallMeRequest(table_id=table_id, seconds=3600))
    go_offline(site, person)
    return phone


async def tap(person, call):
    check_id = call.path.removeprefix("/call/")
    await person.call(queue_pb2.ConfirmMatchRequest(ready_check_id=check_id))
    return check_id


def let_call_lapse(site, person):
    lapse = "UPDATE lobby.check_members SET confirm_by = now() - interval '1 minute' WHERE player_id = :id"
    sql(site, lapse, id=person.id)
    sql(site, "UPDATE lobby.uptime SET slow_at = NULL")


async def test_a_searcher_who_is_practising_fills_a_public_table_but_none_with_house_rules(site):
    async with users(site, 7, guests=True) as [searcher, *people]:
        await sit_down(people[3:], rules=Rules(target=25), public=True)
        table = await sit_down(people[:3], rules=Rules(variant="sea"), public=True)
        await searcher.queue()
        practice = await searcher.open_table(practice=True)
        assert (await searcher.inbox()).HasField("queue")
        started = await searcher.quick_match(any_game=True)
        assert started.id == (await playing_together([searcher, *people[:3]], table.id)).id
        assert not (await searcher.inbox()).HasField("queue")
        assert not (await searcher.replay(practice.id, wait=True)).outcome.goats


async def test_two_half_tables_become_one(site):
    async with users(site, 4, guests=True) as people:
        tables = [
            await sit_down(two, rules=Rules(variant="osel"), public=True) for two in (people[:2], people[2:])
        ]
        older = "UPDATE lobby.tables SET created_at = created_at - interval '1 minute' WHERE id = ANY(:ids)"
        sql(site, older, ids=[table.id for table in tables])

        async def asked_to_move():
            return all([(await one.inbox()).HasField("seat_check") for one in people[2:]])

        await eventually(asked_to_move)
        check = (await people[2].inbox()).seat_check
        assert (check.id, check.from_table_id, check.confirmed) == (tables[0].id, tables[1].id, 2)
        for one in people[2:]:
            await one.call(queue_pb2.ConfirmMatchRequest(ready_check_id=check.id))
        await playing_together(people, check.id)
        await eventually(lambda: not sql(site, "SELECT 1 FROM lobby.tables WHERE id = :id", id=tables[1].id))


async def test_three_who_have_left_are_called_and_the_one_who_misses_it_holds_nobody_up(site, push_service):
    async with users(site, 5, guests=True) as [newcomer, late, *away]:
        long_after_any_outage(site)
        assert await reason(late.call(pool_pb2.CallMeRequest(seconds=60))) == "not_waiting"
        phones = []
        for one in away:
            await one.queue(any_game=True)
            assert await reason(one.call(pool_pb2.CallMeRequest(seconds=60))) == "not_callable"
            phones.append(await leave_to_be_called(site, push_service, one))

        async def three_can_be_called():
            pool = (await late.call(lobby_pb2.GetHallRequest())).hall.pool
            return (pool.here, pool.callable) == (0, 3)

        await eventually(three_can_be_called)
        await newcomer.queue(variant="sea")
        assert (await newcomer.ready_check()).will_call
        check_id = await newcomer.confirm()
        calls = [await phone.next_call() for phone in phones]
        assert all("held for 2 minutes" in call.body for call in calls)
        # An older replica must find nothing here that it would take for its own kind of check.
        assert sql(site, "SELECT 1 FROM lobby.queue WHERE check_id IS NOT NULL OR confirmed") == []
        assert {await tap(one, call) for one, call in zip(away[:2], calls, strict=False)} == {check_id}
        assert not (await late.queue(any_game=True)).HasField("ready_check")
        let_call_lapse(site, away[2])
        assert await late.confirm() == check_id
        assert (await playing_together([newcomer, late, *away[:2]], check_id)).rules.variant == "sea"
        inbox = await away[2].inbox()
        assert (await notes(away[2]), inbox.queue.call.reachable) == (["MISSED_CALL"], True)
        await away[2].call(pool_pb2.DismissNotesRequest())
        assert (await notes(away[2]), [len(phone.calls) for phone in phones]) == ([], [1, 1, 1])


async def test_a_seat_held_for_somebody_called_is_not_for_a_passer_by(site, push_service):
    async with users(site, 6) as [called, passer, blocker, *three]:
        pair = await pair_up(three[0], passer)
        await blocker.regard(called, "BLOCKED")
        await called.queue()
        phone = await leave_to_be_called(site, push_service, called)
        table = await sit_down(three[:2], public=True)
        await three[2].queue()
        await three[2].confirm()
        call = await phone.next_call()
        with_partner = lobby_pb2.TakeSeatRequest(table_id=table.id, seat=0, pair_id=pair.id)
        assert await reason(three[0].call(with_partner)) == "seat_held"
        assert await reason(blocker.take_seat(table.id, 2)) == "seat_held"
        await three[2].take_seat(table.id, 2)
        assert await reason(passer.take_seat(table.id, 3)) == "seat_held"
        assert (await three[0].call(pool_pb2.GetTablePoolRequest(table_id=table.id))).awaited == 1
        await called.call(pool_pb2.DeclineMatchRequest(ready_check_id=call.path.removeprefix("/call/")))

        async def is_free_again():
            return not (await passer.table(table.id)).held_seats

        await eventually(is_free_again)
        assert (await passer.take_seat(table.id, 3)).state == lobby_pb2.TABLE_STATE_PLAYING
        assert not (await called.inbox()).HasField("queue")


async def test_a_private_table_calls_its_host_back_and_tells_whoever_loses_a_seat_why(site, push_service):
    async with users(site, 3, guests=True) as [host, sleeper, friend]:
        long_after_any_outage(site)
        table = await sit_down([host, sleeper], rules=Rules(players=3))
        phones = [await leave_to_be_called(site, push_service, one, table.id) for one in (host, sleeper)]
        assert (await friend.take_seat(table.id, 2)).state == lobby_pb2.TABLE_STATE_GATHERING
        assert await tap(host, await phones[0].next_call()) == table.id
        await phones[1].next_call()
        assert (await friend.call(pool_pb2.GetTablePoolRequest(table_id=table.id))).called_seats == [1]
        freeing = lobby_pb2.FreeSeatRequest(table_id=table.id, player_id=sleeper.id)
        assert await reason(friend.call(freeing)) == "seat_held"
        let_call_lapse(site, sleeper)
        await eventually(lambda: notes(sleeper))
        assert (await notes(sleeper), await sleeper.my_tables()) == (["SEAT_LOST_UNANSWERED"], [])
        await sleeper.take_seat(table.id, 1)
        assert (await host.inbox()).seat_calls[0].table_id == table.id
        await host.call(pool_pb2.CallMeRequest(table_id=table.id))
        await playing_together([host, sleeper, friend], table.id)


async def test_a_host_who_has_closed_the_page_is_told_why_the_seat_is_gone(site):
    async with users(site, 2, guests=True) as [host, guest]:
        long_after_any_outage(site)
        table = await host.open_table(Rules(players=2), public=True)
        go_offline(site, host)
        await guest.take_seat(table.id, 1)
        assert await notes(host) == ["SEAT_LOST_AWAY"]


async def test_a_searcher_and_a_host_who_play_each_other_meanwhile_then_wait_in_the_queue(site):
    async with users(site, 3, guests=True) as [unwilling, *two]:
        searcher, host = two
        for one in (unwilling, searcher):
            assert not (await one.queue()).HasField("small_game")
        table = await host.open_table(public=True)
        older = "UPDATE lobby.tables SET created_at = created_at - interval '1 minute' WHERE id = :id"
        sql(site, older, id=table.id)
        sql(site, "UPDATE lobby.queue SET joined_at = joined_at - interval '1 minute'")

        async def is_offered():
            at_table = await host.call(pool_pb2.GetTablePoolRequest(table_id=table.id))
            return (await unwilling.inbox()).queue.small_game.players == at_table.small_game.players == 3

        await eventually(is_offered)
        for one in (unwilling, searcher):
            await one.call(pool_pb2.AnswerSmallGameRequest(accept=one is searcher))
        await host.call(pool_pb2.AnswerSmallGameRequest(accept=True, table_id=table.id))
        table_id = await searcher.confirm()
        await host.call(queue_pb2.ConfirmMatchRequest(ready_check_id=table_id))
        await playing_together(two, table_id)
        await passes_go_by()
        assert [(await one.inbox()).queue.playing_table_id for one in two] == [table_id] * 2
        assert [one.id for one in await host.my_tables()] == [table_id]
        assert (await unwilling.inbox()).queue.others.here == 0
        await resign(table_id, two[:1])

        async def is_waiting_again():
            place = (await two[0].inbox()).queue
            return (place.playing_table_id, place.others.here, place.waited_seconds >= 60) == ("", 2, True)

        await eventually(is_waiting_again)


async def test_a_plain_check_by_an_older_replica_wins_and_costs_no_caller_their_place(site, push_service):
    async with users(site, 4, guests=True) as [caller, *others]:
        long_after_any_outage(site)
        await caller.queue()
        phone = await leave_to_be_called(site, push_service, caller)
        await caller.inbox()
        await asyncio.gather(*(one.queue() for one in others))
        await caller.ready_check()
        # What an older replica's pass writes, had only the caller failed to confirm in time.
        lapsed = (
            "check_id = 'olderreplica', seat = 0, confirmed = player_id <> :id, confirm_by = '2020-01-01'"
        )
        sql(site, f"UPDATE lobby.queue SET {lapsed}", id=caller.id)

        async def is_idle():
            return (await caller.inbox()).queue.call.idle

        await eventually(is_idle)
        [check_id] = set(await asyncio.gather(*(one.confirm() for one in others)))
        assert await tap(caller, await phone.next_call()) == check_id
        await playing_together([caller, *others], check_id)
