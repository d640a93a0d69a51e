import asyncio

import httpx
import pytest
from redis import Redis

from kozel.v1 import account_pb2 as pb
from kozel.v1 import archive_pb2, people_pb2, rating_pb2, talk_pb2
from kozel_client import Client, RefusedError
from kozel_runtime.contracts.credentials import session_of
from tests.community.stored_data import tables_with
from tests.community.users import PASSWORD, fresh_name, pair_up, resign, sit_down, sql, users
from tests.json_frames import ask, json_socket, next_with
from tests.refusals import refusal
from tests.waiting import eventually


async def is_signed_out(person):
    async def nobody():
        return await person.me() is None

    return await eventually(nobody)


async def test_a_guest_becomes_an_account_and_has_the_same_history_on_another_phone(site):
    async with users(site, 4, guests=True) as people, Client(site.url) as phone:
        table = await sit_down(people)
        await resign(table.id, people[0::2])
        assert (await people[0].me()).guest
        name = fresh_name("Нұрлан")
        await people[0].register(name, PASSWORD)
        player = await phone.sign_in(name.upper(), PASSWORD)
        [match] = [match async for match in phone.history()]
    assert (player.id, player.name, player.guest) == (people[0].id, name, False)
    assert (match.match_id, match.seats[0].player.name) == (table.id, name)


async def test_scenario_14_kazakh_names_register_and_a_latin_letter_cannot_impersonate(site):
    async with users(site, 4, guests=True) as people:
        for person, name in zip(people, ["Әлия", "Нұрлан", "Айдар"], strict=False):
            await person.register(name, PASSWORD)
            assert (await person.me()).name == name
        for twin in ("Aйдар", "айдаp", "Ай дар", "Moderator 1"):
            assert await refusal(people[3].register(twin, PASSWORD)) == "name_taken"
        assert (await people[3].sign_in_as_guest("Айдар")).guest


async def test_of_those_who_ask_for_one_name_at_once_one_gets_it(site):
    name = fresh_name()
    async with users(site, 6, guests=True) as people:
        outcomes = await asyncio.gather(
            *(one.register(name, PASSWORD) for one in people), return_exceptions=True
        )
    assert sorted(getattr(outcome, "name", "code") for outcome in outcomes) == ["code"] + ["name_taken"] * 5


async def test_registering_again_after_a_lost_answer_gives_a_code_that_works(site):
    async with users(site, 1) as [person]:
        assert await refusal(person.register(person.name, "another password")) == "wrong_password"
        assert await refusal(person.register(fresh_name(), PASSWORD)) == "forbidden"
        code = await person.register(person.name, PASSWORD)
        await person.call(
            pb.RecoverRequest(name=person.name, recovery_code=code, new_password="a new password")
        )


async def test_the_recovery_code_works_once_and_ends_the_lost_phones_session(site):
    async with (
        users(site, 1) as [lost],
        Client(site.url) as phone,
        json_socket(site.url, lost.token) as socket,
    ):
        request = pb.RecoverRequest(name=lost.name, recovery_code="2222", new_password="a new password")
        assert await refusal(phone.call(request)) == "wrong_password"
        request.recovery_code = lost.code.lower().replace("-", " ")
        recovered = await phone.call(request)
        assert recovered.player.id == lost.id
        assert lost.code != recovered.recovery_code != (await phone.call(request)).recovery_code
        request.new_password = "a thief's password"
        assert await refusal(phone.call(request)) == "wrong_password"
        assert (await next_with(socket, "error"))["code"] == "ERROR_CODE_NOT_SIGNED_IN"
        assert await is_signed_out(lost)
        assert await refusal(phone.sign_in(lost.name, PASSWORD)) == "wrong_password"
        await phone.sign_in(lost.name, "a new password")


async def test_a_new_password_ends_the_other_sessions_and_signing_out_everywhere_ends_all(site):
    async with users(site, 1) as [person], Client(site.url) as second:
        await second.sign_in(person.name, PASSWORD)
        change = pb.ChangePasswordRequest(password="not it", new_password="a new password")
        assert await refusal(person.call(change)) == "wrong_password"
        change.password = PASSWORD
        for _ in range(2):
            await person.call(change)
        assert await is_signed_out(second)
        assert (await person.me()).id == person.id
        await second.sign_in(person.name, "a new password")
        await second.sign_out(everywhere=True)
        assert await is_signed_out(person)


