"""The puzzle logic and file format that the bot and the rating service share."""

import base64
import hashlib
from collections.abc import Iterable, Sequence

from kozel.internal.v1.puzzle_store_pb2 import StoredPuzzle
from kozel.v1 import round_pb2, rules_pb2
from kozel.v1.review_pb2 import Choice, RoundReview, Theme
from kozel_api.moves import move_from_proto, move_to_proto
from kozel_api.rules import rules_from_proto, rules_to_proto
from kozel_engine import Move, NotationError, Placement, Rules, Tile, lay_line

# All puzzles have the default rules, so that a solver need not read any settings.
PUZZLE_RULES = Rules()
# By how much the answer must beat every other move, in the chance of not being the goat.
CLEAR_MARGIN = 0.03

_ID_LETTERS = 10
_COLUMNS = "id theme rating score hanging eggs leader lead moves hand answer explanation"
_HEADER = (
    "# Written by `python -m bench.find_puzzles`. The solver has seat 0.\n"
    "# The explanation is a StoredPuzzle's `options` and `hands`, in base64.\n"
    f"# {_COLUMNS}\n"
)


def puzzle_id(puzzle: StoredPuzzle) -> str:
    """Returns the id that follows from the puzzle's position. Links hold it, so it must never change."""
    digest = hashlib.sha256("\t".join(_position_columns(puzzle)).encode()).digest()
    return base64.b32encode(digest).decode().lower()[:_ID_LETTERS]


def legal_moves(played: Sequence[Move], hand: Iterable[Tile]) -> list[Move]:
    """Returns the ways to lay tiles of the hand after these moves. With no moves, the lead is a free one."""
    if not played:
        return [Move.lay(Placement(tile)) for tile in sorted(hand)]
    return lay_line(PUZZLE_RULES, played).moves(sorted(hand))


def result_of(played: Sequence[Move], move: Move) -> tuple[frozenset[Tile], tuple[int, ...]]:
    """Returns the tiles that a legal move lays and the suits that it leaves open. Equivalent moves agree."""
    return frozenset(move.tiles), tuple(sorted(lay_line(PUZZLE_RULES, [*played, move]).ends.values()))


def legal_actions(puzzle: StoredPuzzle) -> list[round_pb2.Action]:
    """Returns the solver's legal moves, in an order that says nothing of the answer."""
    return list(map(move_to_proto, legal_moves(_played(puzzle), map(Tile.parse, puzzle.hand))))


def option_of(puzzle: StoredPuzzle, action: round_pb2.Action) -> int | None:
    """Returns the index of the option that an action equals (0 is the answer), or None if it is illegal."""
    try:
        move = move_from_proto(action)
    except NotationError:
        return None
    played = _played(puzzle)
    if _unordered(move) not in map(_unordered, legal_moves(played, map(Tile.parse, puzzle.hand))):
        return None
    results = [result_of(played, move_from_proto(option.candidate.action)) for option in puzzle.options]
    return results.index(result_of(played, move))


def promising_choices(review: RoundReview) -> list[Choice]:
    """Returns the choices of a round in which the review saw one move clearly ahead of all the others."""
    return [
        choice
        for choice in review.decisions
        if choice.candidates[0].chance - choice.candidates[1].chance >= CLEAR_MARGIN
    ]


def may_hold_puzzle(rules: rules_pb2.Rules, review: RoundReview) -> bool:
    """Returns whether it is worth asking a bot to search a reviewed round."""
    return rules_from_proto(rules) == PUZZLE_RULES and bool(promising_choices(review))


def write_puzzles(puzzles: Iterable[StoredPuzzle]) -> str:
    """Returns the text of the shipped file: a line of tab-separated columns for each puzzle, by id."""
    return _HEADER + "".join(sorted(map(_line_of, puzzles)))


def read_puzzles(text: str) -> list[StoredPuzzle]:
    """Reads what `write_puzzles` wrote."""
    rules = rules_to_proto(PUZZLE_RULES)
    return [_puzzle_in(line, rules) for line in text.splitlines() if not line.startswith("#")]


def _played(puzzle: StoredPuzzle) -> list[Move]:
    return [move_from_proto(move.action) for move in puzzle.moves]


def _unordered(move: Move) -> list[str]:
    """Returns a key that is the same for two doubles in either order, and for a lead either way round."""
    return sorted(str(Placement(laid.tile, laid.end, laid.face_down)) for laid in move.placements)


def _position_columns(puzzle: StoredPuzzle) -> list[str]:
    return [
        " ".join(map(str, puzzle.standing.score)),
        " ".join(map(str, puzzle.standing.hanging)),
        str(puzzle.standing.eggs),
        str(puzzle.leader),
        "forced" if puzzle.lead_is_forced else "free",
        ",".join(map(str, _played(puzzle))),
        " ".join(sorted(puzzle.hand)),
    ]


def _line_of(puzzle: StoredPuzzle) -> str:
    # As JSON it would be five times as long, and take seconds to read at each start of the service.
    explanation = StoredPuzzle(options=puzzle.options, hands=puzzle.hands).SerializeToString()
    columns = [
        puzzle.id,
        Theme.Name(puzzle.theme).removeprefix("THEME_").lower(),
        str(puzzle.rating),
        *_position_columns(puzzle),
        str(move_from_proto(puzzle.options[0].candidate.action)),
        base64.b64encode(explanation).decode(),
    ]
    return "\t".join(columns) + "\n"


def _puzzle_in(line: str, rules: rules_pb2.Rules) -> StoredPuzzle:
    id_, theme, rating, score, hanging, eggs, leader, lead, moves, hand, _, explanation = line.split("\t")
    puzzle = StoredPuzzle(
        id=id_,
        rules=rules,
        standing=round_pb2.Standing(
            score=map(int, score.split()), hanging=map(int, hanging.split()), eggs=int(eggs)
        ),
        leader=int(leader),
        lead_is_forced=lead == "forced",
        hand=hand.split(),
        theme=Theme.Value(f"THEME_{theme.upper()}"),
        rating=int(rating),
    )
    # With four players nobody draws, so every move passes the turn.
    for turn, move in enumerate(filter(None, moves.split(",")), puzzle.leader):
        puzzle.moves.add(seat=turn % PUZZLE_RULES.players, action=move_to_proto(Move.parse(move)))
    puzzle.MergeFromString(base64.b64decode(explanation))
    return puzzle
