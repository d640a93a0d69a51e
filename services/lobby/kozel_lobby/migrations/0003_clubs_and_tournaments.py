"""Clubs, tournaments, and their tables."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _now() -> sa.Column[datetime]:
    return sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now())


def _needed(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _id_of(table: str, name: str, ondelete: str | None = None, **options: Any) -> sa.Column[str]:
    return sa.Column(
        name, sa.Text, sa.ForeignKey(f"lobby.{table}.id", ondelete=ondelete), nullable=False, **options
    )


def _create(table: str, *parts: sa.schema.SchemaItem) -> None:
    op.create_table(table, *parts, schema="lobby")


def upgrade() -> None:
    columns: list[sa.Column[Any]] = [
        sa.Column("club_id", sa.Text),
        sa.Column("called_at", sa.DateTime(timezone=True)),
        sa.Column("score", sa.ARRAY(sa.Integer)),
        _needed("rounds_scored", sa.Integer, server_default="0"),
        sa.Column("tournament_id", sa.Text),
        sa.Column("ends_at", sa.DateTime(timezone=True)),
        _needed("called_off", sa.Boolean, server_default=sa.false()),
        sa.Column("result", sa.LargeBinary),
    ]
    for column in columns:
        op.add_column("tables", column, schema="lobby")
    op.create_index(
        "ix_lobby_tables_club",
        "tables",
        ["club_id", "state"],
        schema="lobby",
        postgresql_where=sa.text("club_id IS NOT NULL"),
    )
    op.create_index(
        "ix_lobby_tables_called_off",
        "tables",
        ["state"],
        schema="lobby",
        postgresql_where=sa.text("called_off"),
    )
    _create(
        "clubs",
        _needed("id", sa.Text, primary_key=True),
        _needed("settings", sa.LargeBinary),
        _needed("folded_name", sa.Text),
        _needed("listed", sa.Boolean),
        _needed("size", sa.Integer),
        _needed("code", sa.Text),
        _now(),
    )
    _create(
        "members",
        _id_of("clubs", "club_id", "CASCADE", primary_key=True),
        _id_of("players", "player_id", primary_key=True, index=True),
        _needed("role", sa.SmallInteger),
        _now(),
    )
    _create(
        "announcements",
        _needed("id", sa.Text, primary_key=True),
        _id_of("clubs", "club_id", "CASCADE", index=True),
        _id_of("players", "author_id", index=True),
        _needed("text", sa.Text),
        _now(),
    )
    _create(
        "club_records",
        _id_of("clubs", "club_id", "CASCADE", primary_key=True),
        _id_of("pairs", "pair_id", primary_key=True),
        _needed("wins", sa.Integer),
        _needed("losses", sa.Integer),
    )
    _create(
        "tournaments",
        _needed("id", sa.Text, primary_key=True),
        _needed("format", sa.SmallInteger),
        _needed("tournament", sa.LargeBinary),
        _needed("version", sa.BigInteger),
        _needed("summary", sa.LargeBinary),
        _id_of("players", "organiser_id", index=True),
        sa.Column("club_id", sa.Text, index=True),
        _needed("listed", sa.Boolean),
        _needed("is_over", sa.Boolean),
        sa.Column("due_at", sa.DateTime(timezone=True), index=True),
        _now(),
    )
    _create(
        "tournament_people",
        _id_of("players", "player_id", primary_key=True),
        _id_of("tournaments", "tournament_id", primary_key=True),
        sa.Column("call", sa.LargeBinary),
    )
    _create(
        "tournament_log",
        _id_of("tournaments", "tournament_id", primary_key=True),
        sa.Column("number", sa.BigInteger, sa.Identity(), primary_key=True),
        _needed("line", sa.LargeBinary),
    )
