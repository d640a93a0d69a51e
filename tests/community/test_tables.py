"""Public tables, their spectators, and one more."""

import asyncio
import json
import math

import grpc

from kozel.v1 import lobby_pb2 as pb
from kozel.v1.lobby_pb2_grpc import LobbyServiceStub
from kozel.v1.table_pb2 import PHASE_PLAYING
from kozel_client import Client
from kozel_engine import Rules
from kozel_runtime.rpc.metadata import Caller
from tests.community.users import go_offline, long_after_any_outage, resign, seated, sit_down, users
from tests.json_frames import ask, json_socket, next_with
from tests.refusals import refusal
from tests.system.playing import SHORT, play_on
from tests.waiting import eventually


async def test_scenario_12_of_twenty_who_take_the_last_seat_through_two_lobbies_one_gets_it(site):
    async def take(lobby, person):
        async with grpc.aio.insecure_channel(f"127.0.0.1:{site.port(lobby)}") as channel:
            metadata = (("kozel-secret", site.secret), *Caller(person.id, "session").as_metadata())
            try:
                await LobbyServiceStub(channel).TakeSeat(
                    pb.TakeSeatRequest(table_id=table.id, seat=3), metadata=metadata
                )
            except grpc.RpcError as error:
                return error.code().name
            return person.id

    async with users(site, 23, guests=True) as people:
        table = await sit_down(people[:3], public=True)
        outcomes = await asyncio.gather(*map(take, ["lobby-0", "lobby-1"] * 10, people[3:]))
        [winner] = [outcome for outcome in outcomes if outcome != "FAILED_PRECONDITION"]
        async with seated(table.id, people[:1]) as [seat]:
            assert seat.view.seats[3].player.id == winner
        assert [person.id for person in people[3:] if await person.my_tables()] == [winner]


async def test_the_hall_is_live_and_lists_no_private_table(site):
    async def hall_with(socket, kind):
        while True:
            hall = await next_with(socket, "hall")
            assert private.id not in json.dumps(hall)
            if table.id in [one["id"] for one in hall[kind]]:
                return hall

    async with users(site, 4, guests=True) as people, json_socket(site.url) as socket:
        await socket.send(json.dumps({"listen": {"hall": True}}))
        private, table = await people[0].open_table(), await people[0].open_table(public=True)
        await hall_with(socket, "openTables")
        for seat in (1, 2, 3):
            await people[seat].take_seat(table.id, seat)
        hall = await hall_with(socket, "playingTables")
    assert table.id not in [one["id"] for one in hall["openTables"]]
    assert hall["playersOnline"] >= 4
    assert {one["ticket"] for one in hall["playingTables"]} == {""}


async def test_a_public_table_does_not_start_with_somebody_who_has_gone_home(site):
    async with users(site, 4, guests=True) as people:
        table = await sit_down(people[:3], public=True)
        go_offline(site, people[0])
        await people[3].take_seat(table.id, 3)

        async def is_gathering():
            long_after_any_outage(site)
            return (await people[3].table(table.id)).state == pb.TABLE_STATE_GATHERING

        await eventually(is_gathering)
        assert await people[0].my_tables() == []
        assert (await people[0].take_seat(table.id, 0)).state == pb.TABLE_STATE_PLAYING


async def test_a_rated_table_is_for_accounts_on_standard_rules(site):
    async with users(site, 1) as [account], users(site, 1, guests=True) as [guest]:
        assert await refusal(guest.open_table(rated=True)) == "account_needed"
        assert await refusal(account.open_table(Rules(target=51), rated=True)) == "not_standard"
        assert await refusal(account.open_table(rated=True, turn_seconds=0)) == "not_standard"
        assert await refusal(account.open_table(rated=True, practice=True)) == "bad_request"
        table = await account.open_table(Rules(variant="sea"), rated=True)
        assert await refusal(guest.take_seat(table.id, 1)) == "account_needed"


async def test_anyone_may_watch_a_public_match_and_sees_no_hand_before_its_round_ends(site):
    async def watch(views):
        async for view in views:
            assert not view.HasField("hand")
            assert not view.HasField("your_seat")
            if view.status.phase == PHASE_PLAYING:
                assert not view.rounds[-1].HasField("showdown")
                seen_in_play.append(view.version.step)
        return view

    seen_in_play = []
    async with users(site, 4, guests=True) as people, Client(site.url) as nobody:
        table = await sit_down(people, rules=SHORT, public=True)
        views = nobody.watch(table.id)
        await anext(views)
        async with json_socket(site.url, people[0].token) as socket:
            await ask(socket, {"watch": {"tableId": table.id}}, "view")
            answer = await ask(socket, {"command": {"id": "1", "leave": {}}}, "answer")
            assert answer["error"]["code"] == "ERROR_CODE_NOT_JOINED"
        async with seated(table.id, people) as seats:
            last, *_ = await asyncio.gather(watch(views), *map(play_on, seats))
    assert len(seen_in_play) > 10
    assert (last.rounds, last.outcome) == (seats[0].view.rounds, seats[0].view.outcome)


async def test_a_private_table_cannot_be_watched(site):
    # So patient that it would never answer if it waited for a match that there is not.
    async with users(site, 4, guests=True) as people, Client(site.url, patience=math.inf) as nobody:
        table = await sit_down(people)
        assert await refusal(anext(nobody.watch(table.id))) == "not_found"
        assert await refusal(anext(nobody.watch("abcdefghijkl"))) == "not_found"


async def test_one_more_seats_the_same_four_and_keeps_the_tally_until_somebody_else_sits(site):
    async with users(site, 5, guests=True) as [*four, fifth]:
        table = await sit_down(four)
        assert await refusal(four[0].play_again(table.id)) == "forbidden"
        for losers, tally in ((four[1::2], [1, 0]), (four[1::2], [2, 0]), (four[0::2], [2, 1])):
            await resign(table.id, losers)
            assert await refusal(fifth.play_again(table.id)) == "forbidden"
            again = await asyncio.gather(*(person.play_again(table.id) for person in four))
            assert [(one.id, one.your_seat, list(one.tally)) for one in again] == [
                (again[0].id, seat, tally) for seat in range(4)
            ]
            assert (await fifth.table(table.id)).next_table_id == again[0].id
            table = again[0]
        await resign(table.id, four[0::2])
        table = await four[0].play_again(table.id)
        assert await refusal(fifth.take_seat(table.id, 1)) == "seat_taken"
        await four[1].answer((await four[1].inbox()).invitations[0], accept=False)
        table = await fifth.take_seat(table.id, 1)
        assert (list(table.tally), [place.kept_for.id for place in table.places]) == (
            [],
            ["", "", four[2].id, four[3].id],
        )
