"""Settings as files and Kubernetes Secrets hold them."""

import pytest
from pydantic import ValidationError

from kozel_client import Client
from kozel_gateway.settings import Settings as GatewaySettings
from kozel_lobby.settings import Settings

VALUES = {
    "secret": "s" * 32,
    "redis_url": "redis://a/0",
    "nats_url": "nats://a",
    "postgres_url": "postgresql://a/b",
    "telegram_token": "1:a",
    "public_origin": "https://kozel.example.kz",
    "operator_token": "o" * 16,
    "log_level": "info",
    **{f"{service}_target": "a:1" for service in ("table", "lobby", "rating")},
}


@pytest.fixture
def read(monkeypatch):
    def read(kind, form="{}", **other):
        for name, value in (VALUES | other).items():
            monkeypatch.setenv(f"KOZEL_{name.upper()}", form.format(value))
        return kind()

    return read


@pytest.mark.parametrize("kind", [Settings, GatewaySettings])
@pytest.mark.parametrize("form", ["{}\n", "{}\r\n", "\ufeff{}\n\n"])
def test_what_a_file_adds_is_no_part_of_a_value(read, kind, form):
    assert read(kind, form) == read(kind)


def test_a_file_with_only_a_newline_sets_nothing(read):
    assert read(Settings, telegram_token="\n").telegram_token is None


def test_a_secret_keeps_its_spaces(read):
    assert read(Settings, secret="s" * 32 + " \n").secret.get_secret_value() == "s" * 32 + " "


@pytest.mark.parametrize("name", ["secret", "operator_token"])
@pytest.mark.parametrize("value", ["hush" * 8 + "\nmore", "hush" * 8 + "ә", "hush" * 2000])
def test_a_secret_that_no_header_can_carry_is_refused(read, name, value):
    with pytest.raises(ValidationError, match="one line") as refusal:
        read(GatewaySettings, **{name: value})
    assert "hush" not in str(refusal.value)


def test_a_newline_does_not_make_a_short_secret_long_enough(read):
    with pytest.raises(ValidationError, match="at least 32"):
        read(Settings, secret="s" * 31 + "\n")


async def test_the_client_takes_an_operators_token_from_a_file():
    async with Client("http://127.0.0.1:1", operator_token="token\r\n") as client:
        assert client._transport._operator == {"Kozel-Operator-Token": "token"}
    with pytest.raises(ValueError, match="one line"):
        Client("http://127.0.0.1:1", operator_token="to\nken")
