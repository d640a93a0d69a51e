import asyncio
import json
import signal

import httpx
import pytest

from kozel.v1 import account_pb2 as pb
from kozel.v1 import archive_pb2, people_pb2, rating_pb2, talk_pb2
from kozel_client import Client, RefusedError
from tests.community.folk import PASSWORD, folk, fresh_name, pair_up, resign, sit_down, sql
from tests.system.playing import eventually, json_socket, next_with, refusal


async def is_signed_out(person):
    async def nobody():
        return await person.me() is None

    return await eventually(nobody)


async def test_a_guest_becomes_an_account_and_has_the_same_history_on_another_phone(site):
    async with folk(site, 4, guests=True) as people, Client(site.url) as phone:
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
    async with folk(site, 4, guests=True) as people:
        for person, name in zip(people, ["Әлия", "Нұрлан", "Айдар"], strict=False):
            await person.register(name, PASSWORD)
            assert (await person.me()).name == name
        for twin in ("Aйдар", "айдаp", "Ай дар", "Moderator 1"):
            assert await refusal(people[3].register(twin, PASSWORD)) == "name_taken"
        assert (await people[3].sign_in_as_guest("Айдар")).guest


async def test_of_those_who_ask_for_one_name_at_once_one_gets_it(site):
    name = fresh_name()
    async with folk(site, 6, guests=True) as people:
        outcomes = await asyncio.gather(
            *(one.register(name, PASSWORD) for one in people), return_exceptions=True
        )
    assert sorted(getattr(outcome, "name", "code") for outcome in outcomes) == ["code"] + ["name_taken"] * 5


async def test_registering_again_after_a_lost_answer_gives_a_code_that_works(site):
    async with folk(site, 1) as [person]:
        assert await refusal(person.register(person.name, "another password")) == "wrong_password"
        assert await refusal(person.register(fresh_name(), PASSWORD)) == "forbidden"
        code = await person.register(person.name, PASSWORD)
        await person.call(
            pb.RecoverRequest(name=person.name, recovery_code=code, new_password="a new password")
        )


async def test_the_recovery_code_works_once_and_ends_the_lost_phones_session(site):
    async with (
        folk(site, 1) as [lost],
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
    async with folk(site, 1) as [person], Client(site.url) as second:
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
    async with folk(site, 1) as [owner], Client(site.url) as other:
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


async def test_a_browser_gets_a_cookie_and_never_the_token(site):
    async with folk(site, 1) as [person], httpx.AsyncClient(headers={"Origin": site.url}) as browser:
        url = f"{site.url}/api/kozel.v1.AccountService"
        signed_in = await browser.post(f"{url}/SignIn", json={"name": person.name, "password": PASSWORD})
        assert signed_in.json()["token"] == ""
        assert (await browser.post(f"{url}/GetMe", json={})).json()["player"]["id"] == person.id


async def test_an_export_has_what_is_kept_and_no_secret(site):
    async with folk(site, 4) as people:
        me = people[0]
        await pair_up(me, people[2], "Қос тұз")
        table = await sit_down(people, rated=True)
        await resign(table.id, people[1::2])
        await me.call(talk_pb2.SayRequest(table_id=table.id, text="Рахмет!"))
        file = (await me.call(pb.ExportMyDataRequest())).file.decode()
    data = json.loads(file)
    assert (data["format"], data["player"]["name"]) == ("kozel-export/1", me.name)
    assert [match["matchId"] for match in data["matches"]] == [table.id]
    assert (data["pairs"][0]["name"], data["remarks"][0]["text"], data["profile"]["wins"]) == (
        "Қос тұз",
        "Рахмет!",
        1,
    )
    [secrets] = sql(site, "SELECT password_hash, recovery_hash FROM lobby.players WHERE id = :id", id=me.id)
    logs = "".join(site.log(child) for child in site.children)
    assert [secret for secret in (*secrets, PASSWORD, me.code, me.token) if secret in file + logs] == []


async def test_a_deleted_account_leaves_the_others_matches_whole_and_its_name_nowhere(site):
    async with folk(site, 4) as people:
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
    for [stored] in sql(site, "SELECT tablename FROM pg_tables WHERE schemaname = 'lobby'"):
        everything = str(sql(site, f"SELECT * FROM lobby.{stored}"))
        assert (stored, gone.name in everything, pair.name in everything) == (stored, False, False)


async def test_a_guest_who_has_not_come_for_a_year_is_forgotten_and_an_account_is_not(site):
    async with folk(site, 2, guests=True) as [idle, active], folk(site, 1) as [account]:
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
        # A lobby tidies when it starts.
        site.send_signal("lobby-0", signal.SIGKILL)
        await eventually(
            lambda: sql(site, "SELECT 1 FROM lobby.players WHERE id = :id AND name = ''", id=idle.id)
        )
        assert await is_signed_out(idle)
        await asyncio.to_thread(site.wait_ready, "lobby-0")
        assert [(await one.me()).id for one in (active, account)] == [active.id, account.id]
