import pytest


@pytest.fixture
def no_gaps(monkeypatch):
    """Spares a test the wait between a chat's messages, which test_bot.py checks."""
    for gap in ("_CHAT_GAP_MS", "_GROUP_GAP_MS"):
        monkeypatch.setattr(f"kozel_lobby.telegram.pacing.{gap}", 1)
    monkeypatch.setattr("tests.telegram.stand_in._CHAT_LIMIT", (1, 0))
