"""When a player who is not looking is called back to their match."""

from kozel.internal.v1.events_pb2 import Absence
from kozel.v1.table_pb2 import BOT_REASON_AWAY, BOT_REASON_TIMEOUTS
from tests.table.harness import TableHarness


def to_move(seat, **more):
    return Absence(table_id="tabletable22", player_id=f"player{seat}", is_to_move=True, **more)


def over(seat):
    return Absence(table_id="tabletable22", player_id=f"player{seat}", is_over=True)


def calls(harness):
    return [absence for absence in harness.absences if not absence.is_over]


def test_nobody_who_is_looking_is_called_however_long_they_think():
    harness = TableHarness.dealt()
    harness.attach(harness.mover, "another tab", hidden=True)
    harness.wait(89)
    harness.play_until(lambda: harness.game.outcome)
    assert harness.absences == []


def test_a_hidden_page_is_called_as_its_turn_begins_and_nobody_else_can_tell():
    harness = TableHarness.dealt()
    seat = (harness.mover + 1) % 4
    heard, stored = len(harness.frames[harness.mover]), len(harness.log)
    assert not harness.command(seat, hidden=True).HasField("error")
    harness.wait(10)
    assert (harness.absences, len(harness.frames[harness.mover]), len(harness.log)) == ([], heard, stored)
    harness.play_until_choice_of(seat)
    harness.wait(0)
    assert harness.absences == [to_move(seat, ms_left=90_000)]
    harness.attach(seat)
    assert harness.absences[1:] == [over(seat)]


def test_a_glance_elsewhere_or_a_reload_brings_no_call():
    harness = TableHarness.dealt()
    seat = harness.mover
    harness.command(seat, hidden=True)
    harness.wait(2)
    harness.command(seat, hidden=False)
    harness.detach(seat)
    harness.wait(2)
    harness.attach(seat)
    harness.wait(60)
    assert harness.absences == []


def test_a_move_that_plays_itself_brings_no_call():
    harness = TableHarness.dealt()
    harness.play_until(lambda: harness.mover is not None and not harness.legal[0].placements)
    harness.command(harness.mover, hidden=True)
    harness.now += 3
    harness.wait(0)
    assert harness.absences == []


def test_an_absence_has_one_call_through_reconnections_and_a_takeover():
    harness = TableHarness.dealt()
    seat = harness.mover
    harness.command(seat, hidden=True)
    harness.wait(5)
    harness.detach(seat)
    harness.attach(seat, hidden=True)
    harness.wait(85)
    assert harness.absences == [to_move(seat, ms_left=87_000), over(seat)]
    harness.restore()
    for each in range(4):
        harness.attach(each, hidden=each == seat)
    harness.play_until_choice_of(seat)
    harness.wait(30)
    assert (harness.game.seats[seat].bot, len(calls(harness))) == (BOT_REASON_TIMEOUTS, 1)


def test_the_next_absence_has_its_own_call():
    harness = TableHarness.dealt()
    for hidden in (True, False, True):
        harness.command(harness.mover, hidden=hidden)
        harness.wait(5)
    assert len(calls(harness)) == 2


def test_a_closed_page_is_called_before_the_bot_even_if_its_turn_does_not_come():
    harness = TableHarness.dealt(turn=0, reserve=0)
    seat = (harness.mover + 1) % 4
    harness.detach(seat)
    harness.wait(59)
    assert harness.absences == [Absence(table_id="tabletable22", player_id=f"player{seat}", ms_left=45_000)]
    harness.wait(1)
    assert (harness.game.seats[seat].bot, harness.absences[1:]) == (BOT_REASON_AWAY, [over(seat)])


def test_with_no_clock_a_call_has_no_deadline_and_a_pause_ends_it():
    harness = TableHarness.dealt(turn=0, reserve=0)
    seat = harness.mover
    harness.command(seat, hidden=True)
    harness.wait(3)
    for each in range(4):
        harness.command(each, pause=True)
    assert harness.absences == [to_move(seat), over(seat)]


def test_a_takeover_calls_nobody_who_is_looking_and_still_calls_a_hidden_page():
    harness = TableHarness.dealt()
    harness.restore()
    harness.wait(10)
    for seat in range(4):
        harness.attach(seat, hidden=seat == harness.mover)
    assert harness.absences == []
    harness.wait(3)
    assert [absence.player_id for absence in harness.absences] == [f"player{harness.mover}"]


def test_nobody_is_called_to_practice_or_to_a_seat_that_they_have_left():
    practice, left = TableHarness.dealt(bots=(1, 2, 3)), TableHarness.dealt()
    practice.command(0, hidden=True)
    left.command(0, leave={})
    left.detach(0)
    for harness in (practice, left):
        harness.wait(200)
        assert harness.absences == []


def test_a_call_is_repeated_as_the_same_one_while_it_is_true_even_by_the_next_owner():
    harness = TableHarness.dealt()
    seat = harness.mover
    harness.command(seat, hidden=True)
    harness.wait(13)
    assert [each.ms_left for each in harness.absence_messages] == [87_000, 82_000, 77_000]
    harness.restore()
    for each in range(4):
        harness.attach(each, hidden=each == seat)
    harness.wait(5)
    harness.command(seat, hidden=False)
    harness.wait(20)
    assert [each.is_over for each in harness.absence_messages] == [False] * 4 + [True]
    assert harness.absences == [to_move(seat, ms_left=87_000), over(seat)]


def test_the_repeats_end_before_the_lobby_forgets_the_call():
    harness = TableHarness.dealt(turn=0, reserve=0)
    harness.command(harness.mover, hidden=True)
    harness.wait(603)
    harness.absence_messages.clear()
    harness.restore()
    for each in range(4):
        harness.attach(each, hidden=each == harness.mover)
    harness.wait(600)
    assert harness.absence_messages == []
