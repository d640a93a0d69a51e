"""How long each move took is stored and is in the match file, and is never guessed."""

import json

import pytest

from kozel.internal.v1.table_log_pb2 import Entry
from kozel_api.record_notes import noted_times
from kozel_engine import read_record, verify
from kozel_rating.archive.replay import check_file, replay_of
from tests.table.harness import TableHarness, outage


def play_after(harness, *waits):
    for seconds in waits:
        harness.wait(seconds)
        assert not harness.play().HasField("error")


def finish(harness):
    """Stops the match, and returns its file."""
    harness.apply(harness.table.stop(harness.now, 0))
    return json.loads(harness.result.record)


def times_of(harness):
    return finish(harness)["rounds"][0].get("took_ms")


def take_over(harness):
    harness.restore()
    for seat in harness.game.humans():
        harness.attach(seat)


@pytest.mark.parametrize("turn", [0, 30])
def test_a_move_takes_from_the_turns_start_with_a_clock_or_without(turn):
    harness = TableHarness.dealt(turn=turn)
    play_after(harness, 41.25, 0, 0.7)
    assert times_of(harness) == [41_250, 0, 700]


def test_a_move_that_the_server_makes_has_its_time_too():
    harness = TableHarness.dealt()
    harness.wait(90)
    assert times_of(harness) == [90_000]


def test_the_wait_for_a_deal_is_not_the_leaders_time():
    harness = TableHarness.dealt()
    harness.play_until(lambda: harness.mover is None)
    take_over(harness)
    play_after(harness, 23)
    assert finish(harness)["rounds"][1]["took_ms"] == [3000]


def test_pauses_are_left_out():
    harness = TableHarness.dealt()
    for _ in range(2):
        harness.wait(2)
        for seat in range(4):
            harness.command(seat, pause=True)
        harness.wait(500)
        harness.command(0, pause=False)
    play_after(harness, 1, 1)
    assert times_of(harness) == [5000, 1000]


def test_a_player_cannot_start_their_time_again_by_leaving():
    harness = TableHarness.dealt()
    harness.wait(5)
    for seat in range(4):
        harness.detach(seat)
    harness.wait(10)
    for seat in range(4):
        harness.attach(seat)
    play_after(harness, 1)
    assert times_of(harness) == [16_000]


def cut_off_the_mover(harness):
    harness.detach(harness.mover, our_fault=True)
    harness.attach(harness.mover)


@pytest.mark.parametrize(
    "fault",
    [
        take_over,
        cut_off_the_mover,
        lambda harness: harness.apply(harness.table.recover(harness.now)),
        lambda harness: outage(harness, 1),
    ],
)
def test_a_fault_of_ours_costs_one_move_its_time_and_the_others_keep_theirs(fault):
    harness = TableHarness.dealt()
    play_after(harness, 3, 0)
    harness.wait(0.1)
    fault(harness)
    play_after(harness, 0.1, 0.5)
    assert times_of(harness) == [3000, 0, None, 500]


def test_a_turn_that_comes_to_a_player_who_is_cut_off_has_no_time():
    harness = TableHarness.dealt()
    second = (harness.mover + 1) % 4
    harness.detach(second, our_fault=True)
    play_after(harness, 3)
    harness.wait(10)
    harness.attach(second)
    play_after(harness, 1)
    assert times_of(harness) == [3000, None]


def test_a_takeover_loses_the_start_of_a_bots_turn_too():
    harness = TableHarness.dealt(bots=(1, 2, 3))
    harness.play_until(lambda: harness.mover != 0)
    take_over(harness)
    harness.answer_for_bot()
    assert harness.game.took_ms[0][-1] is None


def test_the_turn_of_a_player_who_could_not_get_a_ticket_has_no_time():
    harness = TableHarness()
    for seat in range(3):
        harness.attach(seat)
    harness.wait(15)
    harness.play_until(lambda: harness.mover == 3)
    outage(harness, 20, lobby_only=True)
    harness.attach(3)
    harness.play()
    assert harness.game.took_ms[0][-1] is None


def test_moves_that_an_earlier_release_stored_have_no_time():
    harness = TableHarness.dealt()
    play_after(harness, 3, 1)
    entries = [Entry.FromString(entry) for entry in harness.log]
    for entry in entries[-2:]:
        entry.moved.ClearField("took_ms")
    harness.log = [entry.SerializeToString() for entry in entries]
    take_over(harness)
    play_after(harness, 1, 1)
    assert times_of(harness) == [None, None, None, 1000]


def test_a_round_with_no_time_has_no_key():
    harness = TableHarness.dealt()
    take_over(harness)
    play_after(harness, 1)
    assert "took_ms" not in finish(harness)["rounds"][0]


def test_copied_moves_have_no_time_and_the_first_turn_starts_when_the_player_comes():
    source = TableHarness.dealt()
    play_after(source, 3, 1)
    finish(source)
    harness = TableHarness(copied=replay_of(source.result.summary, source.result.record, "").rounds)
    harness.wait(7)
    harness.attach(harness.mover)
    play_after(harness, 1)
    assert times_of(harness) == [None, None, 1000]


def test_no_frame_of_a_live_table_has_a_time():
    harness = TableHarness.dealt()
    play_after(harness, 3, 1)
    harness.play_until(lambda: len(harness.game.match.rounds) == 2)
    harness.attach(0, "second tab")
    sent = "".join(str(frame) for frames in harness.frames.values() for frame in frames)
    assert "MOVER_PLAYER" in sent
    assert "took_ms" not in sent


def shown(view):
    return [move.took_ms if move.HasField("took_ms") else None for move in view.rounds[0].moves]


def test_a_replay_has_the_times_from_the_archive_and_from_an_uploaded_file():
    harness = TableHarness.dealt()
    play_after(harness, 3, 0)
    take_over(harness)
    play_after(harness, 1)
    finish(harness)
    summary, record = harness.result.summary, harness.result.record
    assert shown(replay_of(summary, record, "")) == [3000, 0, None]
    assert shown(check_file(record.encode()).view) == [3000, 0, None]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        *((bad, [None, None]) for bad in ("slow", 5, None, {"0": 1, "1": 2}, [], [1], [1, 2, 3])),
        *(([bad, 7], [None, 7]) for bad in (-1, 2**32, 1.5, float("inf"), float("nan"), True, "3", [3])),
    ],
)
def test_malformed_times_are_passed_over(written, read):
    harness = TableHarness.dealt()
    play_after(harness, 3, 1)
    file = finish(harness)
    file["rounds"][0]["took_ms"] = written
    text = json.dumps(file)
    assert verify(text).fault is None
    assert noted_times(read_record(text).rounds[0]) == read
    assert shown(check_file(text.encode()).view) == read
