"""What a match costs besides its moves. A change that raises a count here must be worth it."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager

from kozel.v1.talk_pb2 import SayRequest
from tests.community.users import users
from tests.community.work_log import logging_work
from tests.json_frames import ask, json_socket, next_with
from tests.system.playing import SHORT
from tests.waiting import eventually


@asynccontextmanager
async def listening(site, people, **listen):
    async with AsyncExitStack() as closing:
        sockets = [
            await closing.enter_async_context(json_socket(site.url, person.token)) for person in people
        ]
        await asyncio.gather(
            *(ask(socket, {"listen": {"inbox": True, **listen}}, "inboxChanged") for socket in sockets)
        )
        yield sockets


async def frames_until(socket, state):
    """Returns the kinds of the frames up to the one whose table is in this state, and that table."""
    kinds = []
    async with asyncio.timeout(60):
        while True:
            frame = json.loads(await socket.recv())
            kinds += frame
            table = frame.get("tableChanged", {}).get("table", {})
            if table.get("state") == f"TABLE_STATE_{state}":
                return set(kinds) - {"heartbeat"}, table


async def test_the_calls_and_statements_of_one_match(site):
    async with users(site, 4, guests=True) as people, listening(site, people, ownTables=True) as sockets:
        with logging_work(person.id for person in people) as log:
            table = await people[0].open_table(SHORT)
            log.ids.add(table.id)
            for seat, person in enumerate(people[1:], 1):
                await person.take_seat(table.id, seat)
            for seat, socket in enumerate(sockets):
                kinds, started = await frames_until(socket, "PLAYING")
                assert (kinds, started["yourSeat"]) == ({"tableChanged"}, seat)
                view = await ask(socket, {"join": {"ticket": started["ticket"]}}, "view")
            for socket in sockets[::2]:
                resign = {"id": "resign", "version": view["version"], "resign": True}
                await ask(socket, {"command": resign}, "answer")
            for socket in sockets:
                kinds, _ = await frames_until(socket, "FINISHED")
                assert "inboxChanged" not in kinds
            await eventually(lambda: log.calls["ConfirmResult"] == 2)
    # Each gateway may have to look for the table's owner.
    assert log.calls.pop("Locate", 0) <= 2
    assert log.calls == {"OpenTable": 1, "TakeSeat": 3, "CreateTable": 1, "ConfirmResult": 2}
    # The result's, in the lobby and in the archive.
    assert log.transactions == 2
    # A read and a write for each player, 4 for the start, and 7 for the result, which a batch would share.
    assert len(log.statements) == 19


async def test_an_inbox_is_hinted_for_its_players_own_seat_and_match_but_not_for_others_seats(site):
    async with users(site, 4, guests=True) as people, listening(site, people[:1]) as [hosts]:
        table = await people[0].open_table()
        await next_with(hosts, "inboxChanged")
        await ask(hosts, {"follow": {"tableId": table.id}}, "tableChanged")
        await people[1].take_seat(table.id, 1)
        await people[2].take_seat(table.id, 2)
        kinds, seated = set(), 0
        while seated < 3:
            more, shown = await frames_until(hosts, "GATHERING")
            kinds, seated = kinds | more, sum("player" in place for place in shown["places"])
        assert kinds == {"tableChanged"}
        await people[3].take_seat(table.id, 3)
        await next_with(hosts, "inboxChanged")


async def test_the_first_remark_is_announced_with_the_table(site):
    async with users(site, 1, guests=True) as [host], listening(site, [host], ownTables=True) as [socket]:
        table = await host.open_table()
        assert not (await frames_until(socket, "GATHERING"))[1]["hasTalk"]
        await host.call(SayRequest(table_id=table.id, text="Сәлем"))
        assert (await frames_until(socket, "GATHERING"))[1]["hasTalk"]
        assert (await host.table(table.id)).has_talk
