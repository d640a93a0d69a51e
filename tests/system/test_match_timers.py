"""What a match does as time passes: heartbeats, bots' turns, absence and abandonment."""

import json

import pytest
from redis.asyncio import Redis

from kozel.v1 import table_pb2
from kozel_client import Client
from kozel_engine import Rules
from tests.metrics import metric
from tests.system.playing import SHORT, fill_table, guests, live_match, play_on
from tests.waiting import eventually


async def test_scenario_2_a_heartbeat_repairs_a_lost_last_update(quick_stack, monkeypatch):
    async with live_match(quick_stack.url, turn_seconds=0) as table:
        leader = await table.mover()
        unlucky = table.seats[(leader.view.your_seat + 2) % 4]
        receive, lost = unlucky._state.receive, []
        monkeypatch.setattr(
            unlucky._state,
            "receive",
            lambda frame: (lost.append if frame.HasField("update") else receive)(frame),
        )
        await leader.play("1-1")
        await unlucky.wait_for(lambda view: view.rounds[0].moves)
        assert lost[0].update.HasField("move")


@pytest.mark.parametrize(
    "rules", [{}, {"variant": "osel", "players": 3}, {"variant": "sea", "players": 2}], ids=str
)
async def test_one_person_plays_a_practice_table_with_labelled_bots(quick_stack, rules):
    async with guests(quick_stack.url, 1) as [client]:
        table = await client.open_table(rules | {"target": 25, "threshold": 0}, practice=True, turn_seconds=0)
        async with client.join(table.id) as seat:
            assert {other.bot for other in seat.view.seats[1:]} == {table_pb2.BOT_REASON_PRACTICE}
            await play_on(seat)
        file = json.loads(await client.download(table.id, wait=True))
    assert file["practice"]
    assert "bot" in {by for round_ in file["rounds"] for by in round_["by"]}
    await eventually(lambda: metric(quick_stack, "bot-0", "kozel_bot_matches_total"))


async def test_a_player_who_was_away_gets_the_seat_back_unasked(quick_stack):
    async with guests(quick_stack.url, 2) as clients:
        table_id = await fill_table(clients, Rules(players=2), turn_seconds=0)
        async with clients[0].join(table_id) as patient:
            await patient.wait_for(lambda view: view.seats[1].bot == table_pb2.BOT_REASON_AWAY)
            async with clients[1].join(table_id):
                await patient.wait_for(lambda view: not view.seats[1].bot)


async def test_finished_and_abandoned_tables_leave_nothing_behind(quick_stack):
    async with Redis.from_url(quick_stack.redis_url) as redis:
        # Other modules' accounts and browsers leave these, which lapse by themselves.
        earlier = set(await redis.keys("kozel:lobby:*"))
    async with live_match(quick_stack.url, SHORT, turn_seconds=0) as finished:
        await finished.finish()
    async with live_match(quick_stack.url) as abandoned:
        pass
    async with Client(quick_stack.url) as visitor, Redis.from_url(quick_stack.redis_url) as redis:
        assert (await visitor.replay(abandoned.id, wait=True)).outcome.ending == table_pb2.ENDING_ABANDONED

        async def only_the_replicas_own_keys():
            keys = set(await redis.keys()) - earlier
            return {key.split(b":")[1] for key in keys} <= {b"lease", b"replicas", b"gateway"}

        await eventually(only_the_replicas_own_keys)
    assert metric(quick_stack, "table-0", "kozel_live_tables") == 0
    assert metric(quick_stack, "gateway-0", "kozel_seated_sockets") == 0
