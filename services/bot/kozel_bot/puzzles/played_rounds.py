"""Looks for a puzzle in a round that people played, where its review has already seen a clear margin."""

from collections.abc import Iterator

from kozel.internal.v1.puzzle_store_pb2 import MinedRound, RoundToMine
from kozel_api.moves import move_from_proto
from kozel_api.puzzles import promising_choices
from kozel_api.rules import rules_from_proto
from kozel_bot.knowledge import SeatKnowledge, last_round_as_dealt
from kozel_bot.puzzles.finder import first_puzzle

MAX_CHOICES_A_ROUND = 4


def mine_round(request: RoundToMine, mined: MinedRound) -> Iterator[None]:
    """Fills in `mined`. It yields after each small piece of work, so that a live turn may come between."""
    # What a person got wrong is the likeliest to be worth solving.
    choices = sorted(promising_choices(request.review), key=lambda choice: not choice.mistake)
    before_move = _knowledge_before_each_move(request)
    if puzzle := (yield from first_puzzle(before_move[each.move] for each in choices[:MAX_CHOICES_A_ROUND])):
        mined.puzzles.append(puzzle)
    mined.done = True


def _knowledge_before_each_move(request: RoundToMine) -> list[SeatKnowledge]:
    match, knowledge = last_round_as_dealt(rules_from_proto(request.rules), request.rounds), []
    for move in request.rounds[-1].moves:
        knowledge.append(SeatKnowledge.in_match(match))
        match.play(move_from_proto(move.action))
    return knowledge
