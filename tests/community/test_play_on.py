"""Playing on against bots from a position of an archived match."""

import asyncio
from unittest.mock import patch

import pytest

from kozel.v1.lobby_pb2 import TABLE_STATE_PLAYING, PlayOnRequest
from kozel.v1.rating_pb2 import GetProfileRequest
from kozel.v1.table_pb2 import BOT_REASON_PRACTICE, ENDING_ABANDONED
from kozel_api.refusal import RefusedError, unavailable
from kozel_engine import verify
from kozel_lobby.tables.admission import MAX_OPEN_TABLES
from kozel_lobby.tables.play_on import STARTS
from kozel_lobby.tables.seat_store import add_table
from tests.community.users import finished, resign, sit_down, users
from tests.refusals import reason, refusal
from tests.system.playing import live_match

POSITION = {"round": 1, "moves": 2, "seat": 1}


@pytest.fixture(scope="module")
def source(site):
    """The replay of a match that was played out."""

    async def play():
        async with live_match(site.url, turn_seconds=0) as match:
            await match.finish()
            return await match.clients[0].replay(match.id, wait=True)

    return asyncio.run(play())


async def test_a_stranger_plays_on_with_a_seats_tiles_and_nothing_counts(site, source):
    async with users(site, 1) as [me]:
        profile = await me.call(GetProfileRequest(player_id=me.id))
        table = await me.play_on(source.table_id, round=1, moves=0, seat=3)
        assert (table.state, table.practice, table.rated) == (TABLE_STATE_PLAYING, True, False)
        assert [mine.id for mine in await me.my_tables()] == [table.id]
        async with me.join(table.id) as seat:
            await seat.wait_for(lambda view: view.rounds)
            assert seat.view.hand.tiles == source.rounds[0].showdown.dealt[3].tiles
            assert [one.bot for one in seat.view.seats[1:]] == [BOT_REASON_PRACTICE] * 3
            await seat.resign()
        await finished(table.id, me)
        assert verify(await me.download(table.id)).as_dict()["shuffle"] == "absent"
        assert await me.call(GetProfileRequest(player_id=me.id)) == profile

        async with me.join((await me.play_again(table.id)).id) as seat:
            await seat.wait_for(lambda view: view.rounds)
            assert (seat.view.HasField("copied"), seat.view.HasField("shuffle")) == (False, True)


async def test_a_repeat_gets_the_same_table_and_a_second_tab_is_sent_to_it(site, source):
    request = PlayOnRequest(match_id=source.table_id, request_id="one tap", **POSITION)
    async with users(site, 1, guests=True) as [me]:
        [table_id] = {reply.table.id for reply in await asyncio.gather(*(me.call(request) for _ in range(3)))}
        for second in (me.play_on(source.table_id, **POSITION), me.open_table(practice=True)):
            with pytest.raises(RefusedError, match="already_seated") as raised:
                await second
            assert raised.value.error.table_id == table_id
        assert [mine.id for mine in await me.my_tables()] == [table_id]


async def test_a_repeat_stores_the_table_of_a_match_that_started_as_the_lobby_failed(site, source):
    tried_ids = []

    async def fail_once(db, table, origin):
        tried_ids.append(table.id)
        if len(tried_ids) == 1:
            raise unavailable("PostgreSQL")
        await add_table(db, table, origin)

    async with users(site, 1, guests=True) as [me]:
        with patch("kozel_lobby.tables.play_on.add_table", fail_once):
            table = await me.play_on(source.table_id, **POSITION)
        assert tried_ids == [table.id] * 2
        await resign(table.id, [me])


async def test_it_replaces_only_the_callers_own_practice_and_only_if_it_can_start(site, source):
    async with users(site, 3, guests=True) as [me, *two]:
        first, real = await me.open_table(practice=True), await sit_down(two, rules={"players": 2})
        for table in (first, real):
            call = two[0].play_on(source.table_id, **POSITION, replaces_table_id=table.id)
            assert await refusal(call) == "already_seated"
        end = {"round": len(source.rounds), "moves": len(source.rounds[-1].moves), "seat": 0}
        assert (
            await reason(me.play_on(source.table_id, **end, replaces_table_id=first.id)) == "play_on_decided"
        )
        assert (
            await refusal(me.play_on("nosuchmatch2", **POSITION, replaces_table_id=first.id)) == "not_found"
        )
        assert await refusal(me.play_on(real.id, **POSITION, replaces_table_id=first.id)) == "not_found"
        assert [mine.id for mine in await me.my_tables()] == [first.id]

        second = await me.play_on(source.table_id, **POSITION, replaces_table_id=first.id)
        assert [mine.id for mine in await me.my_tables()] == [second.id]
        assert (await me.replay(first.id, wait=True)).outcome.ending == ENDING_ABANDONED


async def test_it_counts_towards_a_players_tables(site, source):
    async with users(site, 1, guests=True) as [me]:
        for _ in range(MAX_OPEN_TABLES - 1):
            await me.open_table()
        first = await me.play_on(source.table_id, **POSITION)
        second = await me.play_on(source.table_id, **POSITION, replaces_table_id=first.id)
        async with me.join(second.id) as seat:
            await seat.leave()
        assert await refusal(me.play_on(source.table_id, **POSITION)) == "too_many_tables"


async def test_it_keeps_a_place_in_the_queue_and_gives_way_to_people(site, source):
    async with users(site, 2, guests=True) as [me, friend]:
        awaited = await me.open_table({"players": 2})
        await me.queue(variant="osel")
        table = await me.play_on(source.table_id, **POSITION)
        assert (await me.inbox()).HasField("queue")
        assert (await friend.take_seat(awaited.id, 1)).state == TABLE_STATE_PLAYING
        assert (await me.replay(table.id, wait=True)).outcome.ending == ENDING_ABANDONED


async def test_starts_are_limited_and_a_repeat_is_free(site, source):
    async with users(site, 1, guests=True) as [me]:
        with patch("kozel_lobby.tables.play_on.STARTS", STARTS._replace(most=1)):
            request = PlayOnRequest(match_id=source.table_id, request_id="once", **POSITION)
            table = (await me.call(request)).table
            assert (await me.call(request)).table.id == table.id
            again = PlayOnRequest(match_id=source.table_id, replaces_table_id=table.id, **POSITION)
            assert await refusal(me.call(again)) == "rate_limited"
        assert [mine.id for mine in await me.my_tables()] == [table.id]
