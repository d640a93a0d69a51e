import asyncio
import json

import pytest
from redis.asyncio import Redis

from kozel.internal.v1.table_log_pb2 import Entry
from kozel.v1 import lobby_pb2
from kozel_client import Client, DealVerdict, RefusedError
from kozel_engine import Rules, verify
from tests.json_frames import ask, json_socket, next_with
from tests.refusals import refusal
from tests.system.playing import fill_table, guests, live_match
from tests.waiting import eventually


async def test_a_match_is_played_checked_archived_and_downloaded(stack):
    async with live_match(stack.url, Rules()) as table:
        await table.finish()
        file = await table.clients[0].download(table.id, wait=True)
        verdict, last = verify(file).as_dict(), table.seats[1].view
        assert (verdict["shuffle"], verdict["goats"]) == ("verified", list(last.outcome.goats))
        assert verdict["rounds"][-1]["score"] == list(last.standing.score)
        assert [player["name"] for player in json.loads(file)["players"]] == [
            "Әлия",
            "Нұрлан",
            "Olga",
            "Марат",
        ]
        for client, seat in zip(table.clients, table.seats, strict=True):
            assert [check.verdict for check in seat.deal_checks] == [DealVerdict.FAIR] * len(last.rounds)
            [summary] = [summary async for summary in client.history()]
            assert (summary.match_id, summary.seats[1].player.name) == (table.id, "Нұрлан")
        replay = await table.clients[1].replay(table.id)
        written = [ms for round_ in json.loads(file)["rounds"] for ms in round_.get("took_ms", ())]
        moves = [move for round_ in replay.rounds for move in round_.moves]
        shown = [move.took_ms for move in moves if move.HasField("took_ms")]
        assert shown == [ms for ms in written if ms is not None]
        # On a loaded machine a stall can count as an outage, which costs a move its time.
        assert len(shown) > len(moves) / 2
        for move in moves:
            move.ClearField("took_ms")
        assert (replay.rounds, replay.your_seat) == (last.rounds, 1)

        async def lobby_knows():
            return (await table.clients[0].table(table.id)).state == lobby_pb2.TABLE_STATE_FINISHED

        await eventually(lobby_knows)
        async with table.clients[2].join(table.id) as late:
            assert late.view.outcome == last.outcome


async def test_a_refused_move_gets_its_code_and_an_acknowledged_one_is_in_redis(stack):
    async with live_match(stack.url) as table, Redis.from_url(stack.redis_url) as redis:
        leader = await table.mover()
        other = table.seats[(leader.view.your_seat + 1) % 4]
        log = await redis.lrange(f"kozel:log:{table.id}", 0, -1)
        assert await refusal(other.play("1-1")) == "not_your_turn"
        assert await refusal(leader.play("knock")) == "must_play"
        assert await refusal(leader.play(str(other.hand[0]))) == "not_in_hand"
        assert await redis.lrange(f"kozel:log:{table.id}", 0, -1) == log
        await leader.play("1-1")
        assert (
            Entry.FromString(await redis.lindex(f"kozel:log:{table.id}", -1)).moved.action.placements[0].tile
            == "1-1"
        )


async def test_a_new_client_with_the_same_token_gets_the_same_seat_and_hand(stack):
    async with live_match(stack.url) as table:
        await table.move()
        async with Client(stack.url, token=table.clients[2].token) as again, again.join(table.id) as seat:
            assert (seat.view.your_seat, seat.hand) == (2, table.seats[2].hand)


async def test_scenario_8_a_live_match_can_be_neither_downloaded_nor_replayed(stack):
    async with live_match(stack.url) as table:
        assert await refusal(table.clients[0].download(table.id)) == "not_found"
        assert await refusal(table.clients[0].replay(table.id)) == "not_found"


async def test_scenario_1_no_move_falls_between_a_view_and_the_subscription(stack):
    """A second tab joins again and again while the others play flat out."""
    async with live_match(stack.url, Rules(target=501)) as table:
        ticket = (await table.clients[0].table(table.id)).ticket
        playing = asyncio.create_task(table.finish())
        for _ in range(8):
            async with json_socket(stack.url, table.clients[0].token) as socket:
                view = await ask(socket, {"join": {"ticket": ticket}}, "view")
                update = await next_with(socket, "update")
                assert update["version"]["revision"] == view["version"]["revision"] + 1
        playing.cancel()


async def test_scenario_6_a_tab_at_the_table_is_presence_and_a_lobby_tab_is_not(stack):
    async with guests(stack.url) as clients:
        table_id = await fill_table(clients)
        join = {"join": {"ticket": (await clients[1].table(table_id)).ticket}}
        async with (
            clients[0].join(table_id) as watcher,
            json_socket(stack.url, clients[1].token) as lobby_tab,
        ):
            await ask(lobby_tab, {"follow": {"tableId": table_id}}, "tableChanged")
            async with json_socket(stack.url, clients[1].token) as first:
                await ask(first, join, "view")
                async with json_socket(stack.url, clients[1].token) as second:
                    await ask(second, join, "view")
                assert (await ask(first, join, "view"))["seats"][1]["connected"]
                await watcher.wait_for(lambda view: view.seats[1].connected)
            await watcher.wait_for(lambda view: not view.seats[1].connected)


async def test_a_script_that_asks_for_a_hint_gets_a_legal_move(stack):
    async with guests(stack.url, 1) as [client]:
        table = await client.open_table({"players": 2}, practice=True, turn_seconds=0)
        assert client.link_to(table.id) == f"{stack.url}/t/{table.id}"
        async with client.join(table.id) as seat:
            await anext(seat.turns())
            await seat.ask_hint()
            await seat.wait_for(lambda view: view.hand.HasField("hint"))
            assert seat.view.hand.hint in seat.view.hand.legal
            await seat.resign()


async def test_a_player_has_one_seat_and_a_leaver_who_sits_elsewhere_gives_up_the_old_one(stack):
    async with live_match(stack.url) as table:
        client, seat = table.clients[0], table.seats[0]
        with pytest.raises(RefusedError) as raised:
            await client.open_table(practice=True)
        assert (raised.value.name, raised.value.error.table_id) == ("already_seated", table.id)
        await seat.leave()
        await seat.take_back()
        await seat.leave()
        elsewhere = await client.open_table(practice=True)
        assert await refusal(seat.take_back()) == "seat_given_up"
        await table.seats[2].resign()
        with pytest.raises(RefusedError) as raised:
            await client.open_table(practice=True)
        assert raised.value.error.table_id == elsewhere.id
