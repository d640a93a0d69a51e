"""The numbers on the rules pages are the engine's."""

import json
from pathlib import Path

import pytest

from kozel_engine import TILES, Deal, Match, Move, RoundEnd, Rules, SheetLine, Standing, Tile

EXAMPLES = json.loads((Path(__file__).parents[1] / "web/src/game/examples.json").read_text())


def deal_with(hands: list[list[Tile]]) -> Deal:
    """Fills the hands up to seven."""
    spare = [tile for tile in TILES if not any(tile in hand for hand in hands)]
    full = [(*hand, *(spare.pop() for _ in range(7 - len(hand)))) for hand in hands]
    return Deal(tuple(full), tuple(spare))


def round_won(variant: str, winner: int, left: list[str], standing: Standing | None = None) -> SheetLine:
    """Of two players, `winner` goes out with a plain tile while the other holds `left`."""
    match = Match(Rules(variant=variant, players=2, redeal=False), standing=standing, leader=winner)
    round_ = match.deal(deal_with([[], []]))
    round_.hands[winner] = [Tile.parse("0-1")]
    round_.hands[1 - winner] = list(map(Tile.parse, left))
    line = match.play("0-1")
    assert line
    return line


@pytest.mark.parametrize("variant", EXAMPLES["defaults"])
def test_the_numbers_in_the_text_are_the_defaults(variant):
    quoted = EXAMPLES["defaults"][variant]
    assert {setting: getattr(Rules(variant=variant), setting) for setting in quoted} == quoted


@pytest.mark.parametrize("name", EXAMPLES["lines"])
def test_a_drawn_line_is_legal_and_ends_as_its_caption_says(name):
    example = EXAMPLES["lines"][name]
    plays = [(int(text[0]), Move.parse(text[2:])) for text in example["moves"]]
    hands = [[tile for by, move in plays if by == seat for tile in move.tiles] for seat in range(4)]
    match = Match(Rules(variant=example["variant"], redeal=False), leader=0)
    round_ = match.deal(deal_with(hands))
    for seat, move in plays:
        match.play(move, seat)
    assert sorted(round_.line.ends.values()) == example["ends"]
    assert [line.end for line in match.score_sheet] == ([RoundEnd.FISH] if example["fish"] else [])


@pytest.mark.parametrize(("variant", "drawing"), [("kozel", "hands"), ("sea", "seaHands")])
def test_what_hands_are_worth(variant, drawing):
    hands = EXAMPLES[drawing]
    assert [round_won(variant, 0, hand["tiles"]).worth[1] for hand in hands] == [
        hand["worth"] for hand in hands
    ]


def test_points_hang_until_the_score_opens():
    standing = None
    for row in EXAMPLES["hanging"]:
        line = round_won("kozel", 0, row["left"], standing)
        standing = line.after
        assert (line.worth[1], standing.hanging[1], standing.score[1]) == (
            row["worth"],
            row["hanging"],
            row["score"],
        )


def test_sea_kozel_writes_and_wipes():
    standing = None
    for row in EXAMPLES["sea"]:
        line = round_won("sea", row["winner"], row["left"], standing)
        standing = line.after
        assert (line.worth[1 - row["winner"]], list(standing.score)) == (row["worth"], row["score"])
