"""Calls for an invitation, a partner, a club and a turn."""

import pytest

from kozel.v1 import call_pb2
from kozel.v1.account_pb2 import DeleteAccountRequest
from kozel.v1.club_pb2 import CallClubRequest
from kozel.v1.lobby_pb2 import LeaveSeatRequest, OpenTableRequest
from kozel.v1.queue_pb2 import LeaveQueueRequest
from tests.calls.push_service import all_sent
from tests.community.club_driver import Club
from tests.community.users import PASSWORD, go_offline, pair_up, sit_down, sql, users
from tests.json_frames import ask, json_socket


def hold_back(site, phone):
    """Keeps the phone's calls in the outbox, as a provider that asks for a pause does."""
    statement = "UPDATE lobby.call_addresses SET free_at = now() + interval '1 hour' WHERE id = :id"
    sql(site, statement, id=phone.address_id)


def unsent(site, phone):
    return len(sql(site, "SELECT 1 FROM lobby.calls WHERE address_id = :id", id=phone.address_id))


async def open_table(person, **options):
    return (await person.call(OpenTableRequest(**options))).table


async def test_an_invitation_calls_once_however_often_it_is_sent(site, push_service):
    async with users(site, 4) as [me, sender, muted, blocked]:
        phone = await push_service.subscribe(me, "ru")
        first = await sender.invite("FRIEND", name=me.name)
        call = await phone.next_call()
        assert (call.title, call.path) == (f"{sender.name} предлагает дружить", f"/i/{first.id}")
        await sender.answer(first, accept=False)
        await me.answer(await sender.invite("FRIEND", name=me.name))

        for other, regard in ((muted, "MUTED"), (blocked, "BLOCKED")):
            await me.regard(other, regard)
            await other.invite("PAIR", name=me.name)

        tables = [await sender.open_table() for _ in range(2)]
        for table in tables:
            await sender.invite("TABLE", player_id=me.id, table_id=table.id)
        await all_sent(site)
        assert [(call.kind, call.path) for call in phone.calls[1:]] == [
            (call_pb2.CALL_KIND_INVITATION, f"/t/{tables[0].id}")
        ]


@pytest.mark.parametrize("ending", ["declined", "host leaves", "host deleted", "sits down", "filled"])
async def test_a_call_to_a_table_is_withdrawn_when_it_is_no_longer_true(site, push_service, ending):
    async with users(site, 3) as [me, host, other]:
        await me.answer(await host.invite("FRIEND", name=me.name))
        hold_back(site, phone := await push_service.subscribe(me))
        table = await host.open_table(rules={"players": 2 if ending == "filled" else 3})
        invitation = await host.invite("TABLE", player_id=me.id, table_id=table.id)
        assert unsent(site, phone) == 1
        await {
            "declined": lambda: me.answer(invitation, accept=False),
            "host leaves": lambda: host.call(LeaveSeatRequest(table_id=table.id)),
            "host deleted": lambda: host.call(DeleteAccountRequest(password=PASSWORD)),
            "sits down": lambda: me.take_seat(table.id, 1),
            "filled": lambda: other.take_seat(table.id, 1),
        }[ending]()
        assert unsent(site, phone) == 0


async def test_a_partner_is_called_to_a_kept_seat_and_not_again_soon(site, push_service):
    async with users(site, 2) as [me, partner]:
        pair, phone = await pair_up(partner, me), await push_service.subscribe(me)
        table = await open_table(partner, pair_id=pair.id)
        call = await phone.next_call()
        assert (call.kind, call.path) == (call_pb2.CALL_KIND_PARTNER, f"/t/{table.id}")
        assert call.body == f"{partner.name} is keeping a seat for you."
        await open_table(partner, pair_id=pair.id)
        await all_sent(site)
        assert len(phone.calls) == 1


async def test_a_partner_who_is_offline_is_called_while_the_pair_is_in_the_queue(site, push_service):
    async with users(site, 2) as [me, partner]:
        pair = await pair_up(partner, me)
        hold_back(site, phone := await push_service.subscribe(me))
        go_offline(site, me)
        await partner.queue(pair_id=pair.id)
        assert unsent(site, phone) == 1
        await partner.call(LeaveQueueRequest())
        assert unsent(site, phone) == 0


async def test_a_club_calls_its_members_who_are_not_at_the_table(site, push_service):
    async with users(site, 5) as [caller, *others]:
        seated, member, deaf, _ = others
        club = await Club.found(caller, members=others)
        phones = [await push_service.subscribe(person) for person in others]
        hold_back(site, phones[-1])
        await deaf.regard(caller, "MUTED")
        table = await open_table(caller, club_id=club.id, rules={"players": 3})
        await seated.take_seat(table.id, 1)
        await caller.call(CallClubRequest(table_id=table.id))
        call = await phones[1].next_call()
        assert (call.title, call.path) == (f"“{club.name}”: a table needs players", f"/t/{table.id}")
        await caller.call(CallClubRequest(table_id=table.id))
        assert unsent(site, phones[-1]) == 1
        await member.take_seat(table.id, 2)
        assert unsent(site, phones[-1]) == 0
        await all_sent(site)
        assert [len(phone.calls) for phone in phones] == [0, 1, 0, 0]


async def test_a_hidden_page_is_called_to_its_turn(site, push_service):
    async with (
        users(site, 2, guests=True) as people,
        json_socket(site.url, people[0].token) as hidden_before,
        json_socket(site.url, people[1].token) as hidden_after,
    ):
        phones = [await push_service.subscribe(person, "kk") for person in people]
        table = await sit_down(people, rules={"players": 2})
        tickets = [(await person.table(table.id)).ticket for person in people]
        await ask(hidden_before, {"join": {"ticket": tickets[0], "hidden": True}}, "view")
        await ask(hidden_after, {"join": {"ticket": tickets[1]}}, "view")
        await ask(hidden_after, {"command": {"id": "hide", "hidden": True}}, "answer")
        for socket in (hidden_before, hidden_after):
            await ask(socket, {"command": {"id": "shuffle", "entropy": "AA=="}}, "answer")
        view = await ask(hidden_before, {"join": {"ticket": tickets[0], "hidden": True}}, "view")
        call = await phones[view["status"]["turn"]].next_call()
        assert (call.title, call.path) == ("Сіздің кезегіңіз", f"/t/{table.id}")
        assert 0 < call.ttl <= 90
        assert sum(len(phone.calls) for phone in phones) == 1
