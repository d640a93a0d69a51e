from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    ForeignKey,
    FromClause,
    Index,
    SmallInteger,
    Table,
    Text,
    text,
)

from kozel_lobby.storage.schema import flag_column, metadata, now_column, time_column

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    # Empty once deleted. The row stays, since others' matches have its id.
    Column("name", Text, nullable=False),
    now_column(),
    # These are an account's, and null for a guest.
    Column("name_key", Text, unique=True),
    Column("shape_key", Text, unique=True),
    # The key of the name before a moderator last changed it. `held_names` has the earlier ones too.
    Column("former_key", Text, index=True),
    Column("password_hash", Text),
    Column("recovery_hash", Text),
    flag_column("moderator"),
    time_column("muted_until"),
    time_column("banned_until"),
    # A kozel.v1.ReportReason.
    Column("ban_reason", SmallInteger, nullable=False, server_default="0"),
    # Null for a player whom an earlier release made, until they choose: `faces.given_face` has theirs.
    Column("face", SmallInteger),
    # It is accurate to a day.
    now_column("seen_at"),
    Index("ix_lobby_players_idle", "seen_at", postgresql_where=text("name_key IS NULL AND name <> ''")),
)


def player_columns(table: FromClause = players) -> Sequence[ColumnElement[Any]]:
    """Returns the columns that `person.player_of` takes, of `players` or of an alias of it."""
    return table.c["id", "name", "name_key", "face"].values()


sessions = Table(
    "sessions",
    metadata,
    # The hash of the token, which is stored nowhere.
    Column("id", Text, primary_key=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False, index=True),
    now_column(),
    # It is accurate to a day, and null during the session's first.
    time_column("seen_at"),
)

# A row stays while the session's tickets can be valid. Redis has the same list, but may lose it.
ended_sessions = Table(
    "ended_sessions", metadata, Column("id", Text, primary_key=True), now_column(index=True)
)

# Names that no other account may take, by the hashes of their keys.
held_names = Table(
    "held_names",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("name_hash", Text, primary_key=True, index=True),
    Column("shape_hash", Text, nullable=False, index=True),
    # Null for a name that a moderator took away, which is held for good.
    time_column("until"),
)

# The one secret that a player's last change of password was proved with, in case that request comes again.
replaced_secrets = Table(
    "replaced_secrets",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("password_hash", Text),
    Column("recovery_hash", Text),
    now_column(),
)

# Where an account's owner has signed in from.
known_addresses = Table(
    "known_addresses",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("address_hash", Text, primary_key=True),
    now_column(),
)
