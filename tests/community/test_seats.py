"""Freeing a seat, and following an evening from table to table."""

import asyncio

import pytest

from kozel.v1 import lobby_pb2 as pb
from kozel.v1.table_pb2 import ENDING_ABANDONED
from kozel_engine import Rules
from tests.community.users import (
    go_offline,
    long_after_any_outage,
    places,
    resign,
    seated,
    sit_down,
    sql,
    sql_transaction,
    users,
)
from tests.refusals import reason, refusal
from tests.waiting import eventually


def free(person, table, other):
    return person.call(pb.FreeSeatRequest(table_id=table.id, player_id=other.id))


async def test_the_host_frees_a_duplicate_seat_and_passes_the_table_on_by_standing_up(site):
    async with users(site, 4, guests=True) as [host, friend, duplicate, newcomer]:
        table = await sit_down([host, friend, duplicate], public=True)
        assert await reason(free(friend, table, duplicate)) == "host_only"
        for _ in range(2):
            await free(host, table, duplicate)
        assert await places(host, table) == [host.id, friend.id, "", ""]
        assert await duplicate.my_tables() == []
        await host.leave_seat(table.id)
        assert (await newcomer.take_seat(table.id, 0)).host_id == friend.id
        assert await reason(free(host, table, friend)) == "not_seated_here"
        for person in (friend, newcomer):
            await person.leave_seat(table.id)


async def test_friends_see_who_is_away_from_their_table_and_free_that_seat_even_if_it_is_the_hosts(site):
    async with users(site, 3, guests=True) as [host, friend, outsider]:
        table = await sit_down([host, friend])
        await host.inbox()
        assert await reason(free(friend, table, host)) == "host_only"
        go_offline(site, host)
        long_after_any_outage(site)

        async def away(to):
            return [seat for seat, place in enumerate((await to.table(table.id)).places) if place.away]

        assert await eventually(lambda: away(friend)) == [0]
        assert await away(outsider) == []
        await free(friend, table, host)
        assert await places(friend, table) == ["", friend.id, "", ""]


async def test_a_seat_kept_by_one_more_is_freed_and_the_first_link_leads_to_the_latest_table(site):
    async with users(site, 3, guests=True) as [host, tired, fresh]:
        first = await sit_down([host, tired], rules=Rules(players=2))
        await resign(first.id, [tired])
        second = await tired.play_again(first.id)
        assert second.host_id == host.id
        await host.play_again(first.id)
        assert await refusal(free(host, second, tired)) == "already_started"
        await resign(second.id, [tired])
        third = await host.play_again(second.id)
        assert (await fresh.table(first.id)).latest_table_id == third.id
        assert await reason(fresh.take_seat(third.id, 1)) == "seat_kept"
        await free(host, third, tired)
        assert list((await tired.inbox()).invitations) == []
        assert (await tired.play_again(first.id)).id == third.id


async def test_a_seat_is_marked_as_given_up_once_its_player_begins_another_match(site):
    async with users(site, 2, guests=True) as [leaver, other]:
        table = await sit_down([leaver, other], rules=Rules(players=2))
        async with seated(table.id, [leaver]) as [seat]:
            await seat.leave()
        assert not (await leaver.table(table.id)).places[0].given_up
        await leaver.open_table(practice=True)
        marks = [[place.given_up for place in one.places[:2]] for one in await leaver.my_tables()]
        assert marks == [[False, False], [True, False]]


@pytest.mark.parametrize(
    ("change", "refused_as"),
    [
        ("UPDATE lobby.players SET banned_until = now() + interval '1 hour' WHERE id = :player", "banned"),
        ("UPDATE lobby.players SET name = '' WHERE id = :player", "not_signed_in"),
        ("UPDATE lobby.tables SET state = 3 WHERE id = :table", "already_started"),
        ("DELETE FROM lobby.tables WHERE id = :table", "not_found"),
    ],
)
async def test_a_change_between_reading_a_seat_and_taking_it_is_not_overwritten(site, change, refused_as):
    async with users(site, 2, guests=True) as (host, friend):
        table = await host.open_table()
        with sql_transaction(site, change, player=friend.id, table=table.id):
            sitting = asyncio.create_task(friend.take_seat(table.id, 1))
            await eventually(lambda: sql(site, "SELECT 1 FROM pg_locks WHERE NOT granted"))
        assert await refusal(sitting) == refused_as
        assert sql(site, "SELECT 1 FROM lobby.places WHERE player_id = :id", id=friend.id) == []


async def test_tables_opened_at_once_do_not_pass_the_limit_together(site):
    async with users(site, 1, guests=True) as [host]:
        with sql_transaction(site, "SELECT FROM lobby.players WHERE id = :id FOR UPDATE", id=host.id):
            opening = asyncio.gather(*(host.open_table() for _ in range(7)), return_exceptions=True)
            await eventually(lambda: len(sql(site, "SELECT 1 FROM pg_locks WHERE NOT granted")) >= 7)
        outcomes = [getattr(outcome, "name", "opened") for outcome in await opening]
        assert sorted(outcomes) == ["opened"] * 5 + ["too_many_tables"] * 2


async def test_somebody_who_is_practising_opens_a_table_and_the_practice_ends_when_it_fills(site):
    async with users(site, 2, guests=True) as (host, friend):
        practice = await host.open_table(practice=True)
        table = await sit_down([host, friend], rules=Rules(players=2))
        assert table.state == pb.TABLE_STATE_PLAYING
        assert (await host.replay(practice.id, wait=True)).outcome.ending == ENDING_ABANDONED
        assert await refusal(host.open_table()) == "already_seated"
        await resign(table.id, [host])
