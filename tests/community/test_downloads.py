"""The export and the recovery note, and the links by which a browser downloads them."""

import json

import httpx
import pytest

from kozel.v1 import account_pb2 as pb
from kozel.v1 import talk_pb2
from kozel.v1.progress_pb2 import ShowProgressRequest
from kozel_runtime.contracts.credentials import session_of
from tests.community.users import PASSWORD, pair_up, resign, sit_down, sql, users
from tests.refusals import refusal


@pytest.fixture(scope="module")
def site(replicated_stack):
    """These tests read the services' logs."""
    return replicated_stack


async def fetch(site, path, method="GET", **headers):
    """Fetches a link with no session, as a phone's downloader does."""
    async with httpx.AsyncClient(timeout=60) as web:
        return await web.request(method, site.url + path, headers=headers)


async def test_an_export_has_what_is_kept_and_no_secret(site):
    async with users(site, 4) as people:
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
    seats = data["matches"][0]["seats"]
    assert [seat["player"]["name"] for seat in seats] == [one.name for one in people]
    assert seats[0]["pair"]["name"] == "Қос тұз"
    assert {rival["player"]["name"] for rival in data["profile"]["rivals"]} == {
        one.name for one in people[1::2]
    }
    [secrets] = sql(site, "SELECT password_hash, recovery_hash FROM lobby.players WHERE id = :id", id=me.id)
    logs = "".join(site.log(child) for child in site.children)
    assert [secret for secret in (*secrets, PASSWORD, me.code, me.token) if secret in file + logs] == []


async def test_a_recovery_notes_link_has_no_code_in_it_and_soon_stops_working(site):
    async with users(site, 1) as [me]:
        note = {"recovery_code": me.code, "text": f"Код: {me.code}"}
        path, other = [(await me.call(pb.PrepareDownloadRequest(recovery_note=note))).path for _ in range(2)]
        for _ in range(2):
            answer = await fetch(site, path)
            assert answer.content.decode("utf-8-sig") == note["text"]
            assert answer.headers["content-disposition"].startswith("attachment")
        head = await fetch(site, other, "HEAD")
        assert (head.status_code, head.headers["content-type"]) == (200, answer.headers["content-type"])
        token = path.split("/")[2]
        kept = str(sql(site, "SELECT * FROM lobby.downloads")) + "".join(map(site.log, site.children))
        assert (me.code in path + kept, token in kept) == (False, False)

        await me.call(pb.RenewRecoveryCodeRequest(password=PASSWORD))
        assert await refusal(me.call(pb.PrepareDownloadRequest(recovery_note=note))) == "wrong_password"
        age = "UPDATE lobby.downloads SET created_at = now() - interval '121 s' WHERE id = :id"
        sql(site, age, id=session_of(token))
        assert [(await fetch(site, one)).status_code for one in (path, other)] == [404, 200]
        assert (await fetch(site, path)).json()["code"] == "not_found"
        page = await fetch(site, path, accept="text/html,*/*;q=0.8")
        assert (page.status_code, page.headers["content-type"]) == (404, "text/html; charset=utf-8")
        await me.sign_out()
        assert (await fetch(site, other)).status_code == 404


async def test_a_long_history_is_exported_whole(site):
    async with users(site, 2, guests=True) as [me, other]:
        table = await sit_down([me, other], rules={"players": 2})
        await resign(table.id, [other])
        copies = """WITH copies AS (
                        INSERT INTO rating.matches (id, finished_at, rated, summary, record, recounted)
                        SELECT id || n, finished_at, rated, summary, '', true
                        FROM rating.matches, generate_series(1, 5000) n WHERE id = :table RETURNING number)
                    INSERT INTO rating.appearances SELECT :me, number, false FROM copies"""
        remarks = """INSERT INTO lobby.remarks (table_id, speaker_id, phrase, text, request_id)
                     SELECT :table, :me, 0, n, :me || n FROM generate_series(1, 6000) n"""
        accuracies = """INSERT INTO rating.accuracies
                        SELECT :me, match_number, 0, 2, '', '[[1, 4, 1, 2.0, 0.5]]'
                        FROM rating.appearances WHERE subject_id = :id LIMIT 600"""
        for statement in (copies, remarks, accuracies):
            sql(site, statement, table=table.id, me=me.id, id=me.id)
        await me.call(ShowProgressRequest(shown=True))
        file = (await fetch(site, (await me.call(pb.PrepareDownloadRequest(export=True))).path)).content
    data = json.loads(file)
    assert (data["format"], len(data["matches"]), data["nextPageToken"]) == ("kozel-export/1", 5001, "")
    assert {seat["player"]["name"] for match in data["matches"] for seat in match["seats"]} == {
        me.name,
        other.name,
    }
    assert [each["accuracy"] for each in data["accuracies"]] == [
        {"percent": 75, "choices": 4, "mistakes": 1}
    ] * 600
    assert (len({each["matchId"] for each in data["accuracies"]}), data["showsProgress"]) == (600, True)
    assert [remark["text"] for remark in data["remarks"]] == [str(n) for n in range(1, 6001)]
