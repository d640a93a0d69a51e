"""The tables as the queries see them. migrations/ makes them, and a test holds the two equal."""

from pathlib import Path

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    func,
)

MIGRATIONS = Path(__file__).parent / "migrations"
metadata = MetaData(schema="lobby")

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
)

sessions = Table(
    "sessions",
    metadata,
    # The hash of the token, which is stored nowhere.
    Column("id", Text, primary_key=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False, index=True),
    Column("created_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    # A kozel.v1.TableState.
    Column("state", SmallInteger, nullable=False),
    # A kozel.v1.Rules with every setting, and a kozel.v1.Clock.
    Column("rules", LargeBinary, nullable=False),
    Column("clock", LargeBinary, nullable=False),
    Column("practice", Boolean, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Index("ix_lobby_tables_state", "state", "created_at"),
)

places = Table(
    "places",
    metadata,
    Column("table_id", ForeignKey(tables.c.id, ondelete="CASCADE"), primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False, index=True),
)
