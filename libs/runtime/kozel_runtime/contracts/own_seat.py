"""Adds to a table what only a seated player is shown. The lobby and the gateways both send tables."""

from kozel.v1.lobby_pb2 import TABLE_STATE_PLAYING, Table
from kozel_runtime.contracts.credentials import Tickets


def add_own_seat(table: Table, player_id: str, session: str, tickets: Tickets, now: float) -> None:
    """Adds the player's seat, if they have one, and their ticket while the match is in play."""
    for seat, place in enumerate(table.places):
        if player_id and place.player.id == player_id:
            table.your_seat = seat
            if table.state == TABLE_STATE_PLAYING:
                table.ticket = tickets.issue(table.id, seat, player_id, session, now)
