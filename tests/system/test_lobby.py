import asyncio

import psycopg
import pytest

from kozel.v1 import lobby_pb2
from kozel_client import Client, RefusedError
from kozel_engine import Rules
from kozel_lobby.tables.admission import MAX_OPEN_TABLES
from kozel_rating.archive.store import PAGE_SIZE
from tests.json_frames import ask, json_socket, next_with
from tests.refusals import refusal
from tests.system.playing import fill_table, guests


async def test_friends_choose_and_change_seats_and_the_last_one_starts_the_match(stack):
    async with guests(stack.url, 5) as (host, *friends), json_socket(stack.url) as follower:
        table = await host.open_table()
        await ask(follower, {"follow": {"tableId": table.id}}, "tableChanged")
        await friends[0].take_seat(table.id, 1)
        assert (await next_with(follower, "tableChanged"))["tableId"] == table.id
        moved = await friends[0].take_seat(table.id, 2)
        assert [place.player.name for place in moved.places] == ["Әлия", "", "Нұрлан", ""]
        assert await refusal(friends[1].take_seat(table.id, 2)) == "seat_taken"
        assert await refusal(friends[1].take_seat(table.id, 4)) == "bad_request"
        await friends[1].take_seat(table.id, 1)
        started = await friends[2].take_seat(table.id, 3)
        assert (started.state, started.your_seat, bool(started.ticket)) == (
            lobby_pb2.TABLE_STATE_PLAYING,
            3,
            True,
        )
        assert not (await friends[3].table(table.id)).ticket
        assert await refusal(friends[3].take_seat(table.id, 3)) == "already_started"
        assert await refusal(host.leave_seat(table.id)) == "already_started"


async def test_of_many_who_take_the_last_seat_at_once_one_gets_it(stack):
    async with guests(stack.url, 9) as (host, *rivals):
        table = await host.open_table(Rules(players=2))
        outcomes = await asyncio.gather(
            *(rival.take_seat(table.id, 1) for rival in rivals), return_exceptions=True
        )
        assert sorted(getattr(outcome, "name", "seated") for outcome in outcomes) == [
            "already_started"
        ] * 7 + ["seated"]


async def test_somebody_who_has_since_started_another_match_is_stood_up(stack):
    async with guests(stack.url, 3) as (host, friend, rival):
        table = await host.open_table(Rules(players=2))
        await rival.take_seat((await host.open_table(Rules(players=2))).id, 1)
        table = await friend.take_seat(table.id, 1)
        assert (table.state, table.places[0].HasField("player")) == (lobby_pb2.TABLE_STATE_GATHERING, False)


async def test_a_player_waits_at_a_few_tables_and_an_emptied_table_closes(stack):
    async with guests(stack.url, 1) as [host]:
        tables = [await host.open_table() for _ in range(MAX_OPEN_TABLES)]
        assert [table.id for table in await host.my_tables()] == [table.id for table in reversed(tables)]
        assert await refusal(host.open_table()) == "too_many_tables"
        await host.leave_seat(tables[0].id)
        assert await refusal(host.table(tables[0].id)) == "not_found"
        await host.open_table()


async def test_leaving_match_after_match_does_not_get_round_the_limit(stack):
    async with guests(stack.url, 1) as [leaver]:
        for _ in range(MAX_OPEN_TABLES):
            async with leaver.join((await leaver.open_table(practice=True)).id) as seat:
                await seat.leave()
        assert await refusal(leaver.open_table(practice=True)) == "too_many_tables"


async def test_a_bad_clock_is_refused_by_name(stack):
    async with guests(stack.url, 1) as [host]:
        with pytest.raises(RefusedError) as raised:
            await host.open_table(turn_seconds=1)
        assert (raised.value.name, raised.value.error.setting) == ("bad_rules", "turn_seconds")


async def test_history_comes_in_pages_newest_first(stack):
    async with guests(stack.url, 1) as [client]:
        ids = []
        for _ in range(PAGE_SIZE + 1):
            ids.append((await client.open_table(practice=True)).id)
            async with client.join(ids[-1]) as seat:
                await seat.resign()
            await client.replay(ids[-1], wait=True)
        assert [summary.match_id async for summary in client.history()] == ids[::-1]


async def test_a_session_is_stored_hashed_and_signing_out_voids_it_its_sockets_and_its_tickets(stack):
    async with guests(stack.url) as clients:
        table_id = await fill_table(clients)
        token, ticket = clients[0].token, (await clients[0].table(table_id)).ticket
        with psycopg.connect(stack.postgres_url) as db:
            assert token not in str(db.execute("SELECT * FROM lobby.sessions").fetchall())
        async with json_socket(stack.url, token) as socket:
            await ask(socket, {"join": {"ticket": ticket}}, "view")
            await clients[0].sign_out()
            assert (await next_with(socket, "error"))["code"] == "ERROR_CODE_NOT_SIGNED_IN"
            await socket.wait_closed()
        async with json_socket(stack.url, token) as socket, Client(stack.url, token=token) as signed_out:
            assert (await ask(socket, {"join": {"ticket": ticket}}, "error"))[
                "code"
            ] == "ERROR_CODE_NOT_SIGNED_IN"
            assert await signed_out.me() is None
            assert await refusal(signed_out.open_table()) == "not_signed_in"
