"""Redis loses its data under a running site."""

import asyncio
from contextlib import aclosing

import pytest
from redis import Redis

from kozel.internal.v1.lobby_pb2 import StreamNoticesRequest
from kozel.internal.v1.lobby_pb2_grpc import DirectoryServiceStub
from kozel.v1 import lobby_pb2
from kozel.v1 import tournament_pb2 as pb
from kozel.v1.account_pb2 import SignOutRequest
from kozel.v1.queue_pb2 import WAIT_NOTE_KIND_MATCH_LOST
from kozel_runtime.contracts.credentials import session_of
from kozel_runtime.rpc.client import RpcClient
from kozel_runtime.settings import ServiceSettings
from tests.community.tournament_driver import answer_call, organise
from tests.community.users import resign, seated, sit_down, sql, users
from tests.metrics import metric
from tests.refusals import reason
from tests.waiting import eventually

TWO = {"players": 2}


@pytest.fixture
def redis(quick_stack):
    with Redis.from_url(quick_stack.redis_url) as client:
        yield client


async def closed(person, table_id):
    async def finished_table():
        table = await person.table(table_id)
        return table.state == lobby_pb2.TABLE_STATE_FINISHED and table

    return await eventually(finished_table)


async def first_notice(stack):
    """What a gateway that starts now is told."""
    target, settings = f"127.0.0.1:{stack.port('lobby-0')}", ServiceSettings(secret=stack.secret + "\n")
    async with RpcClient("lobby", target, DirectoryServiceStub, settings) as lobby:
        return await lobby.stub.StreamNotices(StreamNoticesRequest(), metadata=lobby.credentials).read()


async def test_after_a_flush_everybody_is_told_and_can_play_again(quick_stack, redis):
    stack = quick_stack
    async with users(stack, 4) as four, users(stack, 4, guests=True) as [host, other, watcher, leaver]:
        tournament = await organise(four[0], rounds=1, break_seconds=0, no_show_minutes=30)
        await tournament.add(*four[:2])
        await tournament.add(*four[2:])
        await tournament.do(start=True)
        [game] = (await tournament.round(1)).games
        for person in four:
            await answer_call(person)
        table = await sit_down([host, other], rules=TWO, public=True, turn_seconds=120)
        ended_session = session_of(leaver.token)
        await leaver.call(SignOutRequest())
        lost_before = metric(stack, "lobby-0", "kozel_matches_lost_total")

        async with seated(table.id, [host]) as [seat], aclosing(watcher.watch(table.id)) as views:
            await anext(views)

            async def watch_on():
                async for _ in views:
                    pass

            redis.flushall()
            told = await asyncio.gather(reason(seat.wait_for(lambda _: False)), reason(watch_on()))
        assert told == ["match_lost"] * 2
        assert ended_session in (await first_notice(stack)).revoked_sessions

        assert (await closed(other, table.id)).lost
        inbox = await other.inbox()
        assert (list(inbox.tables), [note.kind for note in inbox.notes]) == ([], [WAIT_NOTE_KIND_MATCH_LOST])
        hall = (await watcher.call(lobby_pb2.GetHallRequest())).hall
        assert table.id not in [each.id for each in hall.playing_tables]
        assert sql(stack, "SELECT FROM lobby.leavings WHERE table_id = :id", id=table.id) == []
        await host.play_again(table.id)
        again = await other.play_again(table.id)
        assert (again.state, list(again.tally)) == (lobby_pb2.TABLE_STATE_PLAYING, [])
        await resign(again.id, [host])

        now = await tournament.until(lambda now: now.rounds[0].games[0].table_id != game.table_id)
        assert (now.rounds[0].games[0].decision, now.paused) == (pb.DECISION_UNSPECIFIED, False)
        assert [line.deed.reopen.round for line in await tournament.log(four[0]) if line.match_lost] == [1]
        assert {(await answer_call(person)).id for person in four} == {now.rounds[0].games[0].table_id}
        assert metric(stack, "lobby-0", "kozel_matches_lost_total") >= lost_before + 2
        await tournament.do(cancel=True)


async def test_an_older_copy_brings_back_no_match_that_has_ended(quick_stack, redis):
    async with users(quick_stack, 2, guests=True) as two:
        table = await sit_down(two, rules=TWO, turn_seconds=0)
        keys = [f"kozel:table:{table.id}", f"kozel:log:{table.id}", *(f"kozel:seat:{one.id}" for one in two)]
        copy = {key: redis.dump(key) for key in keys}
        await resign(table.id, two[:1])
        ending = await two[0].replay(table.id)
        await eventually(lambda: not redis.exists(f"kozel:result:{table.id}"))

        with redis.pipeline() as restoring:
            for key, value in copy.items():
                restoring.restore(key, 0, value)
            restoring.sadd("kozel:tables", table.id).execute()
        await eventually(lambda: not redis.exists(*keys, f"kozel:result:{table.id}"))
        assert await two[0].replay(table.id) == ending
        assert not (await two[0].table(table.id)).lost


async def test_a_match_that_only_the_archive_has_is_finished_with_its_result(quick_stack, redis):
    async with users(quick_stack, 2, guests=True) as two:
        table = await sit_down(two, rules=TWO, turn_seconds=0)
        await resign(table.id, two[:1])
        await eventually(lambda: not redis.exists(f"kozel:result:{table.id}"))
        sql(quick_stack, "UPDATE lobby.tables SET state = 3, tally = NULL WHERE id = :id", id=table.id)
        finished = await closed(two[0], table.id)
        assert (finished.lost, list(finished.tally)) == (False, [0, 1])
