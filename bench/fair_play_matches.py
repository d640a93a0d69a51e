"""Plays whole matches in compiled code, with pairs who have conventions or see each other's tiles."""

import numpy as np

from bench.self_play import carry_over, compiled, deal
from kozel_bot.packing import pack_context, pack_start, unpack_move
from kozel_bot.search.compiling import new_struct
from kozel_bot.search.evaluation import EVALUATION, score_round
from kozel_bot.search.position import (
    BROUGHT,
    POSITION,
    ends_after,
    fitting,
    list_moves,
    next_random,
    play,
    seat_after,
    suit_at,
)
from kozel_bot.search.styles import SCRATCH, STYLE, pick, score_moves
from kozel_bot.search.tiles import ALL, DOUBLES, OF_SUIT, count
from kozel_bot.weights import read_weights, weights_file
from kozel_engine import KNOCK, TILES, Deal, Play, Record, RecordedRound, Standing

# Lawful conventions: open one's longest suit and keep the partner's open; or tell one's doubles by the lead.
LONG_SUIT, CODED_LEAD = 1, 2
# In `share` of its rounds, a pair adds `peeking` to a move's score for each tile of the partner's that fits.
# A shrewd pair counts only the tiles beyond the expected number, and so wins more while showing less.
PAIR = np.dtype(
    [("style", STYLE), ("convention", "i8"), ("peeking", "f8"), ("share", "f8"), ("shrewdness", "f8")]
)
# A lead or a second move. A choice is the tiles that fit after it, and `unseen` begins with the partner.
OPENING = np.dtype(
    [("seat", "i8"), ("chosen", "i8"), ("found", "i8"), ("choices", "i8", 16), ("unseen", "i8", 3)]
)
ROUND = np.dtype(
    [
        *((name, "i8") for name in ("match", "goats", "length")),
        ("hands", "i8", 4),
        ("seats", "i1", 112),
        ("moves", "i8", 112),
        ("openings", OPENING, 2),
    ]
)


@compiled
def _choose(context, position, pair, peeks, scratch):
    hand, partner = position.hands[position.turn], position.turn ^ 2
    if not peeks and not pair.convention:
        return pick(context, position, pair.style, scratch)
    found = score_moves(context, position, hand, pair.style, scratch)
    if not found:
        return 0
    if pair.convention == CODED_LEAD and not position.laid:
        return scratch.moves[count(hand & DOUBLES) % found]
    for at in range(found):
        ends = ends_after(context, position, scratch.moves[at])
        scratch.odds[at] += next_random(position)
        if peeks:
            held, fits = position.hands[partner], fitting(ends)
            unseen = ALL & ~hand & ~position.laid
            expected = count(unseen & fits) * count(held) / count(unseen)
            scratch.odds[at] += pair.peeking * (count(held & fits) - pair.shrewdness * expected)
        if pair.convention == LONG_SUIT:
            for end in range(2):
                suit = suit_at(ends, end)
                scratch.odds[at] += 100 * (position.marks[partner] >> 4 * suit & BROUGHT)
                scratch.odds[at] += 300 * (count(hand) == 7) * count(hand & OF_SUIT[suit])
    return scratch.moves[np.argmax(scratch.odds[:found])]


@compiled
def _note_opening(context, position, move, scratch, opening):
    seat, after = position.turn, seat_after(context, position.turn)
    opening.seat, opening.chosen = seat, fitting(ends_after(context, position, move))
    opening.found = list_moves(context, position, position.hands[seat], scratch.moves)
    for at in range(opening.found):
        opening.choices[at] = fitting(ends_after(context, position, scratch.moves[at]))
    opening.unseen[0], opening.unseen[1] = position.hands[seat ^ 2], position.hands[after]
    opening.unseen[2] = 0 if position.laid else position.hands[after ^ 2]


@compiled
def _play(context, start, pairs, matches, seed, scratch, rounds):
    positions, afters = np.empty(1, POSITION), np.zeros(1, EVALUATION)
    position, after, match, played = positions[0], afters[0], 0, 0
    after.goats = 1
    while match < matches:
        if played == len(rounds):
            raise ValueError("the matches have more rounds than there is room for")
        round_, leader = rounds[played], carry_over(context, after)
        positions[0] = start
        position.rng = seed
        deal(context, position, leader)
        for seat in range(4):
            round_.hands[seat] = position.hands[seat]
        rolled, is_over = next_random(position), False
        while not is_over:
            pair = pairs[position.turn % 2]
            move = _choose(context, position, pair, rolled < pair.share, scratch)
            if round_.length < 2:
                _note_opening(context, position, move, scratch, round_.openings[round_.length])
            round_.seats[round_.length], round_.moves[round_.length] = position.turn, move
            round_.length += 1
            is_over = play(context, position, move)
        score_round(context, position, after)
        round_.match, round_.goats = match, after.goats
        match, played, seed = match + (after.goats != 0), played + 1, position.rng
    return played


def pair(style, convention=0, peeking=0.0, share=0.0, shrewdness=0.0):
    made = np.zeros((), PAIR)
    made["style"], made["convention"] = style, convention
    made["peeking"], made["share"], made["shrewdness"] = peeking, share, shrewdness
    return made


def play_matches(rules, pairs, matches, generator):
    """Returns the rounds of so many matches between two pairs."""
    context = pack_context(rules, Standing.blank(rules), read_weights(weights_file(rules)))
    start, rounds = pack_start(rules, context, 0, None), np.zeros(40 * matches + 200, ROUND)
    seed, scratch = generator.integers(2**62), new_struct(SCRATCH)
    return rounds[: _play(context, start, np.array(pairs, PAIR), matches, seed, scratch, rounds)]


def record_of(rules, rounds):
    """Returns one match's rounds as a match file has them."""
    return Record(rules, tuple(map(_recorded, rounds)))


def _recorded(round_):
    hands = (tuple(t for at, t in enumerate(TILES) if hand >> at & 1) for hand in round_["hands"].tolist())
    made = zip(round_["seats"].tolist(), round_["moves"][: round_["length"]].tolist(), strict=False)
    plays = (
        Play(seat, unpack_move(move, is_lead=at == 0) if move else KNOCK)
        for at, (seat, move) in enumerate(made)
    )
    return RecordedRound(Deal(tuple(hands)), tuple(plays))
