"""Finds the players and pairs in a message, so that their names can be filled in."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeAlias

from google.protobuf.message import Message

from kozel.v1.player_pb2 import Pair, Player

# Each of protobuf's implementations has its own class for it.
_Descriptor: TypeAlias = Any


def people_in(message: Message) -> Iterator[Player | Pair]:
    """Yields every player and pair with an id, at any depth. They are stored without their names."""
    return (one for one in players_and_pairs_in(message) if one.id)


def players_and_pairs_in(message: Message) -> Iterator[Player | Pair]:
    """Yields every player and pair, with or without an id, at any depth."""
    if isinstance(message, Player | Pair):
        yield message
    for name in _fields_with_people(message.DESCRIPTOR):
        value = getattr(message, name)
        if not isinstance(value, Message):
            for inner in value:
                yield from players_and_pairs_in(inner)
        elif message.HasField(name):
            yield from players_and_pairs_in(value)


def fill_in(message: Message, named: Mapping[str, Player | Pair]) -> None:
    """Replaces each player and pair in the message with the one of its id, if there is one."""
    for one in list(people_in(message)):
        if one.id in named:
            one.ParseFromString(named[one.id].SerializeToString())


@cache
def _fields_with_people(kind: _Descriptor) -> tuple[str, ...]:
    return tuple(field.name for field in kind.fields if _can_hold_people(field.message_type))


def _can_hold_people(kind: _Descriptor | None, outer: tuple[_Descriptor, ...] = ()) -> bool:
    if kind is None or kind in outer:
        return False
    return kind is Player.DESCRIPTOR or any(
        _can_hold_people(field.message_type, (*outer, kind)) for field in kind.fields
    )
