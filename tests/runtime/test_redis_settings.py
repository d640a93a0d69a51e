"""Reading the Redis settings, judging a node's own, and weighing what Sentinels say."""

import pytest
from pydantic import ValidationError

from kozel_runtime.redis_durability import REQUIRED, durability_problems
from kozel_runtime.redis_url import SentinelUrl, parse_sentinel_url
from kozel_runtime.settings import UsesRedis
from kozel_runtime.stores.redis_sentinel import Report, is_undisputed

SAFE = REQUIRED | {"maxmemory": "1000000"}
OURS, OTHER = Report(("a", 1), epoch=3, replicas=2), Report(("b", 1), epoch=3, replicas=2)


def test_a_sentinel_url_has_every_part():
    assert parse_sentinel_url("rediss+sentinel://me:p%40ss,@one:1,[::1]:2,three/games/4") == SentinelUrl(
        [("one", 1), ("::1", 2), ("three", 26379)], "games", 4, "me", "p@ss,", tls=True
    )
    assert parse_sentinel_url("redis://one:1/0") is None


@pytest.mark.parametrize(
    "url",
    [
        "redis+sentinel://:hush@one:1",
        "redis+sentinel://:hush@one:port/games",
        "redis+sentinel://:hush@one:1,/games",
        "redis+sentinel://:hush@one:1,one:1/games",
        "redis+sentinel://:hush@one:1/games/first",
        "redis+sentinel://:hush@one:1/games?db=1",
        "sentinel://:hush@one:1/games",
        "redis://:hush/word@one:1",
        "redis://:hush?word@one:1",
        "redis://:123#hush@one:1",
        "rediss://:[hush]@one:1",
        "redis://:hush@one:1/0?pool_size=5",
        "redis://:hush@one:1/0?socket_timeout=soon",
    ],
)
def test_a_bad_url_is_refused_without_its_password(url):
    with pytest.raises(ValidationError, match="redis_url") as refusal:
        UsesRedis(secret="s" * 32, redis_url=url)
    assert "hush" not in str(refusal.value)


def test_one_can_vouch_only_for_a_setting_by_its_name(monkeypatch):
    monkeypatch.setenv("KOZEL_REDIS_VOUCH", "appendonly, appendfsync")
    assert UsesRedis(secret="s" * 32, redis_url="redis://one").redis_vouch == {"appendonly", "appendfsync"}
    monkeypatch.setenv("KOZEL_REDIS_VOUCH", "true")
    with pytest.raises(ValidationError, match="may name only appendonly"):
        UsesRedis(secret="s" * 32, redis_url="redis://one")


@pytest.mark.parametrize(
    ("name", "value", "cure"),
    [
        ("appendonly", "no", "yes"),
        ("appendfsync", "everysec", "always"),
        ("no-appendfsync-on-rewrite", "yes", "no"),
        ("maxmemory-policy", "volatile-lru", "noeviction"),
    ],
)
def test_a_setting_that_can_lose_a_move_is_named_with_its_cure_even_if_vouched_for(name, value, cure):
    [problem] = durability_problems(SAFE | {name: value}, vouched=REQUIRED)
    assert problem.startswith(f"{name} is {value}: run `CONFIG SET {name} {cure}`")


def test_a_policy_evicts_nothing_without_a_memory_limit():
    assert durability_problems(SAFE | {"maxmemory-policy": "allkeys-lru", "maxmemory": "0"}, ()) == []


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([OURS], True),
        ([OURS, OURS._replace(is_down=True)], True),
        ([OURS, OTHER._replace(epoch=2)], True),
        ([], False),
        ([OURS._replace(is_down=True)] * 2, False),
        ([OURS, OURS._replace(is_failing_over=True)], False),
        ([OURS, OTHER._replace(epoch=4)], False),
    ],
)
def test_a_primary_needs_a_majority_and_no_sign_of_a_successor(others, expected):
    assert is_undisputed(OURS.primary, [OURS, *others], majority=2) is expected
