from sqlalchemy import Column, DateTime, ForeignKey, LargeBinary, Table, Text

from kozel_lobby.accounts.schema import players
from kozel_lobby.storage.schema import flag_column, metadata

arrangements = Table(
    "arrangements",
    metadata,
    # Also the id of its occasion.
    Column("id", Text, primary_key=True),
    # A kozel.v1.Arrangement, without the names of players and pairs.
    Column("arrangement", LargeBinary, nullable=False),
    # All that was due by then has been done.
    Column("advanced_at", DateTime(timezone=True), nullable=False),
    # A copy, for reading it with its table.
    Column("table_id", Text),
    Column("ended_at", DateTime(timezone=True), index=True),
)

arrangement_players = Table(
    "arrangement_players",
    metadata,
    Column("arrangement_id", ForeignKey(arrangements.c.id, ondelete="CASCADE"), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True, index=True),
    # The last of its tables at which they sat down. They may have been stood up since, for going offline.
    Column("came_to", Text),
    # It has ended unplayed, and they have yet to read so.
    flag_column("has_news"),
)
