"""What is sent and what is read, with no server."""

import re

import pytest
from pydantic import ValidationError

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.lobby_pb2 import Table
from kozel_lobby.calls.call import Text
from kozel_lobby.settings import Settings
from kozel_lobby.telegram import words
from kozel_lobby.telegram.markup import Button, message_to
from kozel_lobby.telegram.results import match_text
from kozel_lobby.telegram.updates import Message


def inert_words(text, **options):
    message = message_to(1, text, **options)
    assert "parse_mode" not in message
    assert message["link_preview_options"] == {"is_disabled": True}
    units = message["text"].encode("utf-16-le")
    return [
        units[2 * one["offset"] : 2 * (one["offset"] + one["length"])].decode("utf-16-le")
        for one in message["entities"]
        if one["type"] == "code"
    ]


@pytest.mark.parametrize(
    "word",
    ["@admin", "/stop", "«bank.kz»", "сайт.рф", "tg://resolve", "#tag", "$USD", "10.0.0.1", "+77011234567"],
)
def test_a_name_that_telegram_would_make_a_link_of_stays_text(word):
    assert inert_words(f"🥇🐐 {word} зовёт") == [word]


def test_plain_words_are_left_alone():
    assert inert_words("А.Б. Ермек <b>*зовёт* в 20.00... Счёт 101:45.") == []


def test_only_a_reply_keeps_its_commands():
    assert inert_words("bank.kz: /signin, /stop", has_commands=True) == ["bank.kz:"]


def test_no_link_hides_past_the_limits():
    assert inert_words(" ".join(["@a"] * 200)) == [" ".join(["@a"] * 200)]
    assert message_to(1, "a" + "🐐" * 3000)["text"] == "a" + "🐐" * 2047


def test_only_a_groups_button_can_be_forwarded():
    button = Button("Open", "https://kozel.test/")
    assert [message_to(chat, "Hi", button)["protect_content"] for chat in (7, -7)] == [True, False]


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("/start a-B_9", ("start", "a-B_9")),
        ("/START@kozelbot a", ("start", "a")),
        ("/start@OtherBot a", ("", "")),
        ("say /stop", ("", "")),
        ("", ("", "")),
    ],
)
def test_a_command_is_read(text, command):
    assert Message(chat={"id": 1, "type": "private"}, text=text).command_for("KozelBot") == command


def test_every_language_has_the_same_facts_and_commands():
    for text in (one for one in vars(words).values() if isinstance(one, Text)):
        found = [sorted(re.findall(r"\{\w+\}|/[a-z]+", wording)) for wording in text]
        assert found == [found[0]] * 3, text


def test_a_result_names_the_goats_and_keeps_braces_in_names():
    table = Table(places=[{"player": {"name": name}} for name in ("Әлия", "{score}", "", "Марат")])
    summary = MatchSummary(score=[40, 113], outcome={"goats": [1]})
    assert match_text(table, summary).en == (
        "The goats: {score}, Марат\nӘлия, a deleted player — 40\n{score}, Марат — 113"
    )


@pytest.mark.parametrize("origin", ["", "kozel.test", "http://localhost:8080", "https://kozel.test/play"])
def test_a_token_needs_an_origin_that_a_button_can_open(origin):
    required = {name: "x" * 32 for name, field in Settings.model_fields.items() if field.is_required()}
    required["redis_url"] = "redis://x"
    assert Settings(**required, public_origin=origin).telegram_token is None
    with pytest.raises(ValidationError) as raised:
        Settings(**required, public_origin=origin, telegram_token="1:secret")
    assert [error["loc"] for error in raised.value.errors()] == [("public_origin",)]
    assert "1:secret" not in str(raised.value)
