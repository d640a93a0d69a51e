"""What a transaction no longer holds together is made good after a failure."""

from contextlib import contextmanager

import pytest

from kozel.v1 import account_pb2, lobby_pb2, people_pb2, talk_pb2
from kozel_api.refusal import unavailable
from kozel_engine import Rules
from kozel_lobby.chat.rpc import PHRASES
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.tables.matches import Matches
from kozel_lobby.tables.table_service import TableService
from tests.community.users import PASSWORD, ban, pair_up, seated, sit_down, sql, users
from tests.refusals import reason
from tests.waiting import eventually

TWO = Rules(players=2)


@contextmanager
def failing(cls, method):
    async def fail(*_arguments):
        raise unavailable("a service")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cls, method, fail)
        yield


def before_create_match(monkeypatch, work):
    create_match = TableService.create_match

    async def patched(self, setup):
        work(setup.table_id)
        return await create_match(self, setup)

    monkeypatch.setattr(TableService, "create_match", patched)


def hidden(site, subject):
    return {
        why for [why] in sql(site, "SELECT reason FROM rating.hidden WHERE subject_id = :id", id=subject.id)
    }


async def test_the_table_is_not_locked_while_its_match_is_created(site, monkeypatch):
    locked = []
    lock = "SELECT id FROM lobby.tables WHERE id = :id FOR UPDATE SKIP LOCKED"
    before_create_match(monkeypatch, lambda table_id: locked.extend(sql(site, lock, id=table_id)))
    async with users(site, 2, guests=True) as people:
        table = await sit_down(people, rules=TWO)
    assert table.state == lobby_pb2.TABLE_STATE_PLAYING
    assert locked.count((table.id,)) == 1


async def test_a_start_that_was_never_recorded_is_recorded_when_its_lease_runs_out(site):
    async with users(site, 2, guests=True) as people:
        with failing(Matches, "_record_start"):
            table = await sit_down(people, rules=TWO)
        assert table.state == lobby_pb2.TABLE_STATE_STARTING
        sql(site, "UPDATE lobby.tables SET start_lease = now() WHERE id = :id", id=table.id)

        async def has_ticket():
            return (await people[0].table(table.id)).ticket

        await eventually(has_ticket)


async def test_a_running_match_wins_over_an_older_replica_that_stood_a_player_up(site, monkeypatch):
    def stand_up(table_id):
        sql(site, "DELETE FROM lobby.places WHERE table_id = :id AND seat = 0", id=table_id)
        gathering = lobby_pb2.TABLE_STATE_GATHERING
        sql(site, "UPDATE lobby.tables SET state = :state WHERE id = :id", state=gathering, id=table_id)

    before_create_match(monkeypatch, stand_up)
    async with users(site, 2, guests=True) as people:
        table = await sit_down(people, rules=TWO)
        async with seated(table.id, people[:1]) as [seat]:
            assert seat.view.seats[0].player.id == people[0].id


async def test_the_rating_service_hears_of_a_parting_a_ban_and_a_deletion_once_it_is_back(site):
    async with users(site, 3) as [stays, banned, deleted]:
        parted, erased = await pair_up(stays, banned), await pair_up(stays, deleted)
        with failing(RatingClient, "hide"):
            await stays.call(people_pb2.LeavePairRequest(pair_id=parted.id))
            await ban(site, banned)
            await deleted.call(account_pb2.DeleteAccountRequest(password=PASSWORD))
            assert not any(hidden(site, subject) for subject in (parted, erased, banned, deleted))
        expected = [{"parted", f"ban/{banned.id}"}, {"deleted"}, {f"ban/{banned.id}"}, {"deleted"}, set()]
        await eventually(
            lambda: [hidden(site, one) for one in (parted, erased, banned, deleted, stays)] == expected
        )


async def test_a_pair_that_forms_again_before_its_parting_is_passed_on_is_not_hidden(site):
    async with users(site, 2) as [one, other]:
        pair = await pair_up(one, other)
        with failing(RatingClient, "hide"):
            await one.call(people_pb2.LeavePairRequest(pair_id=pair.id))
        await pair_up(one, other)
        await eventually(
            lambda: not sql(site, "SELECT FROM lobby.departures WHERE :id = ANY(ids)", id=pair.id)
        )
        assert hidden(site, pair) == set()


async def test_a_repeated_or_refused_request_uses_up_no_rate_limit(site):
    def say(table, request_id):
        return speaker.call(talk_pb2.SayRequest(table_id=table.id, phrase=1, request_id=request_id))

    async with users(site, 2, guests=True) as [speaker, other]:
        own, anothers = await speaker.open_table(), await other.open_table()
        for number in range(PHRASES.most):
            assert await reason(say(anothers, "")) == "talk_not_seated"
            await say(own, str(number))
            await say(own, str(number))
        assert await reason(say(own, "one too many")) == "too_much_talk"
        await say(own, "0")
