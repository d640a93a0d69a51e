"""Each part fails in turn under a match in play. How long recovery takes is `make chaos`'s to measure."""

import asyncio
import json
import shutil
import signal
from contextlib import suppress

import httpx
import nats
import psycopg
import pytest
from nats.js.errors import NotFoundError
from redis.asyncio import Redis

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.v1.account_pb2 import DeleteAccountRequest, SignOutRequest
from kozel.v1.round_pb2 import MOVER_FALLBACK
from kozel_client import Client
from kozel_engine import Rules, verify
from kozel_gateway.http.api import MAX_FILES_AT_ONCE
from kozel_runtime.contracts.subjects import RESULTS, RESULTS_STREAM, SET_ASIDE_STREAM, TURNS
from tests.json_frames import ask, json_socket, next_with
from tests.metrics import metric
from tests.refusals import refusal
from tests.stack import down
from tests.system.extra_replica import extra_replica
from tests.system.playing import fill_table, guests, live_match, play_on
from tests.waiting import eventually


@pytest.fixture(scope="module")
def stack(outage_stack):
    return outage_stack


@pytest.fixture(autouse=True)
async def can_play(stack):
    async with httpx.AsyncClient(timeout=60) as web:

        async def is_ready():
            return (await web.get(f"{stack.url}/readyz")).is_success

        await eventually(is_ready)


def archived(stack, match_id):
    with psycopg.connect(stack.postgres_url) as db:
        query = """SELECT count(*) FROM rating.appearances JOIN rating.matches ON number = match_number
                   WHERE id = %s"""
        return db.execute(query, [match_id]).fetchone()[0]


async def confirmed(stack, match_id):
    async with Redis.from_url(stack.redis_url) as redis:

        async def is_forgotten():
            return not await redis.exists(f"kozel:result:{match_id}")

        await eventually(is_forgotten)


async def test_without_redis_the_match_pauses_says_so_and_goes_on(stack):
    async with (
        live_match(stack.url, turn_seconds=0) as table,
        json_socket(stack.url, table.clients[0].token) as tab,
    ):
        await ask(tab, {"join": {"ticket": (await table.clients[0].table(table.id)).ticket}}, "view")
        leader = await table.mover()
        async with down(stack, "redis-0"):
            move = asyncio.create_task(leader.play("1-1"))
            await next_with(tab, "interruption")
            assert not move.done()
            assert not any(seat.view.rounds[0].moves for seat in table.seats)
            assert [httpx.get(f"{stack.url}/{path}").status_code for path in ("healthz", "readyz")] == [
                200,
                503,
            ]
        await move
        await table.finish()


async def test_without_postgresql_a_match_goes_on_and_its_players_can_reconnect(stack):
    async with live_match(stack.url, turn_seconds=0) as table:
        async with down(stack, "postgres-0"):
            await asyncio.to_thread(stack.send_signal, "gateway-0", signal.SIGKILL)
            await table.finish()
            async with Client(stack.url, token=table.clients[0].token, patience=0) as impatient:
                assert await refusal(impatient.me()) == "unavailable"
        assert verify(await table.clients[0].download(table.id, wait=True)).ok
        async with down(stack, "lobby-0"), Client(stack.url, patience=0) as impatient:
            assert await refusal(impatient.download(table.id)) == "unavailable", "a file must have its names"


async def test_a_gateway_that_starts_in_an_outage_honours_no_ticket_of_an_ended_session(stack):
    async def answer_to(token, ticket):
        async with json_socket(stack.url, token, open_timeout=60) as tab:
            await tab.send(json.dumps({"join": {"ticket": ticket}}))
            frame = {}
            while not frame or "heartbeat" in frame:
                frame = json.loads(await tab.recv())
            return frame["error"]["code"] if "error" in frame else "let in"

    async with guests(stack.url, 3) as clients:
        table_id = await fill_table(clients, Rules(players=3), turn_seconds=0)
        seats = [(client.token, (await client.table(table_id)).ticket) for client in clients]
        await clients[0].call(SignOutRequest())
        async with clients[1].join(table_id) as seat:
            await seat.leave()
        await clients[1].call(DeleteAccountRequest())
        for missing in ("lobby-0", "redis-0"):
            async with down(stack, missing):
                await asyncio.to_thread(stack.send_signal, "gateway-0", signal.SIGKILL)
                assert [await answer_to(*seat) for seat in seats] == ["ERROR_CODE_UNAVAILABLE"] * 3

        async def is_let_in():
            return await answer_to(*seats[2]) == "let in"

        await eventually(is_let_in)
        assert [await answer_to(*seat) for seat in seats[:2]] == ["ERROR_CODE_NOT_SIGNED_IN"] * 2


async def test_a_frozen_service_keeps_no_caller_past_its_timeout_and_takes_only_a_few_files(stack):
    async with httpx.AsyncClient(base_url=stack.url, timeout=60) as web:

        async def check():
            path, headers = "/api/kozel.v1.ArchiveService/CheckRecord", {"Connect-Timeout-Ms": "50"}
            return (await web.post(path, json={"file": "e30="}, headers=headers)).json()["code"]

        stack.send_signal("rating-0", signal.SIGSTOP)
        try:
            late = 0
            while (code := await check()) == "deadline_exceeded" and late < 100:
                late += 1
        finally:
            stack.send_signal("rating-0", signal.SIGCONT)
    assert (late >= MAX_FILES_AT_ONCE, code) == (True, "resource_exhausted")


