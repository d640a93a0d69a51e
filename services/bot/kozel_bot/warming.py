"""Compiles the search ahead of its first use. `python -m kozel_bot.warming` fills the cache on disk."""

import gc
import random
from functools import cache
from itertools import repeat

from kozel.internal.v1.events_pb2 import RoundToReview
from kozel.v1.review_pb2 import RoundReview
from kozel.v1.round_pb2 import MOVER_BOT
from kozel_api.rounds import revealed_round_to_proto
from kozel_api.rules import rules_to_proto
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.move_search import MoveSearch
from kozel_bot.review import review_round
from kozel_bot.search.compiling import seal_portable_cache
from kozel_engine import Deal, Match, Rules


@cache
def warm_up() -> None:
    """Compiles the search, or loads it from the cache, by reviewing a second round and choosing a move."""
    match, generator = Match(Rules(target=501)), random.Random(0)
    request = RoundToReview(rules=rules_to_proto(match.rules))
    for number in (1, 2):
        round_ = match.deal(Deal.random(match.rules, generator))
        while not round_.is_over:
            match.play(round_.legal_moves[0])
        request.rounds.append(revealed_round_to_proto(match, number, repeat(MOVER_BOT)))
    for _ in review_round(request, RoundReview()):
        pass
    match.deal(Deal.random(match.rules, generator))
    MoveSearch(SeatKnowledge.in_match(match), generator).best()
    # numba leaves so many objects that a full collection would eat into a turn's time.
    gc.collect()
    gc.freeze()


if __name__ == "__main__":
    warm_up()
    seal_portable_cache()
