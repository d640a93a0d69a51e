"""Between the engine's objects and the search's numbers."""

from collections.abc import Iterable, Sequence

import numpy as np

from kozel_bot.outlook import Course
from kozel_bot.search.beliefs import STORY
from kozel_bot.search.compiling import Struct, blank
from kozel_bot.search.position import FACE_DOWN, NO_ENDS, POSITION, STAKES
from kozel_bot.search.tiles import NUMBER
from kozel_engine import TILES, End, Move, Placement, Rules, Standing, Tile
from kozel_engine.deal import HAND_SIZE, lead_order

_ENDS = tuple(End)


def mask_of(tiles: Iterable[Tile]) -> int:
    return sum(1 << NUMBER[tile] for tile in tiles)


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


def pack_stakes(rules: Rules, standing: Standing, odds: Sequence[float]) -> Struct:
    blanks = (0,) * (4 - rules.sides)
    return _struct(
        STAKES,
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
        odds=odds,
    )


def pack_start(rules: Rules, stakes: Struct, leader: int, forced_lead: Tile | None) -> Struct:
    """A round before its lead, with no hands."""
    return _struct(
        POSITION,
        turn=leader,
        ends=NO_ENDS,
        forced=mask_of([forced_lead] if forced_lead else []),
        stock=(len(TILES) - HAND_SIZE * rules.players) * rules.draw,
        staked=stakes["staked"],
        fisherman=-1,
        counts=[HAND_SIZE * (seat < rules.players) for seat in range(4)],
    )


def pack_story(
    rules: Rules, course: Course, forced_lead: Tile | None, seat: int, hand: Iterable[Tile]
) -> Struct:
    order = lead_order(rules)
    outranking = order[: order.index(forced_lead)] if forced_lead else ()
    story = _struct(
        STORY, seat=seat, hand=mask_of(hand), length=len(course.plays), outranking=mask_of(outranking)
    )
    story["moves"][: len(course.plays)] = [pack_move(move) for _, move in course.plays]
    story["habits"] = 1
    return story


def forced_lead_of(rules: Rules, course: Course, leaders_hand: Iterable[Tile]) -> Tile | None:
    """The hand matters only if nothing has been led yet."""
    if not course.is_lead_forced:
        return None
    return course.plays[0].move.tiles[0] if course.plays else min(leaders_hand, key=lead_order(rules).index)


def _struct(kind: np.dtype[np.void], **fields: object) -> Struct:
    struct = blank(kind)
    for name, value in fields.items():
        struct[name] = value
    return struct
