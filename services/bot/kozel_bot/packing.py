"""Converts between the engine's objects and the numbers that the compiled search works on."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from kozel_api.tile_masks import mask_of
from kozel_bot.knowledge import PublicRound
from kozel_bot.search.compiling import Struct, new_struct
from kozel_bot.search.position import CONTEXT, FACE_DOWN, NO_ENDS, POSITION
from kozel_bot.search.sampling import HISTORY, replay
from kozel_bot.search.tiles import NUMBER
from kozel_bot.weights import Weights, read_weights, weights_file
from kozel_engine import TILES, End, Move, Placement, Rules, Standing, Tile
from kozel_engine.deal import HAND_SIZE, lead_order

_ENDS = tuple(End)


class PackedRound(NamedTuple):
    context: Struct
    history: Struct
    # The position before each move and after the last, with no hands in them.
    past: Struct


def pack_move(move: Move) -> int:
    return sum(
        (
            NUMBER[laid.tile] + 1
            | (_ENDS.index(laid.end) if laid.end else laid.turned) << 5
            | FACE_DOWN * laid.face_down
        )
        << 8 * place
        for place, laid in enumerate(move.placements)
    )


def unpack_move(packed: int, *, is_lead: bool) -> Move:
    return Move.lay(
        *(
            Placement(
                TILES[(byte & 31) - 1], None if is_lead else _ENDS[byte >> 5 & 3], bool(byte & FACE_DOWN)
            )
            for byte in packed.to_bytes(4, "little")
            if byte
        )
    )


def pack_context(rules: Rules, standing: Standing, weights: Weights) -> Struct:
    blanks = (0,) * (4 - rules.sides)
    return _struct(
        CONTEXT,
        players=rules.players,
        sides=rules.sides,
        step=rules.seat_after(0),
        osel=rules.variant == "osel",
        sea=rules.variant == "sea",
        two_doubles=rules.two_doubles,
        draw=rules.draw,
        redeal=rules.redeal,
        always_first_lead=rules.next_lead == "first_lead",
        fisherman_leads=rules.after_fish == "fisherman",
        makes_eggs=rules.fish_tie == "eggs",
        pays_for_all=rules.fish_charge == "all",
        threshold=rules.threshold,
        lone_blank=rules.lone_blank,
        lone_six=rules.lone_six,
        target=rules.target,
        eggs=standing.eggs,
        staked=sum(1 << side for side in standing.on_stake),
        score=standing.score + blanks,
        hanging=standing.hanging + blanks,
        coefficients=weights.coefficients,
        network=weights.network,
    )


def pack_start(rules: Rules, context: Struct, leader: int, forced_lead: Tile | None) -> Struct:
    """Returns the position before a round's lead, with no hands in it."""
    return _struct(
        POSITION,
        turn=leader,
        ends=NO_ENDS,
        forced=mask_of([forced_lead] if forced_lead else []),
        boneyard_count=(len(TILES) - HAND_SIZE * rules.players) * rules.draw,
        staked=context["staked"],
        fisherman=-1,
        counts=[HAND_SIZE * (seat < rules.players) for seat in range(4)],
    )


def pack_round(
    rules: Rules, standing: Standing, public_round: PublicRound, seat: int = 0, hand: Collection[Tile] = ()
) -> PackedRound:
    """Packs a round as `seat` has seen it. Before a forced lead, `hand` has to be the leader's."""
    context = pack_context(rules, standing, read_weights(weights_file(rules)))
    forced_lead = _forced_lead(rules, public_round, hand)
    history = _pack_history(rules, public_round, forced_lead, seat, hand)
    start = pack_start(rules, context, public_round.leader, forced_lead)
    return PackedRound(context, history, replay(context, start, history))


def _pack_history(
    rules: Rules, public_round: PublicRound, forced_lead: Tile | None, seat: int, hand: Iterable[Tile]
) -> Struct:
    order = lead_order(rules)
    outranking = order[: order.index(forced_lead)] if forced_lead else ()
    history = _struct(
        HISTORY, seat=seat, hand=mask_of(hand), length=len(public_round.plays), outranking=mask_of(outranking)
    )
    history["moves"][: len(public_round.plays)] = [pack_move(move) for _, move in public_round.plays]
    history["style_priors"] = 1
    return history


def _forced_lead(rules: Rules, public_round: PublicRound, leaders_hand: Iterable[Tile]) -> Tile | None:
    """Returns the tile that had to be led, if any. The hand is used only if nothing has been led yet."""
    if not public_round.is_lead_forced:
        return None
    return (
        public_round.plays[0].move.tiles[0]
        if public_round.plays
        else min(leaders_hand, key=lead_order(rules).index)
    )


def _struct(kind: np.dtype[np.void], **fields: object) -> Struct:
    struct = new_struct(kind)
    for name, value in fields.items():
        struct[name] = value
    return struct
