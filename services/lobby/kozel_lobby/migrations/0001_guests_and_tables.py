"""Guests, their sessions, and the tables at which they gather."""

from datetime import datetime

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _created_at() -> sa.Column[datetime]:
    return sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now())


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        _created_at(),
        schema="lobby",
    )
    op.create_table(
        "sessions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("lobby.players.id"), nullable=False, index=True),
        _created_at(),
        schema="lobby",
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("state", sa.SmallInteger, nullable=False),
        sa.Column("rules", sa.LargeBinary, nullable=False),
        sa.Column("clock", sa.LargeBinary, nullable=False),
        sa.Column("practice", sa.Boolean, nullable=False),
        _created_at(),
        sa.Index("ix_lobby_tables_state", "state", "created_at"),
        schema="lobby",
    )
    op.create_table(
        "places",
        sa.Column(
            "table_id", sa.Text, sa.ForeignKey("lobby.tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("seat", sa.SmallInteger, primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("lobby.players.id"), nullable=False, index=True),
        schema="lobby",
    )
