"""Worker processes, and the conversions that the gateway gives them."""

import asyncio
import gzip
import json
import os
from functools import partial
from unittest.mock import AsyncMock, Mock

import pytest

from kozel.internal.v1.lobby_pb2 import GetPlayersResponse
from kozel.v1.archive_pb2 import CheckRecordRequest, ListMatchesResponse
from kozel.v1.socket_pb2 import ServerFrame
from kozel.v1.tournament_pb2 import GetTournamentResponse
from kozel_api.refusal import RefusedError
from kozel_gateway.http.conversions import Conversions
from kozel_gateway.sockets.json_sender import JsonSender
from kozel_gateway.visitors.encoding import to_json
from kozel_gateway.visitors.json_encoder import JsonEncoder
from kozel_runtime.workers import JOBS, MAX_JOBS_OF_CALLER, Workers
from tests.waiting import eventually


@pytest.fixture
async def workers():
    yield (workers := Workers(processes=1))
    await workers.close()


def jobs_done():
    return JOBS.labels("done").collect()[0].samples[0].value


async def test_one_process_of_low_priority_serves_until_it_dies_and_then_another(workers):
    assert await workers.run(os.getpid, is_small=True) == os.getpid()
    first = await workers.run(os.getpid)
    assert await workers.run(partial(os.nice, 0)) == min(os.nice(0) + 5, 19)
    with pytest.raises(RuntimeError, match="ValueError"):
        await workers.run(partial(int, "six"))
    assert await workers.run(os.getpid) == first != os.getpid()
    with pytest.raises(RefusedError, match="unavailable"):
        await workers.run(partial(os._exit, 1))
    assert await workers.run(os.getpid) != first


async def test_an_idle_process_ends():
    workers = Workers(processes=1, idle_seconds=0)
    first = await workers.run(os.getpid)
    await asyncio.sleep(0.01)
    assert await workers.run(os.getpid) != first
    await workers.close()


async def test_a_caller_with_many_jobs_delays_another_by_one_and_is_refused_past_the_limit(workers):
    done = []

    async def run(caller):
        done.append(await workers.run(partial(str, caller), caller=caller))

    callers = ["many"] * (MAX_JOBS_OF_CALLER + 1) + ["one"]
    outcomes = await asyncio.gather(*map(run, callers), return_exceptions=True)
    assert done.index("one") == 1
    assert [refusal.error.wait_seconds for refusal in outcomes if refusal] == [1]


async def test_a_request_goes_to_a_worker_only_if_it_unpacks_to_much(workers):
    async def read(text):
        request = await Conversions(workers, AsyncMock()).read_request(
            gzip.compress(text.encode()), CheckRecordRequest, 10_000, "", is_json=True, is_gzipped=True
        )
        return len(CheckRecordRequest.FromString(request).file), jobs_done() - before

    before = jobs_done()
    assert await read('{"file": "AAAA"}') == (3, 0)
    assert await read(json.dumps({"file": "AAAA" * 1000})) == (3000, 1)
    with pytest.raises(RefusedError, match="too_large"):
        await read(json.dumps({"file": "AAAA" * 3000}))


async def test_a_tournament_is_encoded_once_for_readers_who_each_get_their_own_time(workers):
    conversions, before = Conversions(workers, AsyncMock()), jobs_done()
    tournament = {"entries": [{"pair": {"name": f"Жұп {number}"}} for number in range(200)]}
    replies = [
        GetTournamentResponse(tournament=tournament, now={"seconds": reader}, your_authority=reader)
        for reader in range(3)
    ]
    texts = await asyncio.gather(
        *(conversions.page_as_json(reply.SerializeToString(), type(reply), "") for reply in replies)
    )
    assert list(map(json.loads, texts)) == [json.loads(to_json(reply)) for reply in replies]
    assert jobs_done() - before == 1


@pytest.mark.parametrize(("matches", "jobs"), [(20, 0), (500, 2)])
async def test_names_are_filled_into_a_list_of_any_length(workers, matches, jobs):
    lobby, before = AsyncMock(), jobs_done()
    lobby.look_up.return_value = GetPlayersResponse(players=[{"id": "a" * 16, "name": "Әлия"}])
    seats = [{"player": {"id": letter * 16}} for letter in "ab"]
    reply = ListMatchesResponse(matches=[{"seats": seats}] * matches).SerializeToString()
    named = await Conversions(workers, lobby).with_names(reply, ListMatchesResponse, "")
    names = [seat.player.name for one in ListMatchesResponse.FromString(named).matches for seat in one.seats]
    assert (names, jobs_done() - before) == (["Әлия", ""] * matches, jobs)


async def test_json_sockets_get_their_frames_in_order_and_share_a_large_ones_conversion(workers):
    frames = [
        ServerFrame(heartbeat={}),
        ServerFrame(view={"rounds": [{"number": number} for number in range(500)]}),
        ServerFrame(update={}),
    ]
    encoder, before = JsonEncoder(workers), jobs_done()
    protocols = [Mock(**{"transport.is_closing.return_value": False}) for _ in range(3)]
    for protocol in protocols:
        sender = JsonSender(protocol, encoder, "")
        for frame in frames:
            sender.send(frame.SerializeToString())
        assert protocol.send.call_count == 1
    await eventually(lambda: all(protocol.send.call_count == 3 for protocol in protocols))
    for protocol in protocols:
        assert [call.args[0].decode() for call in protocol.send.call_args_list] == list(map(to_json, frames))
    assert jobs_done() - before == 1
