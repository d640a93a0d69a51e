"""Accounts, pairs and friends; public and rated tables; the queue; talk and its moderation."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _now(name: str = "created_at", *, index: bool = False) -> sa.Column[datetime]:
    return sa.Column(
        name, sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now(), index=index
    )


def _time(name: str) -> sa.Column[datetime]:
    return sa.Column(name, sa.DateTime(timezone=True))


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _player(name: str, **options: Any) -> sa.Column[str]:
    return sa.Column(name, sa.Text, sa.ForeignKey("lobby.players.id"), **options)


def _table(**options: Any) -> sa.Column[str]:
    return sa.Column(
        "table_id", sa.Text, sa.ForeignKey("lobby.tables.id", ondelete="CASCADE"), index=True, **options
    )


def _id() -> sa.Column[str]:
    return sa.Column("id", sa.Text, primary_key=True)


def _number() -> sa.Column[int]:
    return sa.Column("number", sa.BigInteger, sa.Identity(), primary_key=True)


def _add(table: str, *columns: sa.Column[Any]) -> None:
    for column in columns:
        op.add_column(table, column, schema="lobby")


def _create(table: str, *parts: sa.schema.SchemaItem) -> None:
    op.create_table(table, *parts, schema="lobby")


def upgrade() -> None:
    _add(
        "players",
        sa.Column("name_key", sa.Text, unique=True),
        sa.Column("shape_key", sa.Text, unique=True),
        sa.Column("former_key", sa.Text, index=True),
        sa.Column("password_hash", sa.Text),
        sa.Column("recovery_hash", sa.Text),
        _flag("moderator"),
        _time("muted_until"),
        _time("banned_until"),
        _now("seen_at"),
    )
    is_guest = sa.text("name_key IS NULL AND name <> ''")
    op.create_index(
        "ix_lobby_players_idle", "players", ["seen_at"], schema="lobby", postgresql_where=is_guest
    )
    _add(
        "tables",
        _flag("rated"),
        _flag("public"),
        sa.Column("random_seats", sa.ARRAY(sa.SmallInteger)),
        sa.Column("tally", sa.ARRAY(sa.Integer)),
        sa.Column("previous_id", sa.Text, unique=True),
        _time("finished_at"),
    )
    op.create_index(
        "ix_lobby_tables_public",
        "tables",
        ["state", "created_at"],
        schema="lobby",
        postgresql_where=sa.text("public"),
    )
    _add("places", _flag("kept"))
    _create(
        "pairs",
        _id(),
        _player("first_id", nullable=False),
        _player("second_id", nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        _flag("parted"),
        _now(),
        sa.UniqueConstraint("first_id", "second_id"),
    )
    _create(
        "regards",
        _player("player_id", primary_key=True),
        _player("other_id", primary_key=True, index=True),
        sa.Column("regard", sa.SmallInteger, nullable=False),
    )
    _create(
        "invitations",
        _id(),
        sa.Column("kind", sa.SmallInteger, nullable=False),
        _player("sender_id", nullable=False, index=True),
        _player("recipient_id", index=True),
        sa.Column("pair_name", sa.Text, nullable=False),
        _table(),
        _flag("accepted"),
        _now(index=True),
    )
    _create(
        "queue",
        _player("player_id", primary_key=True),
        sa.Column("pair_id", sa.Text, sa.ForeignKey("lobby.pairs.id"), index=True),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("online", sa.Boolean, nullable=False),
        _now("joined_at"),
        sa.Column("check_id", sa.Text, index=True),
        sa.Column("seat", sa.SmallInteger),
        _flag("confirmed"),
        _time("confirm_by"),
    )
    _create("spent_requests", _id(), _now(index=True))
    _create(
        "leavings",
        _player("player_id", primary_key=True),
        sa.Column("table_id", sa.Text, primary_key=True),
        _now(index=True),
    )
    _create(
        "remarks",
        _number(),
        _table(nullable=False),
        _player("speaker_id", nullable=False, index=True),
        sa.Column("phrase", sa.SmallInteger, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("request_id", sa.Text, nullable=False, unique=True),
        _now(index=True),
    )
    _create(
        "reports",
        _id(),
        _player("reporter_id", nullable=False, index=True),
        _player("player_id", nullable=False, index=True),
        sa.Column("report", sa.LargeBinary, nullable=False),
        _now(index=True),
    )
    _create(
        "measures",
        _number(),
        sa.Column("kind", sa.SmallInteger, nullable=False),
        _player("moderator_id"),
        sa.Column("subject_id", sa.Text, nullable=False, index=True),
        sa.Column("hours", sa.Integer, nullable=False),
        sa.Column("old_name", sa.Text, nullable=False),
        sa.Column("new_name", sa.Text, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        _now(),
    )
