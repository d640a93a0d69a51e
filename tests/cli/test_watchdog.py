"""Which silences are a hang. test_own_server.py freezes real children."""

import pytest

from kozel_cli.stack.messages import StackError
from kozel_cli.stack.watchdog import DEFAULT_HANG_SECONDS, Silence, hang_seconds


def seconds_until_hang(state, *, has_answered=True):
    silence = Silence(DEFAULT_HANG_SECONDS, 0, has_answered)
    for now in range(2, 3600, 2):
        silence.note(now, False, state)
        if silence.is_hang:
            return now
    return None


def test_a_frozen_or_stuck_child_has_half_a_minute_and_a_busy_one_two():
    assert [seconds_until_hang(state) for state in "TSR"] == [30, 30, 120]


def test_waiting_for_the_disk_is_no_hang():
    assert seconds_until_hang("D") is None


def test_a_child_that_is_starting_has_all_the_time_it_needs_unless_it_is_frozen():
    assert [seconds_until_hang(state, has_answered=False) for state in "SRT"] == [None, None, 30]


def test_a_slow_child_is_left_alone_while_it_answers_now_and_then():
    silence = Silence(30, 0, True)
    for now in range(2, 600, 2):
        silence.note(now, now % 28 == 0, "S")
        assert not silence.is_hang


def test_the_time_that_the_machine_slept_does_not_count():
    silence = Silence(30, 0, True)
    silence.note(8 * 3600, False, "S")
    assert not silence.is_hang


@pytest.mark.parametrize("text", ["soon", "0", "-5", "nan", "inf"])
def test_a_bad_limit_is_refused(text, monkeypatch):
    monkeypatch.setenv("KOZEL_HANG_SECONDS", text)
    with pytest.raises(StackError, match="KOZEL_HANG_SECONDS must be"):
        hang_seconds()
