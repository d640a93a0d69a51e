"""When the lobby must not close a table. tests/system/test_redis_lost.py has the rest."""

from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from kozel.internal.v1.table_pb2 import CompareTablesResponse
from kozel_api.refusal import RefusedError, unavailable
from kozel_lobby.tables import lost_matches, store
from kozel_lobby.tables.lost_matches import LostMatches

MISSING, THERE = CompareTablesResponse(missing_ids=["t"]), CompareTablesResponse()


@pytest.fixture
def lobby(monkeypatch):
    lobby = SimpleNamespace(now=0, compare=AsyncMock(return_value=MISSING), catch_up=AsyncMock())
    lobby.summary, lobby.mark_lost = AsyncMock(return_value=None), AsyncMock()
    monkeypatch.setattr(lost_matches, "time", SimpleNamespace(monotonic=lambda: lobby.now))
    monkeypatch.setattr(store, "playing_ids", AsyncMock(return_value=["t"]))
    monkeypatch.setattr(store, "find_tables", AsyncMock(return_value=[]))
    monkeypatch.setattr(store, "mark_lost", lobby.mark_lost)
    stores = SimpleNamespace(connection=nullcontext, change=lambda: nullcontext(SimpleNamespace(db=None)))
    job = LostMatches(stores, lobby, lobby, lobby.catch_up, time_scale=1)

    async def closes_at(now):
        lobby.now = now
        await job.check()
        return lobby.mark_lost.called

    lobby.closes_at = closes_at
    return lobby


async def test_a_table_must_stay_missing_for_12_s(lobby):
    lobby.compare.side_effect = [MISSING, THERE, MISSING, MISSING, MISSING]
    assert [await lobby.closes_at(now) for now in (0, 10, 20, 31, 32)] == [False] * 4 + [True]


@pytest.mark.parametrize("silent", ["compare", "catch_up", "summary"])
async def test_nothing_is_closed_while_the_table_service_nats_or_the_archive_cannot_say(lobby, silent):
    await lobby.closes_at(0)
    getattr(lobby, silent).side_effect = unavailable(silent)
    with pytest.raises(RefusedError):
        await lobby.closes_at(1000)
    assert not lobby.mark_lost.called
    getattr(lobby, silent).side_effect = None
    assert await lobby.closes_at(1001)
