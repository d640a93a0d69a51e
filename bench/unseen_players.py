"""Players that the bot was not trained on and has no model of."""

import random

import dominoes

from kozel_engine import TILES, End, Move, Placement, lay_line

# These give `alphabeta` about the bot's time a choice.
_SEARCH_FROM_MOVE = 12
_SAMPLES = 18


def blocker(knowledge, legal, generator):
    """Leaves the suits on which the next seat has knocked, or else its own longest. It ignores pips."""
    rules, played, lacking = knowledge.rules, [], set()
    for seat, move in knowledge.public_round.plays:
        if not move.placements and seat == rules.seat_after(knowledge.seat):
            lacking |= set(lay_line(rules, played).ends.values())
        played.append(move)

    def move_score(move):
        ends, kept = lay_line(rules, [*played, move]).ends.values(), knowledge.hand.difference(move.tiles)
        length = sum(tile.has(suit) for suit in ends for tile in kept)
        doubles = sum(tile.is_double for tile in move.tiles)
        return not kept, 3 * sum(suit in lacking for suit in ends) + 2 * doubles + length, generator.random()

    return max(legal, key=move_score)


def alphabeta(knowledge, legal, generator):
    """`probabilistic_alphabeta` of the `dominoes` package. It knows no moves of two doubles.

    Earlier in a round, where its search takes seconds, it plays by that package's `double` and `bota_gorda`.
    """
    plays, board, counts = knowledge.public_round.plays, dominoes.Board(), [7] * 4
    moves = [_theirs(move) if move.placements else None for _, move in plays]
    for (seat, _), move in zip(plays, moves, strict=True):
        if move:
            board.add(*move)
            counts[seat] -= 1
    unseen = iter(sorted(set(TILES) - knowledge.hand - {tile for _, move in plays for tile in move.tiles}))
    held = [
        sorted(knowledge.hand) if seat == knowledge.seat else [next(unseen) for _ in range(count)]
        for seat, count in enumerate(counts)
    ]
    hands = [dominoes.Hand([dominoes.Domino(tile.low, tile.high) for tile in hand]) for hand in held]
    valid = tuple(map(_theirs, legal))
    if plays and board.left_end() == board.right_end():
        valid = tuple(dict.fromkeys((domino, True) for domino, _ in valid))
    game = dominoes.Game(board, hands, moves, knowledge.seat, valid, knowledge.public_round.leader, None)
    random.seed(generator.random())
    dominoes.players.bota_gorda(game)
    dominoes.players.double(game)
    dominoes.players.probabilistic_alphabeta(_SEARCH_FROM_MOVE, _SAMPLES)(game)
    domino, left = game.valid_moves[0]
    tile = next(tile for tile in knowledge.hand if dominoes.Domino(tile.low, tile.high) == domino)
    return Move.lay(Placement(tile, (End.L if left else End.R) if plays else None))


def _theirs(move):
    [laid] = move.placements
    return dominoes.Domino(laid.tile.low, laid.tile.high), laid.end != End.R
