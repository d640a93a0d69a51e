"""Looks for a puzzle in a round that people played, where its review has already seen a clear margin."""

from collections.abc import Iterator

from kozel.internal.v1.puzzle_store_pb2 import MinedRound, RoundToMine
from kozel_api.puzzles import promising_choices
from kozel_api.rounds import deal_in
from kozel_api.rules import rules_from_proto
from kozel_bot.knowledge import SeatKnowledge, public_round_in, standing_in
from kozel_bot.puzzles.finder import first_puzzle
from kozel_engine import Match, Standing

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
    rules, rounds = rules_from_proto(request.rules), request.rounds
    public_round = public_round_in(rules, rounds)
    standing = standing_in(rounds[-2].showdown.line.after) if len(rounds) > 1 else Standing.blank(rules)
    match = Match(
        rules, standing=standing, leader=None if public_round.is_lead_forced else public_round.leader
    )
    match.deal(deal_in(rounds[-1].showdown))
    knowledge = []
    for _, move in public_round.plays:
        knowledge.append(SeatKnowledge.in_match(match))
        match.play(move)
    return knowledge
