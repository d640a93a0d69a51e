import random
from collections import Counter

import pytest

from kozel_api.moves import move_from_proto, move_to_proto
from kozel_api.puzzles import CLEAR_MARGIN, legal_actions, option_of, puzzle_id, write_puzzles
from kozel_bot.analysis.themes import is_explained
from kozel_bot.puzzles.position import Position
from kozel_engine import Tile
from kozel_rating.puzzles.shipped import FILE, read_shipped
from tests.bot.puzzle_positions import OTHERS, Unseen, match_at

AT_LEAST = 1000


@pytest.fixture(scope="module")
def shipped():
    return read_shipped()


def test_the_file_is_as_the_script_writes_it_and_each_id_is_its_positions(shipped):
    assert write_puzzles(shipped) == FILE.read_text()
    assert [puzzle.id for puzzle in shipped] == sorted(set(map(puzzle_id, shipped)))


def test_enough_ship_of_each_theme_and_for_weak_and_strong_solvers(shipped):
    by_theme = Counter(puzzle.theme for puzzle in shipped)
    assert (len(shipped) >= AT_LEAST, len(by_theme)) == (True, 5)
    assert min(by_theme.values()) >= len(shipped) // 15
    assert sum(puzzle.rating < 1200 for puzzle in shipped) >= len(shipped) // 20
    assert sum(puzzle.rating > 1750 for puzzle in shipped) >= len(shipped) // 20


def test_the_engine_reaches_every_position_and_its_legal_moves_are_the_options(shipped):
    generator = random.Random(1)
    for puzzle in shipped:
        knowledge = Position.of_puzzle(puzzle).knowledge
        round_ = match_at(knowledge, generator).round
        assert (round_.turn, round_.is_over, set(round_.hands[0])) == (0, False, knowledge.hand), puzzle.id
        assert set(map(move_from_proto, legal_actions(puzzle))) == set(round_.legal_moves), puzzle.id
        reached = {option_of(puzzle, move_to_proto(move)) for move in round_.legal_moves}
        assert reached == set(range(len(puzzle.options))), puzzle.id
        assert all(move_from_proto(each.candidate.action) in round_.legal_moves for each in puzzle.options)


def test_every_answer_is_clear_explained_and_does_not_just_go_out(shipped):
    for puzzle in shipped:
        answer, *wrong = (option.candidate for option in puzzle.options)
        assert answer.chance - max(each.chance for each in wrong) >= CLEAR_MARGIN, puzzle.id
        assert all(option.reasons for option in puzzle.options), puzzle.id
        assert is_explained(puzzle.theme, (r for each in puzzle.options for r in each.reasons)), puzzle.id
        assert len(answer.action.placements) < len(puzzle.hand), puzzle.id


def test_no_puzzle_places_a_hidden_tile_unless_the_knocks_and_counts_prove_it(shipped):
    for puzzle in shipped:
        unseen = Unseen(Position.of_puzzle(puzzle).knowledge)
        for hand in puzzle.hands:
            for tile in map(Tile.parse, hand.holds):
                assert [seat for seat in OTHERS if unseen.can_be(tile, seat)] == [hand.seat], puzzle.id
            lacked = (tile for tile in unseen.holders if {tile.low, tile.high} & set(hand.lacks))
            assert not any(unseen.can_be(tile, hand.seat) for tile in lacked), puzzle.id
            assert all(likely.chance < 1 for likely in hand.likely), puzzle.id
