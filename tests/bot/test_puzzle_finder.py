import random
from collections import Counter
from dataclasses import replace

import pytest

from bench import check_puzzles, find_puzzles
from kozel.internal.v1.puzzle_store_pb2 import MinedRound
from kozel.v1 import review_pb2 as pb
from kozel_api.moves import move_from_proto, move_to_proto
from kozel_api.puzzles import may_hold_puzzle, option_of, read_puzzles, write_puzzles
from kozel_api.rules import rules_to_proto
from kozel_bot.analysis.choice import Analysis
from kozel_bot.knowledge import PublicRound, SeatKnowledge
from kozel_bot.move_search import MoveSearch
from kozel_bot.puzzles import finder, trial
from kozel_bot.puzzles.difficulty import is_obvious, starting_rating
from kozel_bot.puzzles.finder import THEMES, find_puzzle, first_puzzle, result_of_steps
from kozel_bot.puzzles.played_rounds import mine_round
from kozel_bot.puzzles.position import Position
from kozel_engine import Move, Rules
from tests.bot.puzzle_positions import FISH, match_at, round_to_mine, view


def puzzle_in(knowledge, themes=THEMES):
    return result_of_steps(find_puzzle(knowledge, themes))


def mined_from(request):
    mined = MinedRound()
    list(mine_round(request, mined))
    assert mined.done
    return list(mined.puzzles)


@pytest.fixture(scope="module")
def fish():
    return puzzle_in(FISH)


def test_a_fish_that_surely_wins_is_a_puzzle_with_its_theme_and_reason(fish):
    assert [str(move_from_proto(option.candidate.action)) for option in fish.options] == ["R:2-4", "L:2-4"]
    assert (fish.theme, fish.options[1].reasons[0].kind) == (pb.THEME_FISH, pb.REASON_KIND_MAKES_FISH)
    assert [hand.seat for hand in fish.hands] == [1, 2, 3]
    assert read_puzzles(write_puzzles([fish])) == [fish]


def test_the_id_of_a_position_never_changes():
    assert Position(FISH).to_puzzle().id == "arel7rup4g"


def test_swapping_hidden_tiles_or_turning_the_seats_changes_no_puzzle(fish):
    generator, hidden = random.Random(1), set()
    for seat in range(4):
        match = match_at(FISH, generator, seat)
        hidden.add(tuple(frozenset(match.round.hands[(seat + after) % 4]) for after in (1, 2, 3)))
        assert mined_from(round_to_mine(match, generator)) == [fish]
    assert len(hidden) > 2


def test_swapping_hidden_tiles_changes_nothing_at_any_choice_of_self_play_up_to_its_first_puzzle():
    generator, puzzle = random.Random(1), None
    choices = (knowledge for round_ in find_puzzles.self_play(1, 0) for knowledge in round_[::-1])
    while puzzle is None:
        knowledge = next(choices)
        puzzle, dealt_again = puzzle_in(knowledge), match_at(Position(knowledge).knowledge, generator)
        assert puzzle_in(SeatKnowledge.in_match(dealt_again)) == puzzle


def test_earlier_rounds_have_no_say(fish):
    match = match_at(FISH, random.Random(1))
    assert puzzle_in(replace(FISH, earlier=((FISH.public_round, match.round.deal),) * 4)) == fish


@pytest.mark.parametrize("doubter", ["varied", "strong", "careless"])
@pytest.mark.parametrize("doubt", ["prefers the other move", "sees little in it", "finds no deal"])
def test_each_model_of_the_others_can_refuse_an_answer(monkeypatch, doubter, doubt):
    class Doubting(MoveSearch):
        def batch(self, moves):
            means = super().batch(moves)
            return {"prefers the other move": means[::-1], "sees little in it": means / 100}.get(doubt)

    def search(knowledge, generator, model):
        return (Doubting if model == doubter else MoveSearch)(knowledge, generator, model)

    monkeypatch.setattr(trial, "MoveSearch", search)
    assert puzzle_in(FISH) is None


@pytest.mark.parametrize("fault", ["another answer", "a small margin", "noise", "no reason", "theme"])
def test_the_long_search_can_refuse_an_answer(monkeypatch, fault):
    class Doubting(Analysis):
        def steps(self):
            yield from super().steps()
            self.theme = pb.THEME_DOUBLE if fault == "theme" else self.theme

        def candidates(self):
            best, other = super().candidates()
            if fault == "another answer":
                best.action.CopyFrom(other.action)
            other.chance = best.chance - 0.02 if fault == "a small margin" else other.chance
            other.mistake = fault != "noise"
            return [best, other]

        def reasons(self, better, worse):
            return [] if fault == "no reason" else super().reasons(better, worse)

    monkeypatch.setattr(finder, "Analysis", Doubting)
    assert puzzle_in(FISH) is None


def test_going_out_is_no_puzzle_even_for_beginners(monkeypatch):
    monkeypatch.setattr(finder, "_OBVIOUS_SHARE", 1)
    position = Position(view("3-4,knock,knock,knock", "3-3 4-4"))
    assert not finder._is_worth_solving(position, Move.parse("L:3-3 R:4-4"), "any")
    assert finder._is_worth_solving(position, Move.parse("L:3-3"), "any")


