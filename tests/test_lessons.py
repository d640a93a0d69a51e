"""The lessons' moves and numbers are the engine's, and what their texts say of the table is so."""

import json

import pytest

from kozel_engine import KNOCK, TILES, Move, RoundEnd, Rules, Tile, verify
from tests.course import COURSE, SOURCES, STEPS, asked, played

RESULTS = json.loads((SOURCES / "game/examples.json").read_text())["lessonResults"]
MOVES = [name for name, step in STEPS.items() if "legal" in step]
COUNTS = [name for name in STEPS if name not in MOVES]
YOU, LEFT, PARTNER = 0, 1, 2


def solved(name):
    return played(STEPS[name]["record"], STEPS[name]["to"])


def wrong_tries(name):
    right = asked(name, 1).round.plays[-1].move
    for move in asked(name).round.legal_moves:
        if move != right:
            match = asked(name)
            match.play(move)
            yield match


def ends(match):
    return sorted(match.round.line.ends.values())


def hand(match, seat=YOU):
    return " ".join(sorted(map(str, match.round.hands[seat])))


def knocks(name, seat):
    """The ends at each knock of `seat` that the learner watches before being asked."""
    step, plays = STEPS[name], asked(name).round.plays
    watched = range(step["from"], step["at"])
    return [ends(played(step["record"], index)) for index in watched if plays[index] == (seat, KNOCK)]


@pytest.mark.parametrize("name", COURSE["records"])
def test_a_round_is_legal_by_the_usual_rules_and_comes_to_what_is_shown(name):
    assert verify(json.dumps(COURSE["records"][name])).ok
    match = played(name)
    assert match.rules == Rules()
    results = [
        {
            "worth": list(line.worth),
            "sides": [side.worth for side in line.sides],
            "score": list(line.after.score),
            "hanging": list(line.after.hanging),
            "eggs": line.after.eggs,
            "goats": list(match.goats),
        }
        for line in match.score_sheet
    ]
    assert results == ([RESULTS[name]] if name in RESULTS else [])


@pytest.mark.parametrize("name", MOVES)
def test_the_learner_is_offered_just_the_legal_moves_and_makes_no_other(name):
    step, round_ = STEPS[name], asked(name).round
    assert [Move.parse(text) for text in step["legal"]] == list(round_.legal_moves)
    own = [index for index, play in enumerate(solved(name).round.plays) if play.seat == YOU]
    assert [index for index in own if index >= step["from"]] == [step["at"]]


@pytest.mark.parametrize("name", COUNTS)
def test_the_right_count_is_the_engines(name):
    step, [line] = STEPS[name], asked(name).score_sheet
    counted = line.after.eggs if line.end == RoundEnd.EGGS else line.sides[1].written
    assert step["answer"] == counted
    assert step["choices"].count(counted) == 1


@pytest.mark.parametrize(
    ("name", "before", "after_right", "after_wrong"),
    [
        ("lead", None, [1, 1], []),
        ("match", [3, 6], [2, 6], []),
        ("end", [4, 5], [5, 5], [[4, 4]]),
        ("double", [2, 4], [2, 4], [[0, 4]]),
        ("knock", [2, 6], [2, 6], []),
        ("doubles", [0, 4], [0, 4], [[0, 4], [0, 4]]),
        ("out", [3, 4], [4, 5], []),
        ("fish", [4, 6], [6, 6], [[4, 4]]),
        ("heavy", [2, 6], [2, 2], [[6, 6]]),
        ("cover", [3, 5], [3, 3], [[5, 5]]),
        ("block", [1, 2], [1, 1], [[2, 2]]),
        ("suit", [0, 5], [3, 5], [[0, 2]]),
    ],
)
def test_the_ends_are_as_the_text_says(name, before, after_right, after_wrong):
    assert (ends(asked(name)) if asked(name).round.plays else None) == before
    assert ends(asked(name, 1)) == after_right
    assert [ends(match) for match in wrong_tries(name)] == after_wrong


def test_two_doubles_leave_one_tile_which_goes_out():
    assert [hand(match) for match in wrong_tries("doubles")] == ["0-0 3-5", "3-5 4-4"]
    assert hand(solved("doubles")) == "3-5"
    assert [solved(name).round.went_out for name in ("out", "count", "hang", "goat")] == [YOU] * 4


def test_keeping_the_six_would_cost_fifty():
    [wrong] = wrong_tries("six")
    assert (hand(wrong), len(wrong.round.hands[LEFT])) == ("6-6", 1)
    assert wrong.play(wrong.round.legal_moves[0]).worth[YOU] == 50
    assert (hand(solved("six")), solved("six").round.went_out) == ("3-5", LEFT)


def test_the_lone_blank_makes_the_opponents_the_goat():
    assert (hand(solved("goat"), LEFT), solved("goat").goats) == ("0-0", (1,))


def test_the_last_six_makes_a_fish_that_the_learner_wins():
    held = [tile for tiles in asked("fish").round.hands for tile in tiles]
    assert [tile for tile in TILES if "6" in str(tile) and tile in held] == [Tile.parse("4-6")]
    [line], [wrong] = solved("fish").score_sheet, wrong_tries("fish")
    assert (line.end, line.sides[0].won, wrong.round.is_over) == (RoundEnd.FISH, True, False)


def test_the_heavy_hands_fish_is_lost_whoever_holds_the_other_tiles():
    [wrong] = wrong_tries("heavy")
    [line] = wrong.score_sheet
    assert (line.end, hand(wrong)) == (RoundEnd.FISH, "0-0")
    assert line.worth[YOU] > sum(line.worth[1:])
    assert solved("heavy").round.went_out == PARTNER


def test_the_partner_knocks_on_fives_and_moves_once_they_are_covered():
    assert knocks("cover", PARTNER) == [[2, 5]]
    seat, move = solved("cover").round.plays[-1]
    assert (seat, len(move.tiles)) == (PARTNER, 1)


def test_the_opponent_knocks_on_ones_twice():
    round_ = solved("block").round
    assert knocks("block", LEFT) == [[1, 1]]
    assert (round_.plays[-1], len(round_.hands[LEFT])) == ((LEFT, KNOCK), 6)


def test_the_partner_opens_three_fives_and_goes_out():
    opened = [
        played("suit", index + 1).round.line.ends[move.placements[0].end]
        for index, (seat, move) in enumerate(asked("suit").round.plays)
        if seat == PARTNER
    ]
    assert (opened.count(5), opened[-1], solved("suit").round.went_out) == (3, 5, PARTNER)
