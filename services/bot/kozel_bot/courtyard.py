"""How a sensible courtyard player chooses: shed doubles and heavy tiles, and keep an answer to each end."""

import random
from collections.abc import Sequence

from kozel.v1.round_pb2 import Action
from kozel.v1.table_pb2 import TableView
from kozel_api.moves import move_from_proto
from kozel_api.rules import rules_from_proto
from kozel_engine import Move, Rules, Tile, lay_line

_DOUBLE = 24
_ANSWER = 6
_GOING_OUT = 1000


def choose(view: TableView, generator: random.Random) -> Action:
    rules = rules_from_proto(view.rules)
    played = [move_from_proto(move.action) for move in view.rounds[-1].moves]
    hand = [Tile.parse(tile) for tile in view.hand.tiles]
    return max(
        view.hand.legal,
        key=lambda action: (_merit(move_from_proto(action), rules, played, hand), generator.random()),
    )


def _merit(move: Move, rules: Rules, played: Sequence[Move], hand: Sequence[Tile]) -> int:
    kept = [tile for tile in hand if tile not in move.tiles]
    if not kept:
        return _GOING_OUT
    shed = sum(tile.pips + _DOUBLE * tile.is_double for tile in move.tiles)
    answers = sum(tile.has(suit) for suit in lay_line(rules, [*played, move]).ends.values() for tile in kept)
    return shed + _ANSWER * answers
