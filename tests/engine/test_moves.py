"""Positions that the conformance records do not reach."""

import pickle

import pytest

from kozel_engine import (
    Code,
    Deal,
    End,
    IllegalMoveError,
    Match,
    Move,
    NotationError,
    Rules,
    RulesError,
    Tile,
)

DEAL = Deal.parse(
    "3-4 0-1 0-2 0-3 0-4 1-2 6-6",
    "3-3 4-4 0-5 0-6 1-3 1-4 5-5",
    "0-0 1-1 1-5 1-6 2-3 2-4 3-5",
    "2-2 2-5 2-6 3-6 4-5 4-6 5-6",
)


def after(*moves, **settings):
    match = Match(Rules(**settings), leader=0)
    match.deal(DEAL)
    for move in moves:
        match.play(move)
    return match


def fault(match, move):
    with pytest.raises(IllegalMoveError) as raised:
        match.play(move)
    return raised.value.code


def test_the_leads_first_number_becomes_the_left_end():
    assert after("4-3").round.line.ends == {End.L: 4, End.R: 3}
    assert Move.parse("4-3") in after().round.legal_moves


def test_two_doubles_go_together_in_either_order_and_are_never_forced():
    legal = after("3-4").round.legal_moves
    assert all(Move.parse(move) in legal for move in ("L:3-3 R:4-4", "R:4-4 L:3-3", "L:3-3"))


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("L:3-3 R:1-4", Code.NOT_ALLOWED),
        ("L:3-3 L:4-4", Code.NOT_ALLOWED),
        ("L:3-3!", Code.NOT_ALLOWED),
        ("3-3", Code.NOT_ALLOWED),
        ("L:3-3 R:3-3", Code.NOT_IN_HAND),
        ("L:4-4 R:6-6", Code.DOES_NOT_FIT),
        ("U:3-3", Code.DOES_NOT_FIT),
        ("draw", Code.MUST_PLAY),
    ],
)
def test_a_moves_first_fault_is_named(move, code):
    assert fault(after("3-4"), move) == code


def test_in_osel_the_first_of_two_doubles_is_the_cross():
    assert after("3-4", "R:4-4 L:3-3", variant="osel").round.line.ends == {"L": 3, "R": 4, "U": 4, "D": 4}


def test_in_osel_a_cross_face_down_opens_nothing_and_there_is_no_other():
    assert after("3-4", "L:3-3! R:4-4", variant="osel").round.line.ends == {"R": 4}


def test_in_osel_closing_every_end_is_a_fish_at_once():
    assert after("3-4", "L:3-3! R:4-4!", variant="osel").score_sheet[0].end == "fish"


def test_in_osel_an_end_must_be_open_before_the_move():
    assert fault(after("3-4", variant="osel"), "L:3-3 U:5-5") == Code.DOES_NOT_FIT


def test_a_match_undecided_after_round_1024_has_no_goat():
    match = Match(Rules(fish_tie="void", next_lead="first_lead"))
    tied = Deal.parse(
        "3-5 0-0 3-6 0-1 2-6 1-6 5-5",
        "0-4 3-3 0-5 2-5 0-6 1-5 1-3",
        "2-4 0-3 1-1 0-2 5-6 1-4 4-5",
        "3-4 6-6 2-3 2-2 4-6 4-4 1-2",
    )
    while not match.is_over:
        round_ = match.deal(tied)
        while not round_.is_over:
            match.play(round_.legal_moves[0])
    assert (len(match.rounds), match.goats) == (1024, ())


@pytest.mark.parametrize("text", ["", "7-1", "1-", "X:1-4", "1-4 knock", "11-4", "L:1-4!!", "１-４"])
def test_what_cannot_be_read_is_another_error_than_what_may_not_be_played(text):
    with pytest.raises(NotationError):
        Move.parse(text)


def test_there_is_one_of_each_tile():
    assert Tile(4, 1) is Tile.parse("1|4") is pickle.loads(pickle.dumps(Tile(1, 4)))


@pytest.mark.parametrize(
    "settings", [{"players": True}, {"target": 101.0}, {"draw": 1}, {"self": 1}, {"variant": None}]
)
def test_a_setting_of_the_wrong_kind_is_refused_by_name(settings):
    with pytest.raises(RulesError) as raised:
        Rules.from_dict(settings)
    assert [raised.value.setting] == list(settings)