async def test_guessing_is_cut_short_and_does_not_keep_the_owner_out(site):
    async with users(site, 1) as [owner], Client(site.url) as other:
        assert await refusal(other.sign_in("nobody\0at all", PASSWORD)) == "wrong_password"
        assert [await refusal(other.sign_in(owner.name, f"guess {n}")) for n in range(10)] == [
            "wrong_password"
        ] * 10
        with pytest.raises(RefusedError, match="rate_limited") as raised:
            await other.sign_in(owner.name, PASSWORD)
        assert 0 < raised.value.error.wait_seconds <= 900
        await owner.call(
            pb.RecoverRequest(name=owner.name, recovery_code=owner.code, new_password="a new password")
        )
        await other.sign_in(owner.name, "a new password")


async def test_a_strangers_guesses_are_bounded_and_leave_the_owner_their_own_tries(site):
    async with users(site, 1) as [owner], httpx.AsyncClient(base_url=site.url) as web:

        async def sign_in(address, password):
            answer = await web.post(
                "/api/kozel.v1.AccountService/SignIn",
                json={"name": owner.name, "password": password},
                headers={"X-Forwarded-For": f"203.0.113.{address}"},
            )
            return answer.status_code

        assert [await sign_in(1, f"guess {n}") for n in range(11)] == [403] * 10 + [429]
        assert await sign_in(2, PASSWORD) == 200
        await owner.call(pb.RenewRecoveryCodeRequest(password=PASSWORD))

        with Redis.from_url(site.redis_url) as redis:
            # As if 89 more had come from other addresses.
            assert redis.incrby(f"kozel:lobby:spent:wrong_passwords_from_new_addresses:{owner.id}", 89) == 99
        assert [await sign_in(address, "a guess") for address in (3, 4)] == [403, 429]
        assert await sign_in(2, PASSWORD) == 200


async def test_the_present_password_as_the_new_one_does_not_excuse_a_wrong_code_or_password(site):
    async with users(site, 1) as [person]:
        for password in (PASSWORD, "a new password"):
            recover = pb.RecoverRequest(name=person.name, recovery_code="2222", new_password=password)
            change = pb.ChangePasswordRequest(password="not it", new_password=password)
            assert [await refusal(person.call(one)) for one in (recover, change)] == ["wrong_password"] * 2
            last_change = pb.ChangePasswordRequest(password=PASSWORD, new_password="a new password")
            await person.call(last_change)
        await person.call(last_change)
        age = "UPDATE lobby.replaced_secrets SET created_at = now() - interval '11 min' WHERE player_id = :id"
        sql(site, age, id=person.id)
        assert await refusal(person.call(last_change)) == "wrong_password"


async def test_signing_up_makes_an_account_once_or_nothing_at_all(site):
    async with Client(site.url) as phone:
        request = pb.SignUpRequest(name=fresh_name(), password=PASSWORD, request_id="once")
        first, second = [await phone.call(request) for _ in range(2)]
        assert (first.player, first.player.guest) == (second.player, False)
        request.request_id = "another"
        assert await refusal(phone.call(request)) == "name_taken"
        assert sql(site, "SELECT id FROM lobby.players WHERE name = :name", name=request.name) == [
            (first.player.id,)
        ]
        await phone.call(
            pb.RecoverRequest(name=request.name, recovery_code=second.recovery_code, new_password=PASSWORD)
        )


async def test_the_session_that_makes_room_is_the_longest_unused_and_not_the_oldest(site):
    async with users(site, 1) as [person], Client(site.url) as phone:
        age = "UPDATE lobby.sessions SET created_at = now() - interval '1 year' WHERE player_id = :id"
        sql(site, age, id=person.id)
        others = """INSERT INTO lobby.sessions (id, player_id, created_at)
                    SELECT :id || n, :id, now() - n * interval '1 day' FROM generate_series(1, 19) n"""
        sql(site, others, id=person.id)
        async with json_socket(site.url, person.token) as socket:
            await ask(socket, {"listen": {"inbox": True}}, "inboxChanged")
        await phone.sign_in(person.name, PASSWORD)
        left = {
            id_ for [id_] in sql(site, "SELECT id FROM lobby.sessions WHERE player_id = :id", id=person.id)
        }
    assert (len(left), session_of(person.token) in left, f"{person.id}19" in left) == (20, True, False)