async def test_a_result_outlives_the_loss_of_natss_disk(stack):
    async with live_match(stack.url, turn_seconds=0) as table:
        async with down(stack, "rating-0"):
            await table.finish()
            await eventually(lambda: metric(stack, "table-0", "kozel_results_waiting"))
            async with down(stack, "nats-0"):
                shutil.rmtree(stack.data / "nats")
        await confirmed(stack, table.id)
    assert archived(stack, table.id) == 4


async def test_without_the_bot_service_the_table_still_moves(stack):
    async with guests(stack.url, 1) as [client], down(stack, "bot-0"):
        table = await client.open_table(Rules(players=2), practice=True, turn_seconds=0)
        async with client.join(table.id) as seat:
            playing = asyncio.create_task(play_on(seat))
            await seat.wait_for(
                lambda view: any(move.by == MOVER_FALLBACK for r in view.rounds for move in r.moves)
            )
            playing.cancel()
            await seat.resign()
        assert "fallback" in json.loads(await client.download(table.id, wait=True))["rounds"][-1]["by"]


async def test_scenario_15_a_result_that_comes_again_after_its_commit_is_archived_once(stack):
    """With no table service, rating commits but can neither confirm nor acknowledge. Then it is killed."""
    async with live_match(stack.url, turn_seconds=0) as table:
        async with down(stack, "rating-0"):
            await table.finish()
            async with Redis.from_url(stack.redis_url) as redis:
                await eventually(lambda: redis.hget(f"kozel:result:{table.id}", "lobby"))
            (stack.data / "run/table-0.hold").touch()
            stack.send_signal("table-0", signal.SIGKILL)
        async with down(stack, "table-0"):
            await eventually(lambda: archived(stack, table.id))
            await asyncio.to_thread(stack.send_signal, "rating-0", signal.SIGKILL)
        await confirmed(stack, table.id)
    assert metric(stack, "rating-0", "kozel_results_received_total", outcome="repeat") >= 1
    assert metric(stack, "rating-0", "kozel_results_received_total", outcome="archived") == 0
    assert archived(stack, table.id) == 4


async def test_a_message_that_cannot_be_handled_is_set_aside_and_blocks_nothing(stack):
    nonsense = MatchResult(record="{}", summary={"match_id": "abcdefghijkl"}).SerializeToString()
    client = await nats.connect(stack.nats_url)
    for message in (b"\xff\xff", nonsense):
        await client.jetstream().publish(RESULTS, message)
    await client.publish(TURNS, b"\xff\xff")
    async with live_match(stack.url, turn_seconds=0) as table:
        await table.finish()
        await confirmed(stack, table.id)
    counts = [
        metric(stack, f"{name}-0", "kozel_messages_set_aside_total") for name in ("rating", "lobby", "bot")
    ]
    assert counts == [2, 1, 1]
    assert (await client.jetstream().stream_info(SET_ASIDE_STREAM.name)).state.messages == 3
    await client.close()


@pytest.mark.parametrize("signum", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
async def test_scenario_6_presence_expires_with_its_gateway(stack, signum):
    async with guests(stack.url) as clients:
        table_id = await fill_table(clients, turn_seconds=0)
        ticket = (await clients[1].table(table_id)).ticket
        async with (
            json_socket(stack.url, clients[1].token, close_timeout=0) as tab,
            extra_replica(stack, "gateway") as second,
        ):
            await ask(tab, {"join": {"ticket": ticket}}, "view")
            async with (
                Client(f"http://127.0.0.1:{second.port}", token=clients[0].token) as client,
                client.join(table_id) as watcher,
            ):
                assert watcher.view.seats[1].connected
                await asyncio.to_thread(stack.send_signal, "gateway-0", signum)
                await watcher.wait_for(lambda view: not view.seats[1].connected)
    if signum == signal.SIGSTOP:
        stack.send_signal("gateway-0", signal.SIGCONT)


async def test_a_match_outlives_a_crash_of_the_whole_stack(stack):
    async with live_match(stack.url, turn_seconds=0) as table:
        for _ in range(5):
            await table.move()
        seen = [move.action for move in table.seats[0].view.rounds[0].moves]
        stack.stop(signal.SIGKILL)
        stack.start()
        await table.finish()
        replay = await table.clients[0].replay(table.id, wait=True)
    assert [move.action for move in replay.rounds[0].moves[: len(seen)]] == seen
    assert archived(stack, table.id) == 4


async def test_a_log_that_cannot_be_read_is_kept_and_its_players_may_sit_elsewhere(stack):
    async with live_match(stack.url, turn_seconds=0) as table, Redis.from_url(stack.redis_url) as redis:
        async with down(stack, "table-0"):
            await redis.rpush(f"kozel:log:{table.id}", b"\xff")

        async def is_let_go():
            return await redis.hget(f"kozel:seat:{(await table.clients[0].me()).id}", "claim") == b"left"

        await eventually(is_let_go)
        await table.clients[0].open_table()
        await redis.rpop(f"kozel:log:{table.id}")
        await table.finish()


async def test_a_consumer_with_an_earlier_releases_settings_gets_the_present_ones(stack):
    async with await nats.connect(stack.nats_url) as client:
        jetstream = client.jetstream()

        async def settings():
            with suppress(NotFoundError):
                return (await jetstream.consumer_info(RESULTS_STREAM.name, "rating")).config

        present = await eventually(settings)
        async with down(stack, "rating-0"):
            await jetstream.add_consumer(RESULTS_STREAM.name, present.evolve(ack_wait=99))
            assert (await settings()).ack_wait == 99

        async def is_as_before():
            return (await settings()).ack_wait == present.ack_wait

        await eventually(is_as_before)