def test_few_of_the_answers_that_every_simple_rule_gives_are_kept():
    position = Position(view("1-6", "6-6 0-1 2-3"))
    heavy, light = Move.parse("R:6-6"), Move.parse("L:0-1")
    assert (is_obvious(position, heavy), is_obvious(position, light)) == (True, False)
    assert 5 < sum(finder._is_worth_solving(position, heavy, str(seed)) for seed in range(200)) < 40
    assert all(finder._is_worth_solving(position, light, str(seed)) for seed in range(20))


def test_a_puzzle_is_rated_higher_the_more_players_miss_it_and_the_longer_a_search_it_needs():
    position = Position(view("1-6", "6-6 0-1 2-3"))
    heavy, light = Move.parse("R:6-6"), Move.parse("L:0-1")
    cases = [(heavy, heavy, 0), (light, light, 0), (light, heavy, 0), (light, heavy, 16), (light, heavy, 1e9)]
    assert [starting_rating(position, *case) for case in cases] == [800, 1200, 1550, 1870, 2190]


@pytest.mark.parametrize(
    "knowledge",
    [
        view("3-3", "3-4 0-1 0-2 0-5 1-2 1-5 6-6"),
        replace(view("", "1-1 0-1 0-2 0-5 1-2 3-5 6-6"), public_round=PublicRound(0, True, ())),
        replace(FISH, rules=Rules(lone_six=12)),
    ],
    ids=["one tile on two ends of a suit", "a forced lead", "other rules"],
)
def test_nothing_is_searched_without_a_real_choice_under_the_default_rules(knowledge):
    assert (list(find_puzzle(knowledge)), puzzle_in(knowledge)) == ([], None)


def test_a_theme_that_is_not_wanted_is_passed_over():
    assert puzzle_in(FISH, [pb.THEME_DOUBLE]) is None


def test_a_round_gives_only_its_first_puzzle(fish):
    choices = iter([view("3-3", "3-4 0-1 0-2 0-5 1-2 1-5 6-6"), FISH, FISH])
    assert (result_of_steps(first_puzzle(choices)), list(choices)) == (fish, [FISH])


def test_a_played_round_is_searched_only_where_its_review_shows_a_margin_under_the_default_rules():
    generator = random.Random(1)
    clear, close = (round_to_mine(match_at(FISH, generator), generator, margin) for margin in (0.5, 0.02))
    assert (may_hold_puzzle(close.rules, close.review), mined_from(close)) == (False, [])
    assert may_hold_puzzle(clear.rules, clear.review)
    assert not may_hold_puzzle(rules_to_proto(Rules(target=125)), clear.review)
    assert not may_hold_puzzle(clear.rules, pb.RoundReview(number=1))


@pytest.mark.parametrize(
    ("moves", "hand", "options", "tries"),
    [
        ("3-3", "3-4 3-5 0-0", ["R:3-4", "L:3-5"], {"L:3-4": 0, "R:3-4": 0, "R:3-5": 1, "L:3-6": None}),
        ("3-4", "3-3 4-4 0-0", ["L:3-3 R:4-4", "L:3-3", "R:4-4"], {"R:4-4 L:3-3": 0, "R:3-3": None}),
        ("3-4", "3-3 4-4 0-0", ["L:3-3", "L:3-3 R:4-4", "R:4-4"], {"L:3-3 L:3-3": None, "L:3-3!": None}),
        ("", "1-2 5-6", ["1-2", "5-6"], {"2-1": 0, "6-5": 1, "L:1-2": None, "knock": None}),
        ("1-3,L:1-5", "3-5 0-0", ["L:3-5", "R:3-5"], {"L:3-5": 0, "R:3-5": 1, "3-5": None}),
    ],
)
def test_moves_that_lead_to_the_same_position_are_the_same_answer(moves, hand, options, tries):
    puzzle = Position(view(moves, hand)).to_puzzle()
    for option in options:
        puzzle.options.add().candidate.action.CopyFrom(move_to_proto(Move.parse(option)))
    assert {move: option_of(puzzle, move_to_proto(Move.parse(move))) for move in tries} == tries
    assert option_of(puzzle, pb.Candidate().action) is None


def test_the_check_keeps_a_right_answer_and_not_a_wrong_one(fish, monkeypatch):
    monkeypatch.setattr(check_puzzles, "CHECK_BATCHES", 8)
    wrong = type(fish).FromString(fish.SerializeToString())
    wrong.options.reverse()
    verdicts = [check_puzzles.check(2, puzzle.SerializeToString()) for puzzle in (fish, wrong)]
    assert [verdict.keeps_answer for verdict in verdicts] == [True, False]


def test_the_same_seed_plays_the_same_match():
    first, again, other = (next(find_puzzles.self_play(seed, 0)) for seed in (1, 1, 2))
    assert first == again != other


def test_the_script_stops_looking_for_a_common_theme_and_goes_on_for_a_rare_one():
    def wanted(*counts):
        return find_puzzles.wanted_themes(Counter(dict(zip(THEMES, counts, strict=True))), 1200)

    assert wanted(360, 100, 300, 50, 200) == list(THEMES[1:])
    assert wanted(360, 100, 360, 99, 300) == [pb.THEME_COUNTING]
    assert wanted(360, 100, 360, 100, 280) == []
