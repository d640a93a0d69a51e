"""Reading tables: one row for each, with its places, which becomes a Table."""

from typing import Any

from sqlalchemy import Select, func, select, true

from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, TABLE_STATE_PLAYING, Table
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import players
from kozel_lobby.tables import seating
from kozel_lobby.tables.schema import places, seat_waits, tables

_NEXT, _PLACES, _PLAYERS = tables.alias(), places.alias(), players.alias()
_ARRAYS = (*_PLACES.c["seat", "player_id", "kept", "given_up"], *_PLAYERS.c["name", "name_key", "face"])
_TAKEN = (
    select(*(func.array_agg(column).label(f"all_{column.name}") for column in _ARRAYS))
    .join_from(_PLACES, _PLAYERS)
    .where(_PLACES.c.table_id == tables.c.id)
    .correlate(tables)
    .lateral()
)
_TO_BE_CALLED = select(seat_waits.c.player_id).where(
    tables.c.state == TABLE_STATE_GATHERING,
    seat_waits.c.table_id == tables.c.id,
    seat_waits.c.call_until.is_not(None),
)
TABLES: Select[*tuple[Any, ...]] = select(
    *tables.c["id", "state", "rules", "clock", "practice", "bot_level", "rated", "public", "tally"],
    *tables.c["host_id", "club_id", "tournament_id", "score", "revision", "has_talk", "booked", "held_for"],
    *tables.c["lost", "arrangement_id"],
    func.array(_TO_BE_CALLED.correlate(tables).scalar_subquery()).label("to_be_called"),
    select(_NEXT.c.id).where(_NEXT.c.previous_id == tables.c.id).scalar_subquery().label("next_id"),
    _TAKEN,
).join_from(tables, _TAKEN, true())


def table_of(row: Any) -> Table:
    """Converts a row of `TABLES`."""
    table = Table(
        id=row.id,
        state=row.state,
        practice=row.practice,
        bot_level=row.bot_level,
        rated=row.rated,
        public=row.public,
        tally=row.tally,
        next_table_id=row.next_id,
        host_id=row.host_id,
        club_id=row.club_id,
        members_only=bool(row.club_id),
        tournament_id=row.tournament_id,
        score=row.score,
        revision=row.revision,
        has_talk=row.has_talk,
        booked=row.booked,
        arrangement_id=row.arrangement_id,
        lost=row.lost,
    )
    table.rules.MergeFromString(row.rules)
    table.clock.MergeFromString(row.clock)
    for seat in range(table.rules.players):
        table.places.add(bot=row.practice and seat > 0)
    for index, seat in enumerate(row.all_seat or ()):
        place = table.places[seat]
        player = player_of(
            row.all_player_id[index], row.all_name[index], row.all_name_key[index], row.all_face[index]
        )
        (place.kept_for if row.all_kept[index] else place.player).CopyFrom(player)
        place.given_up = row.all_given_up[index] and row.state == TABLE_STATE_PLAYING
        place.will_be_called = place.player.id in row.to_be_called
    if table.state == TABLE_STATE_GATHERING:
        table.held_seats = len(row.held_for or ())
        # An earlier release stores no host, and does not pass the table on.
        seating.settle_host(table)
    return table
