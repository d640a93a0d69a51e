"""Sanctions that are told and outlast an account, held names, and what guards passwords and downloads."""

from datetime import datetime

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for table, column in (
        ("players", sa.Column("ban_reason", sa.SmallInteger, nullable=False, server_default="0")),
        ("sessions", sa.Column("seen_at", sa.DateTime(timezone=True))),
        ("measures", sa.Column("reason", sa.SmallInteger, nullable=False, server_default="0")),
        ("measures", sa.Column("longer_stayed", sa.Boolean, nullable=False, server_default=sa.false())),
    ):
        op.add_column(table, column, schema="lobby")
    op.create_table(
        "held_names",
        _player_key(),
        sa.Column("name_hash", sa.Text, primary_key=True, index=True),
        sa.Column("shape_hash", sa.Text, nullable=False, index=True),
        sa.Column("until", sa.DateTime(timezone=True)),
        schema="lobby",
    )
    op.create_table(
        "replaced_secrets",
        _player_key(),
        sa.Column("password_hash", sa.Text),
        sa.Column("recovery_hash", sa.Text),
        _created_at(),
        schema="lobby",
    )
    op.create_table(
        "known_addresses",
        _player_key(),
        sa.Column("address_hash", sa.Text, primary_key=True),
        _created_at(),
        schema="lobby",
    )
    op.create_table(
        "downloads",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("session", sa.Text, sa.ForeignKey("lobby.sessions.id", ondelete="CASCADE"), nullable=False),
        sa.Column("sealed_note", sa.LargeBinary),
        _created_at(),
        schema="lobby",
    )
    op.create_table(
        "banned_sessions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("lobby.players.id"), nullable=False),
        schema="lobby",
    )
    op.create_table(
        "unread_measures",
        _player_key(),
        sa.Column("number", sa.BigInteger, sa.ForeignKey("lobby.measures.number"), primary_key=True),
        schema="lobby",
    )


def _player_key() -> sa.Column[str]:
    return sa.Column("player_id", sa.Text, sa.ForeignKey("lobby.players.id"), primary_key=True)


def _created_at() -> sa.Column[datetime]:
    return sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now())
