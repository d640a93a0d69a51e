"""What a messenger is told of a link, and the link that saves a picture."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import httpx

from kozel.v1.account_pb2 import DeleteAccountRequest
from kozel.v1.meeting_pb2 import BookTableRequest, GetEveningRequest
from kozel.v1.picture_pb2 import PreparePictureRequest
from tests.community.club_driver import Club
from tests.community.tournament_driver import organise
from tests.community.users import PASSWORD, User, ban, preview, resign, sit_down, users
from tests.refusals import refusal


async def test_a_table_names_its_host_and_its_free_seats(site):
    async with users(site, 1, guests=True) as [friend], User(site.url) as host:
        await host.sign_in_as_guest("Д'Әлия")
        table = await sit_down([host, friend], rules={"variant": "sea"})
        assert await preview(host, f"/t/{table.id}.") == (
            "Д'Әлия (гость) зовёт за стол · үстелге шақырады",
            "Свободных мест: 2 · Бос орын: 2. Морской козёл. Без регистрации · Тіркеусіз",
        )
        assert (await preview(host, "/t/aaaaaaaaaaaa"))[0] == "Садись за стол! · Үстелге отыр!"


async def test_a_booked_table_and_the_evening_say_their_time_in_the_sites_zone(site):
    async with users(site, 1) as [host]:
        start = (datetime.now(UTC) + timedelta(days=2)).replace(hour=14, minute=30, second=0, microsecond=0)
        booking = (await host.call(BookTableRequest(starts_at=start))).booking
        title, description = await preview(host, f"/b/{booking.id}")
        assert title.startswith(f"{host.name} зовёт за стол")
        assert description.startswith(f"{start:%d.%m}, 19:30 (Алматы, UTC+5). Свободных мест: 3")
        evening = (await host.call(GetEveningRequest())).evening.starts_at.ToDatetime(ZoneInfo("Asia/Almaty"))
        assert (await preview(host, "/evening"))[1].startswith(f"{evening:%d.%m, %H:%M} (Алматы, UTC+5)")


async def test_a_match_names_its_winners_but_nobody_deleted_or_banned(site):
    async with users(site, 4) as people:
        goat, winner, deleted, banned = people
        table = await sit_down(people)
        await resign(table.id, [goat, deleted])
        await deleted.call(DeleteAccountRequest(password=PASSWORD))
        await ban(site, banned)
        for section in ("t", "matches"):
            assert await preview(goat, f"/{section}/{table.id}") == (
                f"Победа · Жеңіс: {winner.name}, игрок",
                f"Козёл. {goat.name}, игрок — 0 · {winner.name}, игрок — 0",
            )


async def test_an_invitation_a_club_and_a_tournament_are_named(site):
    async with users(site, 2) as [owner, other]:
        open_, used = await owner.invite("PAIR"), await owner.invite("FRIEND")
        await other.answer(used)
        assert (await preview(other, f"/i/{open_.id}"))[0].startswith(f"{owner.name} зовёт в напарники")
        assert owner.name not in (await preview(owner, f"/i/{used.id}"))[0]

        club = await Club.found(owner, members=[other])
        title, description = await preview(other, f"/clubs/{club.id}/itscode")
        assert (title, "Игроков: 2" in description) == (club.name, True)

        start = f"{datetime.now(UTC) + timedelta(days=9):%Y-%m-%d}"
        coming = await organise(owner, local_start=f"{start}T19:30", max_pairs=8)
        await coming.add(owner, other)
        title, description = await preview(other, f"/tournaments/{coming.id}")
        assert title == "Кешкі турнир"
        assert description.startswith(
            f"{start[8:]}.{start[5:7]}, 19:30 (Алматы, UTC+5). Свободных мест для пар: 7"
        )

        over = await organise(owner, in_person=True, format="FORMAT_ROUND_ROBIN")
        for name in ("Барыс", "Тұлпар"):
            await over.do(add={"name": name})
        await over.do(start=True)
        await over.do(result={"round": 1, "entries": [1, 2], "score": [30, 10]})
        assert "Бірінші орын: Тұлпар." in (await preview(other, f"/tournaments/{over.id}/standings"))[1]


async def test_a_picture_is_saved_by_a_link_that_needs_no_session_and_is_soon_used_up(site):
    jpeg = b"\xff\xd8\xff" + bytes(range(256)) * 1000
    async with User(site.url) as nobody, httpx.AsyncClient(base_url=site.url, trust_env=False) as downloader:
        for wrong in (b"<html>", jpeg + bytes(50_000)):
            assert await refusal(nobody.call(PreparePictureRequest(jpeg=wrong))) == "bad_request"
        path = (await nobody.call(PreparePictureRequest(jpeg=jpeg))).path
        first, *others = [await downloader.get(path) for _ in range(6)]
        assert (first.content, first.headers["content-type"]) == (jpeg, "image/jpeg")
        assert first.headers["content-disposition"].startswith("attachment")
        assert [answer.status_code for answer in others] == [200] * 4 + [429]
        assert (await downloader.get("/downloads/aguess/kozel.jpg")).status_code == 404
