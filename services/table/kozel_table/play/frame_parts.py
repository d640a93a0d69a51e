"""Parts of frames, each encoded once and cached.

Protobuf reads encoded messages of one type, put end to end, as one merged message. So a move's frames are
joined from these parts, which is several times quicker than building the messages.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from kozel.v1 import round_pb2, table_pb2
from kozel.v1.socket_pb2 import ServerFrame
from kozel_api.moves import move_to_proto
from kozel_engine import TILES, Move, Tile

_cached = lru_cache(maxsize=4096)
_TILES = {tile: table_pb2.Hand(tiles=[str(tile)]).SerializeToString() for tile in TILES}


def _as_field(number: int) -> Callable[[bytes], bytes]:
    """Returns a function that encodes a message's bytes as the field with this number."""
    tag = _varint(number << 3 | 2)
    heads = [tag + _varint(size) for size in range(256)]

    def wrap(message: bytes) -> bytes:
        size = len(message)
        return (heads[size] if size < 256 else tag + _varint(size)) + message

    return wrap


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)


# Each turns an encoded message into a field of the message around it.
frame_update = _as_field(ServerFrame.UPDATE_FIELD_NUMBER)
frame_answer = _as_field(ServerFrame.ANSWER_FIELD_NUMBER)
update_version = _as_field(table_pb2.Update.VERSION_FIELD_NUMBER)
update_move = _as_field(table_pb2.Update.MOVE_FIELD_NUMBER)
update_status = _as_field(table_pb2.Update.STATUS_FIELD_NUMBER)
update_seat = _as_field(table_pb2.Update.SEATS_FIELD_NUMBER)
update_hand = _as_field(table_pb2.Update.HAND_FIELD_NUMBER)


def hand(tiles: Iterable[Tile], legal: Iterable[Move]) -> bytes:
    """Returns an encoded Hand."""
    return b"".join([*map(_TILES.__getitem__, tiles), *map(_legal, legal)])


@_cached
def move(seat: int, made: Move, by: round_pb2.Mover.ValueType) -> bytes:
    """Returns an encoded Move."""
    return round_pb2.Move(seat=seat, action=move_to_proto(made), by=by).SerializeToString()


@_cached
def seat_flags(
    bot: table_pb2.BotReason.ValueType,
    connected: bool,
    ready: bool,
    pause: bool,
    resignation: bool,
    given_up: bool,
) -> bytes:
    """Returns the part of an encoded Seat that changes during a match."""
    seat = table_pb2.Seat(
        bot=bot,
        connected=connected,
        ready=ready,
        offers_pause=pause,
        offers_resignation=resignation,
        given_up=given_up,
    )
    return seat.SerializeToString()


@_cached
def _legal(made: Move) -> bytes:
    return table_pb2.Hand(legal=[move_to_proto(made)]).SerializeToString()
