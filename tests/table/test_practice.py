from kozel.v1 import errors_pb2
from kozel.v1.rules_pb2 import BOT_LEVEL_EASY, BOT_LEVEL_UNSPECIFIED
from kozel_api.moves import move_to_proto
from tests.table.harness import TableHarness


def hints_asked(harness):
    return [turn for turn in harness.bot_turns if turn.hint]


def test_the_level_is_for_the_opponents_and_not_for_the_partner():
    harness = TableHarness.dealt(bots=(1, 2, 3), bot_level=BOT_LEVEL_EASY)
    harness.play_until(lambda: harness.game.match.score_sheet)
    levels = {(turn.view.your_seat, turn.level) for turn in harness.bot_turns}
    assert levels == {(1, BOT_LEVEL_EASY), (2, BOT_LEVEL_UNSPECIFIED), (3, BOT_LEVEL_EASY)}


def test_there_is_no_hint_between_people_even_if_a_bot_sends_one():
    harness = TableHarness.dealt()
    assert harness.command(harness.mover, ask_hint={}).error.code == errors_pb2.ERROR_CODE_NOT_ALLOWED
    offered = harness.table.play_for_bot(
        harness.mover, harness.new_command(play=move_to_proto(harness.legal[0])), harness.now, as_hint=True
    )
    assert (hints_asked(harness), offered.frames) == ([], [])


def test_a_hint_is_asked_for_once_plays_nothing_and_lasts_one_turn():
    harness = TableHarness.dealt(bots=(1, 2, 3))
    harness.play_until_choice_of(0)
    for _ in range(3):
        harness.command(0, ask_hint={})
    assert len(hints_asked(harness)) == 1
    harness.wait(2.5)
    harness.command(0, ask_hint={})
    assert len(hints_asked(harness)) == 2

    step, advice = harness.game.step, harness.new_command(play=move_to_proto(harness.legal[-1]))
    harness.apply(harness.table.play_for_bot(0, advice, harness.now, as_hint=True))
    assert (harness.frames[0][-1].update.hand.hint, harness.game.step) == (advice.play, step)
    harness.play()
    harness.play_until_choice_of(0)
    assert not harness.apply(harness.table.play_for_bot(0, advice, harness.now, as_hint=True)).frames
    assert not harness.view(0).hand.HasField("hint")
