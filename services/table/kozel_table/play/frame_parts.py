"""Parts of frames and of log entries, each encoded once and cached.

Protobuf reads encoded messages of one type, put end to end, as one merged message. So a move's frames are
joined from these parts, which is several times quicker than building the messages.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from kozel.internal.v1.table_log_pb2 import Entry, Moved
from kozel.v1 import round_pb2, table_pb2
from kozel.v1.socket_pb2 import Answer, ServerFrame
from kozel_api.moves import END_TO_PROTO, move_to_proto
from kozel_engine import TILES, End, Move, Tile

_cached = lru_cache(maxsize=4096)
_TILES = {tile: table_pb2.Hand(tiles=[str(tile)]).SerializeToString() for tile in TILES}


def _as_field(number: int) -> Callable[[bytes], bytes]:
    """Returns a function that encodes a message's bytes as the field with this number."""
    tag = _varint(number << 3 | 2)
    heads = [tag + _varint(size) for size in range(256)]

    def wrap(message: bytes) -> bytes:
        try:
            return heads[len(message)] + message
        except IndexError:
            return tag + _varint(len(message)) + message

    return wrap


def _as_number(number: int) -> Callable[[int], bytes]:
    """Returns a function that encodes an integer as the field with this number."""
    return _cached(lambda value: _varint(number << 3) + _varint(value) if value else b"")


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)


# Each turns an encoded message, or a value, into a field of the message around it.
frame_update = _as_field(ServerFrame.UPDATE_FIELD_NUMBER)
_frame_answer = _as_field(ServerFrame.ANSWER_FIELD_NUMBER)
update_version = _as_field(table_pb2.Update.VERSION_FIELD_NUMBER)
update_status = _as_field(table_pb2.Update.STATUS_FIELD_NUMBER)
update_seat = _as_field(table_pb2.Update.SEATS_FIELD_NUMBER)
update_hand = _as_field(table_pb2.Update.HAND_FIELD_NUMBER)
version_epoch = _as_number(table_pb2.Version.EPOCH_FIELD_NUMBER)
version_step = _as_number(table_pb2.Version.STEP_FIELD_NUMBER)
version_revision = _as_number(table_pb2.Version.REVISION_FIELD_NUMBER)
# Numbers below 128 are packed one to a byte.
status_tile_counts = _as_field(table_pb2.Status.TILE_COUNTS_FIELD_NUMBER)
status_boneyard_count = _as_number(table_pb2.Status.BONEYARD_COUNT_FIELD_NUMBER)
entry_command_id = _as_field(Entry.COMMAND_ID_FIELD_NUMBER)
_entry_moved = _as_field(Entry.MOVED_FIELD_NUMBER)
_TOOK_MS_TAG = _varint(Moved.TOOK_MS_FIELD_NUMBER << 3)
_answer_command_id = _as_field(Answer.COMMAND_ID_FIELD_NUMBER)
_answer_step = _as_number(Answer.STEP_FIELD_NUMBER)


def frame_answer(command_id: str, step: int) -> bytes:
    """Returns the part of a ServerFrame that says that a command was carried out."""
    return _frame_answer(_answer_command_id(command_id.encode()) + _answer_step(step))


def hand(tiles: Iterable[Tile], legal: Sequence[Move]) -> bytes:
    """Returns an encoded Hand."""
    encoded = b"".join(map(_TILES.__getitem__, tiles))
    return encoded + b"".join(map(_legal, legal)) if legal else encoded


@_cached
def update_move(seat: int, made: Move, by: round_pb2.Mover.ValueType) -> bytes:
    """Returns the part of an Update that has a move."""
    move = round_pb2.Move(seat=seat, action=move_to_proto(made), by=by)
    return table_pb2.Update(move=move).SerializeToString()


@_cached
def entry_moved(seat: int, made: Move, by: round_pb2.Mover.ValueType, reserve_spent_ms: int) -> bytes:
    """Returns an encoded Entry, but for its time and its command's id."""
    moved = Moved(action=move_to_proto(made), by=by, reserve_spent_ms=reserve_spent_ms)
    return Entry(seat=seat, moved=moved).SerializeToString()


def entry_took(ms: int | None) -> bytes:
    """Returns the part of a move's Entry that has its time. Times seldom repeat, so it is not cached."""
    return b"" if ms is None else _entry_moved(_TOOK_MS_TAG + _varint(ms))


@_cached
def status_phase(phase: table_pb2.Phase.ValueType, paused: bool, countdown: tuple[int, int] | None) -> bytes:
    """Returns the part of a Status that says what is being waited for, and for how long."""
    status = table_pb2.Status(phase=phase, paused=paused)
    if countdown:
        status.countdown.ms, status.countdown.reserve_ms = countdown
    return status.SerializeToString()


@_cached
def status_line(turn: int, on_stake: tuple[int, ...], *ends: tuple[End, int]) -> bytes:
    """Returns the part of a Status that has the turn, the stake and the open ends."""
    open_ends = (table_pb2.OpenEnd(end=END_TO_PROTO[end], suit=suit) for end, suit in ends)
    return table_pb2.Status(turn=turn, on_stake=on_stake, ends=open_ends).SerializeToString()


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
