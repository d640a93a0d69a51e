"""A table's origin, as this release stores it and as an older one implies it."""

import asyncio

from sqlalchemy import select

from kozel.v1.lobby_pb2 import OpenTableRequest
from kozel_lobby.tables.store import ORIGIN
from tests.community.club_driver import Club
from tests.community.users import resign, sql, users

READ = str(select(ORIGIN).compile(compile_kwargs={"literal_binds": True})) + " WHERE id = :id"


def stored_and_implied(site, table_id):
    [[stored]] = sql(site, "SELECT origin FROM lobby.tables WHERE id = :id", id=table_id)
    sql(site, "UPDATE lobby.tables SET origin = NULL WHERE id = :id", id=table_id)
    [[implied]] = sql(site, READ, id=table_id)
    return {stored, implied}


async def test_a_table_that_a_player_opens_is_for_a_link_the_hall_or_a_club(site):
    async with users(site, 1) as [host]:
        club = await Club.found(host)
        for origin, options in {"link": {}, "hall": {"public": True}, "club": {"club_id": club.id}}.items():
            table = (await host.call(OpenTableRequest(**options))).table
            assert stored_and_implied(site, table.id) == {origin}
        # A club's tournament has both ids.
        sql(site, "UPDATE lobby.tables SET tournament_id = 'any' WHERE id = :id", id=table.id)
        assert sql(site, READ, id=table.id) == [("tournament",)]


async def test_a_quick_match_is_from_the_queue_and_one_more_after_it_is_in_the_hall(site):
    async with users(site, 4, guests=True) as people:
        for person in people:
            await person.queue()
        [table_id] = set(await asyncio.gather(*(person.confirm() for person in people)))
        assert stored_and_implied(site, table_id) == {"queue"}
        seats = [place.player.id for place in (await people[0].table(table_id)).places]
        await resign(table_id, [person for person in people if person.id in seats[::2]])
        assert stored_and_implied(site, (await people[0].play_again(table_id)).id) == {"hall"}
