import pytest

from kozel.v1 import errors_pb2 as errors
from kozel.v1 import round_pb2, table_pb2
from kozel_api.moves import move_to_proto
from kozel_engine import KNOCK, verify
from kozel_table.play.effects import Claim
from tests.table.harness import TableHarness


def test_the_commitment_comes_first_and_all_entropy_is_shown_with_the_deal():
    harness = TableHarness()
    for seat in range(4):
        harness.attach(seat)
    for seat in range(3):
        harness.command(seat, entropy=b"abc")
    waiting = harness.view(3)
    assert (len(waiting.shuffle.commitment), list(waiting.shuffle.entropy), list(waiting.rounds)) == (
        32,
        [],
        [],
    )
    harness.command(3, entropy=b"z")
    assert list(harness.frames[0][-1].update.shuffle.entropy) == [b"abc", b"abc", b"abc", b"z"]
    assert len(harness.frames[0][-1].update.hand.tiles) == 7


def test_a_seat_that_sends_no_entropy_in_time_has_none():
    harness = TableHarness()
    harness.attach(0)
    harness.command(0, entropy=b"a")
    assert harness.command(0, entropy=b"b").error.code == errors.ERROR_CODE_TOO_LATE
    harness.wait(15)
    assert list(harness.view(0).shuffle.entropy) == [b"a", b"", b"", b""]
    harness.attach(1)
    assert harness.command(1, entropy=b"b").error.code == errors.ERROR_CODE_TOO_LATE


def lay(tile, end=0, kind=round_pb2.ACTION_KIND_LAY):
    return {"play": round_pb2.Action(kind=kind, placements=[round_pb2.Placement(tile=tile, end=end)])}


@pytest.mark.parametrize(
    ("seats_on", "command", "code"),
    [
        (1, lambda hands: lay("1-1"), errors.ERROR_CODE_NOT_YOUR_TURN),
        (0, lambda hands: {"play": move_to_proto(KNOCK)}, errors.ERROR_CODE_MUST_PLAY),
        (0, lambda hands: lay("1-1", round_pb2.END_L), errors.ERROR_CODE_NOT_ALLOWED),
        (0, lambda hands: lay(hands[1][0]), errors.ERROR_CODE_NOT_IN_HAND),
        (
            0,
            lambda hands: lay(next(tile for tile in hands[0] if tile != "1-1")),
            errors.ERROR_CODE_WRONG_LEAD,
        ),
        (0, lambda hands: lay("9-9"), errors.ERROR_CODE_BAD_REQUEST),
        (0, lambda hands: lay("1-1", 77), errors.ERROR_CODE_BAD_REQUEST),
        (0, lambda hands: lay("1-1", kind=round_pb2.ACTION_KIND_KNOCK), errors.ERROR_CODE_BAD_REQUEST),
        (0, lambda hands: {"entropy": bytes(33)}, errors.ERROR_CODE_BAD_REQUEST),
        (0, lambda hands: {}, errors.ERROR_CODE_BAD_REQUEST),
    ],
)
def test_a_refused_command_gets_its_code_and_changes_nothing(seats_on, command, code):
    harness = TableHarness.dealt()
    hands = [harness.view((harness.mover + on) % 4).hand.tiles for on in range(4)]
    sender = (harness.mover + seats_on) % 4
    before = (list(harness.log), [harness.view(seat) for seat in range(4)])
    harness.frames.clear()
    assert harness.command(sender, **command(hands)).error.code == code
    assert (harness.log, [harness.view(seat) for seat in range(4)]) == before
    assert list(harness.frames) == [sender]


def test_a_stale_move_gets_a_fresh_view():
    harness = TableHarness.dealt()
    seat, old = harness.mover, harness.new_command(play=move_to_proto(harness.legal[0]))
    harness.play()
    assert harness.send(seat, old).error.code == errors.ERROR_CODE_STALE
    assert harness.frames[seat][-1].view == harness.view(seat)


def move_before_three_knocks():
    for seed in range(1000):
        harness = TableHarness.dealt(seed=seed)
        made = []
        while harness.mover is not None:
            made.append((harness.mover, harness.new_command(play=move_to_proto(harness.legal[0]))))
            harness.send(*made[-1])
            if [play.move for play in harness.game.match.round.plays[-3:]] == [KNOCK] * 3:
                return harness, *made[-4]
    raise AssertionError("no deal gave three knocks in a row")


@pytest.mark.parametrize("after_a_crash", [False, True])
def test_scenario_3_a_move_sent_again_after_three_knocks_is_played_once(after_a_crash):
    harness, seat, command = move_before_three_knocks()
    assert harness.mover == seat
    if after_a_crash:
        harness.restore()
        harness.attach(seat)
    log = list(harness.log)
    answer = harness.send(seat, command)
    assert (answer.HasField("error"), answer.step) == (False, command.version.step + 1)
    assert harness.log == log


def test_a_move_from_an_earlier_epoch_is_stale_even_at_the_same_step():
    harness = TableHarness.dealt()
    command = harness.new_command(play=move_to_proto(harness.legal[0]))
    harness.restore()
    harness.attach(harness.mover)
    assert harness.send(harness.mover, command).error.code == errors.ERROR_CODE_STALE


def test_a_coming_or_going_does_not_make_a_move_stale():
    harness = TableHarness.dealt()
    command = harness.new_command(play=move_to_proto(harness.legal[0]))
    harness.detach((harness.mover + 1) % 4)
    assert not harness.send(harness.mover, command).HasField("error")


def test_the_pause_between_rounds_ends_when_all_are_ready_or_in_20_seconds():
    harness = TableHarness.dealt()
    harness.play_until(lambda: harness.mover is None)
    for seat in range(4):
        assert len(harness.view(0).rounds) == 1
        harness.command(seat, ready=1)
    assert len(harness.view(0).rounds) == 2
    harness.play_until(lambda: harness.mover is None)
    for seat in range(4):
        harness.command(seat, ready=1)
    harness.wait(19.9)
    assert len(harness.view(0).rounds) == 2
    harness.wait(0.2)
    assert len(harness.view(0).rounds) == 3


def test_the_last_move_brings_the_result_and_frees_every_seat():
    harness = TableHarness.dealt()
    harness.play_until(lambda: harness.result)
    verdict = verify(harness.result.record).as_dict()
    assert (verdict["shuffle"], verdict["goats"]) == ("verified", list(harness.result.summary.outcome.goats))
    assert harness.claims == [(f"player{seat}", Claim.FREED) for seat in range(4)]
    assert b"Name" not in harness.result.SerializeToString()
    assert harness.command(0, pause=True).error.code == errors.ERROR_CODE_MATCH_OVER


def test_resigning_takes_both_partners_and_the_other_side_sees_no_offer():
    harness = TableHarness.dealt()
    harness.command(1, resign=True)
    assert [harness.view(seat).seats[1].offers_resignation for seat in range(4)] == [False, True, False, True]
    harness.command(3, resign=False)
    harness.command(3, resign=True)
    harness.command(0, resign=True)
    assert harness.result is None
    harness.command(1, resign=True)
    assert harness.view(0).outcome == table_pb2.Outcome(ending=table_pb2.ENDING_RESIGNED, goats=[1])
    assert verify(harness.result.record).as_dict() | {"rounds": []} == {
        "ok": True,
        "shuffle": "verified",
        "finished": False,
        "goats": [],
        "rounds": [],
    }
