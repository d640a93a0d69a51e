"""What a table's code can and cannot do to a tournament."""

import pytest

from kozel.v1 import score_sheet_pb2 as pb
from kozel.v1.tournament_pb2 import DECISION_TYPED, ROUND_STATE_PAIRED
from kozel_lobby.score_sheets import table_actions, table_games
from kozel_lobby.tournaments.play.sheets import drop_outdated
from tests.tournaments.harness import TournamentHarness, copy_of, refused

KEEPER, RIVAL = "the keeper's phone", "the other pair's phone"


def out(side, pips, **more):
    return {"went_out": side, "held": [{} if one == side else {"pips": pips} for one in (0, 1)], **more}


WHOLE = [out(1, 40), out(0, 60), out(0, 44)]


class SheetHarness(TournamentHarness):
    def __init__(self, format_="SWISS", entries=4, **chosen):
        super().__init__(format_, in_person=True, **chosen)
        for number in range(entries):
            self.do(
                add={"players": [{"name": f"{number}"}]} if "partners" in chosen else {"name": f"{number}"}
            )
        self.do(start=True)

    def at(self, table, device=KEEPER, known=""):
        return table_games.shown_at(self.tournament, table, device, known)

    def save(self, table, rounds, device=KEEPER, *, game_id=None, seen=None, revision=None, stopped=False):
        game = self.at(table).game
        request = pb.SaveTableSheetRequest(
            device=device,
            game_id=game_id or game.id,
            seen_revision=game.sheet.revision if seen is None else seen,
            sheet={"rounds": rounds, "stopped": stopped, "revision": revision or game.sheet.revision + 1},
        )
        self._change(lambda event: table_actions.save(event, table, request))

    def answer(self, table, device=RIVAL, *, agree=True, seen=None, game_id=None):
        game = self.at(table).game
        request = pb.AnswerTableSheetRequest(
            device=device, game_id=game_id or game.id, seen_revision=seen or game.sheet.revision, agree=agree
        )
        self._change(lambda event: table_actions.answer(event, table, request))

    def _change(self, change):
        outcome = super()._change(change)
        drop_outdated(self.tournament)
        return outcome


def test_the_running_score_counts_for_nothing_until_the_other_pair_confirms():
    evening = SheetHarness()
    game = evening.games[0]
    evening.save(1, WHOLE[:2])
    assert (game.score, game.sheet.state) == ([40, 60], pb.SHEET_STATE_IN_PLAY)
    with refused("too_early", "sheet_not_finished"):
        evening.answer(1)
    evening.save(1, WHOLE)
    assert evening.places == [(1, entry) for entry in range(1, 5)]
    assert (evening.at(1).game.kept_by_you, evening.at(1, RIVAL).game.kept_by_you) == (True, False)
    with refused("forbidden", "sheet_is_yours"):
        evening.answer(1, KEEPER)
    evening.answer(1)
    game = evening.games[0]
    assert (game.decision, game.score, game.winner) == (DECISION_TYPED, [40, 104], game.entries[0])
    assert not game.HasField("sheet")
    assert (evening.event.log[-1].confirmed_at_table, evening.event.log[-1].HasField("by")) == (1, False)


def test_a_dispute_lasts_until_the_sheet_is_changed_and_a_changed_sheet_is_looked_at_again():
    evening = SheetHarness()
    evening.save(1, WHOLE)
    evening.answer(1, agree=False)
    assert evening.games[0].sheet.state == pb.SHEET_STATE_DISPUTED
    evening.save(1, [*WHOLE[:2], out(1, 70)], RIVAL)
    assert (evening.games[0].sheet.state, evening.games[0].sheet.winner) == (pb.SHEET_STATE_FINISHED, 1)
    with refused("stale", "sheet_changed"):
        evening.answer(1, KEEPER, seen=1)
    with refused("forbidden", "sheet_is_yours"):
        evening.answer(1, RIVAL)
    evening.answer(1, KEEPER)
    assert evening.at(1).game.result == pb.TableResult(score=[110, 60], winner=1)


def test_a_code_changes_no_other_table_and_no_result():
    evening = SheetHarness(rounds=2)
    first, second = (evening.at(table).game.id for table in (1, 2))
    other = copy_of(evening.games[1])
    evening.save(1, WHOLE)
    evening.answer(1)
    with refused("stale", "sheet_game_gone"):
        evening.save(1, WHOLE, game_id=second)
    assert evening.games[1] == other
    evening.save(2, WHOLE)
    with refused("stale", "sheet_game_gone"):
        evening.answer(1, game_id=second)
    assert not evening.at(1, known=second).HasField("earlier")
    evening.answer(2)

    # It is the next round, and a phone that was offline sends what it has.
    before = copy_of(evening.tournament)
    with refused("stale", "sheet_has_result"):
        evening.save(1, WHOLE[:1], game_id=first, revision=9)
    with refused("stale", "sheet_has_result"):
        evening.answer(1, game_id=first, agree=False)
    assert evening.tournament == before
    table = evening.at(1, known=first)
    assert (table.game.round, table.game.HasField("sheet"), table.earlier.result.score) == (
        2,
        False,
        [40, 104],
    )


def test_a_sheet_does_not_land_on_a_round_that_was_paired_again():
    evening = SheetHarness(entries=16)
    known, meeting = evening.at(1).game.id, evening.meetings[0]
    evening.save(1, WHOLE[:1])
    while evening.meetings[0] == meeting:
        evening.do(pair_again=1)
    with refused("stale", "sheet_game_gone"):
        evening.save(1, WHOLE, game_id=known)
    assert not any(game.score or game.HasField("sheet") for game in evening.games)


