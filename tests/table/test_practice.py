from kozel.v1 import errors_pb2
from kozel.v1.rules_pb2 import BOT_LEVEL_EASY, BOT_LEVEL_UNSPECIFIED
from kozel_api.moves import move_to_proto
from tests.table.yard import Yard


def hints_asked(yard):
    return [turn for turn in yard.bot_turns if turn.hint]


def test_the_level_is_for_the_opponents_and_not_for_the_partner():
    yard = Yard.dealt(bots=(1, 2, 3), bot_level=BOT_LEVEL_EASY)
    yard.play_until(lambda: yard.game.match.score_sheet)
    levels = {(turn.view.your_seat, turn.level) for turn in yard.bot_turns}
    assert levels == {(1, BOT_LEVEL_EASY), (2, BOT_LEVEL_UNSPECIFIED), (3, BOT_LEVEL_EASY)}


def test_there_is_no_hint_between_people_even_if_a_bot_sends_one():
    yard = Yard.dealt()
    assert yard.command(yard.mover, ask_hint={}).error.code == errors_pb2.ERROR_CODE_NOT_ALLOWED
    offered = yard.table.show_hint(yard.mover, yard.make(play=move_to_proto(yard.legal[0])), yard.now)
    assert (hints_asked(yard), offered.frames) == ([], [])


def test_a_hint_is_asked_for_once_plays_nothing_and_lasts_one_turn():
    yard = Yard.dealt(bots=(1, 2, 3))
    yard.to_choice_of(0)
    for _ in range(3):
        yard.command(0, ask_hint={})
    assert len(hints_asked(yard)) == 1
    yard.wait(2.5)
    yard.command(0, ask_hint={})
    assert len(hints_asked(yard)) == 2

    step, advice = yard.game.step, yard.make(play=move_to_proto(yard.legal[-1]))
    yard.do(yard.table.show_hint(0, advice, yard.now))
    assert (yard.frames[0][-1].update.hand.hint, yard.game.step) == (advice.play, step)
    yard.play()
    yard.to_choice_of(0)
    assert not yard.do(yard.table.show_hint(0, advice, yard.now)).frames
    assert not yard.view(0).hand.HasField("hint")
