"""Sitting down and standing up at a table that is gathering.

Pure: each changes the Table that it is given.
"""

from collections.abc import Collection

from kozel.internal.v1.table_pb2 import Setup
from kozel.v1 import lobby_pb2, table_pb2
from kozel.v1.errors_pb2 import ERROR_CODE_ALREADY_STARTED, ERROR_CODE_SEAT_TAKEN
from kozel.v1.lobby_pb2 import Table
from kozel.v1.player_pb2 import Player
from kozel_api.refusal import RefusedError, bad_request


def seat_of(table: Table, player_id: str) -> int | None:
    return next(
        (seat for seat, place in enumerate(table.places) if player_id and place.player.id == player_id), None
    )


def sit(table: Table, player: Player, seat: int) -> None:
    if seat >= len(table.places):
        raise bad_request(f"the seats are 0 to {len(table.places) - 1}")
    if seat_of(table, player.id) == seat:
        return
    check_gathering(table)
    if table.places[seat].HasField("player") or table.places[seat].bot:
        raise RefusedError(ERROR_CODE_SEAT_TAKEN, "somebody has taken that seat")
    stand(table, [player.id])
    table.places[seat].player.CopyFrom(player)
    if all(place.bot or place.HasField("player") for place in table.places):
        table.state = lobby_pb2.TABLE_STATE_STARTING


def stand(table: Table, player_ids: Collection[str]) -> None:
    for place in table.places:
        if place.player.id in player_ids:
            place.ClearField("player")
            table.state = lobby_pb2.TABLE_STATE_GATHERING


def check_gathering(table: Table) -> None:
    if table.state != lobby_pb2.TABLE_STATE_GATHERING:
        raise RefusedError(ERROR_CODE_ALREADY_STARTED, "the match has started")


def setup_of(table: Table) -> Setup:
    seats = (
        table_pb2.Seat(bot=table_pb2.BOT_REASON_PRACTICE)
        if place.bot
        else table_pb2.Seat(player=place.player)
        for place in table.places
    )
    return Setup(
        table_id=table.id, rules=table.rules, clock=table.clock, practice=table.practice, seats=seats
    )
