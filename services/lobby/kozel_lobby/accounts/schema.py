from sqlalchemy import (
    Column,
    ForeignKey,
    Index,
    Table,
    Text,
    text,
)

from kozel_lobby.schema import flag_column, metadata, now_column, time_column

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
    # Of the name before a moderator changed it, by which its owner can still sign in.
    Column("former_key", Text, index=True),
    Column("password_hash", Text),
    Column("recovery_hash", Text),
    flag_column("moderator"),
    time_column("muted_until"),
    time_column("banned_until"),
    # To within a day.
    now_column("seen_at"),
    Index("ix_lobby_players_idle", "seen_at", postgresql_where=text("name_key IS NULL AND name <> ''")),
)

sessions = Table(
    "sessions",
    metadata,
    # The hash of the token, which is stored nowhere.
    Column("id", Text, primary_key=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False, index=True),
    now_column(),
)