async def test_a_browser_gets_a_cookie_and_never_the_token(site):
    async with users(site, 1) as [person], httpx.AsyncClient(headers={"Origin": site.url}) as browser:
        url = f"{site.url}/api/kozel.v1.AccountService"
        signed_in = await browser.post(f"{url}/SignIn", json={"name": person.name, "password": PASSWORD})
        assert signed_in.json()["token"] == ""
        assert (await browser.post(f"{url}/GetMe", json={})).json()["player"]["id"] == person.id


async def test_a_deleted_account_leaves_the_others_matches_whole_and_its_name_nowhere(site):
    async with users(site, 4) as people:
        gone, other, partner, _ = people
        pair = await pair_up(gone, partner, fresh_name("Pair"))
        table = await sit_down(people, rated=True)
        assert await refusal(gone.call(pb.DeleteAccountRequest(password=PASSWORD))) == "already_seated"
        await resign(table.id, people[1::2])
        await gone.call(talk_pb2.SayRequest(table_id=table.id, text=f"I am {gone.name}"))
        waiting = await gone.open_table(pair_id=pair.id)
        await gone.queue(pair_id=pair.id)

        async def leaders():
            boards = [
                await other.call(rating_pb2.GetLeaderboardRequest(pairs=pairs)) for pairs in (False, True)
            ]
            return {leader.player.id or leader.pair.id for board in boards for leader in board.leaders}

        assert {gone.id, pair.id} <= await leaders()
        assert await refusal(gone.call(pb.DeleteAccountRequest(password="not it"))) == "wrong_password"
        await gone.call(pb.DeleteAccountRequest(password=PASSWORD))

        view = (await other.call(archive_pb2.GetMatchRequest(match_id=table.id))).view
        assert [seat.player.name for seat in view.seats] == ["", *(one.name for one in people[1:])]
        assert gone.name not in (await other.download(table.id)).decode()
        assert {gone.id, pair.id}.isdisjoint(await leaders())
        inbox, theirs = await partner.inbox(), await partner.people()
        assert (
            inbox.HasField("queue"),
            list(inbox.invitations),
            list(theirs.pairs),
            list(theirs.people),
        ) == (False, [], [], [])
        assert await refusal(other.table(waiting.id)) == "not_found"
        assert await refusal(other.call(people_pb2.GetPlayerRequest(player_id=gone.id))) == "not_found"
        assert await refusal(other.sign_in(gone.name, PASSWORD)) == "wrong_password"
    assert tables_with(site, gone.name) | tables_with(site, pair.name) == set()


async def test_a_guest_who_has_not_come_for_a_year_is_forgotten_and_an_account_is_not(site):
    async with users(site, 3, guests=True) as [idle, active, late], users(site, 1) as [account]:
        # A visit is noted once a day, so this one may have come within the year.
        noted = "UPDATE lobby.players SET seen_at = now() - interval '365.5 days' WHERE id = :id"
        sql(site, noted, id=late.id)
        sql(
            site,
            "UPDATE lobby.players SET seen_at = now() - interval '366 days' WHERE id = ANY(:ids)",
            ids=[idle.id, active.id, account.id],
        )
        async with json_socket(site.url, active.token):
            await eventually(
                lambda: sql(
                    site,
                    "SELECT 1 FROM lobby.players WHERE id = :id AND seen_at > now() - interval '1 day'",
                    id=active.id,
                )
            )
        await site.run_lobby_jobs()
        assert sql(site, "SELECT name FROM lobby.players WHERE id = :id", id=idle.id) == [("",)]
        assert await is_signed_out(idle)
        assert [(await one.me()).id for one in (active, late, account)] == [active.id, late.id, account.id]
