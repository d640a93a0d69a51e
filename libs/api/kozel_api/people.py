"""Finds the players and pairs in a message, so that their names can be filled in."""

from collections.abc import Iterator

from google.protobuf.message import Message

from kozel.v1.player_pb2 import Pair, Player


def people_in(message: Message) -> Iterator[Player | Pair]:
    """Yields every player and pair with an id, at any depth. They are stored without their names."""
    if isinstance(message, Player | Pair) and message.id:
        yield message
    for field, value in message.ListFields():
        # Rounds are most of a match or a tournament, and name nobody.
        if field.message_type and field.name != "rounds":
            for inner in [value] if isinstance(value, Message) else value:
                yield from people_in(inner)
