"""Converts moves between the engine and the protos."""

from functools import lru_cache

from kozel.v1 import round_pb2
from kozel_engine import End, Move, MoveKind, NotationError, Placement, Tile

END_TO_PROTO = {
    None: round_pb2.END_UNSPECIFIED,
    End.L: round_pb2.END_L,
    End.R: round_pb2.END_R,
    End.U: round_pb2.END_U,
    End.D: round_pb2.END_D,
}
_KIND_TO_PROTO = {
    MoveKind.LAY: round_pb2.ACTION_KIND_LAY,
    MoveKind.KNOCK: round_pb2.ACTION_KIND_KNOCK,
    MoveKind.DRAW: round_pb2.ACTION_KIND_DRAW,
}
_ENDS = {value: end for end, value in END_TO_PROTO.items()}
_KINDS = {value: kind for kind, value in _KIND_TO_PROTO.items()}


@lru_cache(maxsize=2048)
def move_to_proto(move: Move) -> round_pb2.Action:
    """Returns the move as a message, which is cached and shared: never change it."""
    placements = (
        round_pb2.Placement(
            tile="{}-{}".format(*laid.halves), end=END_TO_PROTO[laid.end], face_down=laid.face_down
        )
        for laid in move.placements
    )
    return round_pb2.Action(kind=_KIND_TO_PROTO[move.kind], placements=placements)


def move_from_proto(action: round_pb2.Action) -> Move:
    """Returns the action as a move. Raises NotationError if it is not a well-formed move."""
    return _move(action.SerializeToString())


@lru_cache(maxsize=2048)
def _move(encoded: bytes) -> Move:
    action = round_pb2.Action.FromString(encoded)
    if action.kind not in _KINDS:
        raise NotationError("an action's kind is LAY, KNOCK or DRAW")
    placements = (_placement(laid.tile, laid.end, laid.face_down) for laid in action.placements)
    return Move(_KINDS[action.kind], tuple(placements))


def _placement(text: str, end: round_pb2.End.ValueType, face_down: bool) -> Placement:
    if end not in _ENDS:
        raise NotationError("an end is L, R, U or D")
    tile = Tile.parse(text)
    turned = _ENDS[end] is None and int(text.strip()[0]) > tile.low
    return Placement(tile, _ENDS[end], face_down, turned)
