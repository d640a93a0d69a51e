"""Who waits for a link's preview, and how much of the lobby previews may use. The lobby is a stub here."""

import asyncio

import pytest
from google.protobuf.timestamp_pb2 import Timestamp
from limits import RateLimitItemPerMinute
from starlette.requests import Request

from kozel.v1.club_pb2 import Club
from kozel.v1.meeting_pb2 import Booking
from kozel.v1.plan_pb2 import Evening
from kozel.v1.tournament_pb2 import Tournament
from kozel_api.refusal import unavailable
from kozel_gateway.backends.call_queue import CallQueue
from kozel_gateway.http import preview_words as words
from kozel_gateway.http import previews
from kozel_gateway.http.link_preview import BY_SECTION, Preview, preview_tags
from kozel_gateway.http.preview_words import describe_time
from kozel_gateway.http.static_files import StaticFiles
from kozel_gateway.visitors.rate_limits import AddressRate
from tests.gateway.in_process import settings

LINK, PLAIN = "clubs/abcdefghijklmnop", BY_SECTION["clubs"]
WHATSAPP = {"user-agent": "WhatsApp/2.23.20.0 A"}


class Lobby:
    def __init__(self, answer=None):
        self.queue, self.reads, self._answer = CallQueue("lobby"), 0, answer

    async def club(self, club_id):
        self.reads += 1
        await (self._answer() if self._answer else asyncio.sleep(0))
        return Club(settings={"name": "Аула"})


def previews_of(lobby):
    return previews.Previews(lobby, None, AddressRate("previews", RateLimitItemPerMinute(3)), "Asia/Almaty")


def link(number):
    return f"clubs/abcdefghij{chr(97 + number // 26)}{chr(97 + number % 26)}"


@pytest.mark.parametrize(
    ("headers", "reads"),
    [
        ({"sec-fetch-mode": "navigate"}, 0),
        ({"upgrade-insecure-requests": "1", "user-agent": "Mozilla/5.0 (Linux; Android 9; CUBOT X19)"}, 0),
        ({"user-agent": "TelegramBot (like TwitterBot)", "upgrade-insecure-requests": "1"}, 1),
        (WHATSAPP, 1),
        ({}, 1),
    ],
)
async def test_the_lobby_is_never_asked_for_a_browser(headers, reads):
    lobby = Lobby()
    preview = await previews_of(lobby).of(LINK, headers, None)
    assert (lobby.reads, preview.title) == (reads, "Аула" if reads else PLAIN.title)


async def test_one_link_is_read_once_however_it_is_written():
    reader = previews_of(lobby := Lobby())
    paths = [LINK, f"{LINK}.", f"{LINK}/acode", f"{LINK}),"] * 10
    found = await asyncio.gather(*(reader.of(path, WHATSAPP, "192.0.2.1") for path in paths))
    assert (lobby.reads, {preview.title for preview in found}) == (1, {"Аула"})


@pytest.mark.parametrize(("address", "most"), [("192.0.2.1", 3), (None, previews.MAX_CACHED)])
async def test_past_a_limit_a_link_has_the_plain_preview(address, most):
    reader = previews_of(lobby := Lobby())
    found = await asyncio.gather(*(reader.of(link(number), WHATSAPP, address) for number in range(60)))
    assert (lobby.reads, found[most:]) == (most, [PLAIN] * (60 - most))


async def refuse():
    raise unavailable("the lobby")


@pytest.mark.parametrize("answer", [refuse, lambda: asyncio.Event().wait()])
async def test_a_lobby_that_is_away_or_hangs_gives_the_plain_preview(answer, monkeypatch):
    monkeypatch.setattr(previews, "LONGEST_WAIT_SECONDS", 0.01)
    reader = previews_of(lobby := Lobby(answer))
    assert [await reader.of(LINK, WHATSAPP, None) for _ in range(2)] == [PLAIN] * 2
    assert lobby.reads == 1


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("learn", "Научись играть"),
        ("learn/3", "Научись играть"),
        ("puzzles", "задача ·"),
        ("puzzles/daily", "задача дня"),
        ("progress", "мои успехи"),
    ],
)
async def test_a_link_to_learning_says_what_it_is(path, said):
    assert said in (await previews_of(None).of(path, WHATSAPP, None)).title


def test_a_time_says_its_zone():
    time = Timestamp()
    time.FromJsonString("2026-12-25T15:00:00Z")
    assert [describe_time(time, zone) for zone in ("Asia/Almaty", "Asia/Kolkata", "UTC", "America/Lima")] == [
        "25.12, 20:00 (Алматы, UTC+5)",
        "25.12, 20:30 (UTC+5:30)",
        "25.12, 15:00 (UTC)",
        "25.12, 10:00 (UTC-5)",
    ]


def test_a_preview_says_nothing_that_has_stopped_being_true():
    times = {"starts_at": {"seconds": 15 * 3600}}
    begun_early = Booking(state="BOOKING_STATE_OPENED", table={"state": "TABLE_STATE_GATHERING"}, **times)
    assert "15:00" not in words.booking_preview(begun_early, {}, "UTC").description
    evening = Evening(is_on=True, coming=2, ends_at={"seconds": 18 * 3600}, **times)
    assert words.evening_preview(evening, "UTC").description == "Идёт до · Аяқталуы: 01.01, 18:00 (UTC)"
    nobody_came = Tournament(state="TOURNAMENT_STATE_FINISHED", standings=[{"entry": 1, "place": 1}] * 2)
    assert words.winners_of(nobody_came) == []


@pytest.mark.parametrize(("kind", "state"), [("SWISS", "Идёт 1-й тур"), ("WINNERS_STAY", "Идёт игра")])
def test_a_preview_names_a_round_only_where_players_see_rounds(kind, state):
    running = Tournament(state="TOURNAMENT_STATE_RUNNING", settings={"format": f"FORMAT_{kind}"}, rounds=[{}])
    assert words.tournament_preview(running, {}).description.startswith(state)


def test_a_name_stays_text():
    assert "<script" not in preview_tags("http://kozel.test", Preview('"><script>', "'><script>"))


def test_a_slash_after_the_public_origin_is_not_doubled_in_links():
    files = StaticFiles(settings(public_origin="https://kozel.test/").public_origin)
    page = files.answer(Request({"type": "http", "scheme": "http", "headers": []}), "")
    assert b'content="https://kozel.test/preview.png"' in page.body