def test_a_typed_result_a_forfeit_and_a_cancellation_close_the_sheet():
    evening = SheetHarness(entries=6)
    for table in (1, 2, 3):
        evening.save(table, WHOLE[:2])
    evening.beats(*evening.meetings[0])
    evening.do(result={"round": 1, "entries": evening.meetings[1], "winner": evening.meetings[1][1]})
    assert [(game.score, game.HasField("sheet")) for game in evening.games[:2]] == [
        ([51, 101], False),
        ([], False),
    ]
    for table in (1, 2):
        with refused("stale", "sheet_has_result"):
            evening.save(table, WHOLE)
    evening.do(cancel=True)
    with refused("tournament_over"):
        evening.save(3, WHOLE)


@pytest.mark.parametrize("chosen", [{}, {"partners": "PARTNERS_CHANGING"}, {"format_": "WINNERS_STAY"}])
def test_a_winner_who_goes_home_before_the_sheet_is_confirmed_keeps_the_win(chosen):
    evening = SheetHarness(entries=8, **chosen)
    evening.save(1, WHOLE)
    winner = evening.games[0].entries[0]
    with refused("too_late", "entry_has_played"):
        evening.do(delete=winner)
    evening.do(withdraw=winner)
    evening.answer(1)
    assert (evening.games[0].winner, evening.games[0].score) == (winner, [40, 104])


def test_a_latecomer_in_the_break_leaves_the_sheet_of_a_table_that_has_begun():
    evening = SheetHarness(break_seconds=600)
    evening.save(1, WHOLE[:2])
    evening.do(add={"name": "late"})
    assert (len(evening.at(1).game.sheet.rounds), evening.games[0].score) == (2, [40, 60])


def test_a_game_cut_short_is_shown_as_no_result_and_keeps_its_score_for_the_organiser():
    evening = SheetHarness("WINNERS_STAY")
    evening.save(1, WHOLE)
    known = evening.at(1).game
    assert known.round == 0
    evening.do(finish=True)
    shown = evening.at(1, known=known.id)
    assert (shown.HasField("game"), shown.HasField("earlier"), evening.games[0].score) == (
        False,
        False,
        [40, 104],
    )


def test_a_phone_may_repeat_and_overtake_itself_but_not_overwrite_another():
    evening = SheetHarness()
    evening.save(1, WHOLE[:1], seen=0, revision=1)
    evening.save(1, WHOLE, seen=0, revision=3)
    evening.save(1, WHOLE[:2], seen=0, revision=2)
    assert evening.games[0].score == [40, 104]
    with refused("stale", "sheet_changed"):
        evening.save(1, WHOLE[:1], RIVAL, seen=1, revision=4)
    with refused("bad_request"):
        evening.save(1, WHOLE[:1], revision=2**32 - 1)
    with refused("bad_request"):
        evening.save(1, WHOLE[:1], device="")


def test_a_table_cannot_start_the_round_for_the_others():
    evening = SheetHarness(break_seconds=600)
    evening.save(1, WHOLE)
    with refused("too_early", "sheet_before_round"):
        evening.answer(1)
    assert evening.event.round.state == ROUND_STATE_PAIRED


def test_only_a_round_with_a_time_limit_is_stopped_and_the_better_score_wins():
    with refused("forbidden", "sheet_no_time_limit"):
        SheetHarness().save(1, WHOLE[:2], stopped=True)
    evening = SheetHarness(round_minutes=30)
    with refused("no_winner"):
        evening.save(1, [out(0, 20), out(1, 20)], stopped=True)
    evening.save(1, WHOLE[:2], stopped=True)
    evening.answer(1)
    assert evening.at(1).game.result == pb.TableResult(score=[40, 60], winner=0)


def test_a_knockout_in_sea_kozel_wins_from_behind():
    evening = SheetHarness(rules={"variant": "sea"})
    evening.save(1, [out(0, 90), out(1, 5, out_with_blank=True)])
    evening.answer(1)
    assert evening.at(1).game.result == pb.TableResult(score=[90, 0], winner=1)


def test_people_who_came_alone_are_named_in_twos():
    evening = SheetHarness(entries=9, partners="PARTNERS_CHANGING")
    assert [[len(side.players) for side in evening.at(table).game.sides] for table in (1, 2, 3)] == [
        [2, 2],
        [2, 2],
        [],
    ]
    evening.save(2, WHOLE)
    evening.answer(2)
    assert evening.games[1].score == [40, 104]


def test_in_winners_stay_a_code_opens_each_game_of_its_table_in_turn():
    evening = SheetHarness("WINNERS_STAY", entries=5, tables=2)
    assert table_games.tables_needed(evening.tournament) == 2
    played = set()
    for _ in range(4):
        game = evening.at(2).game
        played.add(game.id)
        evening.save(2, WHOLE)
        evening.answer(2)
        assert evening.at(2, known=game.id).earlier.result.score == [40, 104]
    assert (len(played), evening.at(1).game.HasField("result")) == (4, False)


@pytest.mark.parametrize(("format_", "entries", "tables"), [("SWISS", 7, 4), ("KNOCKOUT", 9, 8)])
def test_there_is_a_code_for_every_table(format_, entries, tables):
    assert table_games.tables_needed(SheetHarness(format_, entries).tournament) == tables
