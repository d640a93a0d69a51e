"""Departures that are yet to be followed up."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "departures",
        sa.Column("number", sa.BigInteger, sa.Identity(), primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("ids", sa.ARRAY(sa.Text), nullable=False),
        sa.Column("retry_at", sa.DateTime(timezone=True), nullable=False),
        schema="lobby",
    )
    # Deletions, and bans that are still running, had nothing follow from them.
    op.execute(
        """INSERT INTO lobby.departures (kind, ids, retry_at)
           SELECT 'Banned', ARRAY[id], now() FROM lobby.players WHERE banned_until > now()
           UNION ALL
           SELECT 'AccountDeleted', ARRAY[id], now() FROM lobby.players WHERE name = '' """
    )
    op.create_table(
        "uptime",
        sa.Column("id", sa.Boolean, primary_key=True),
        sa.Column("first_pulse_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("last_pulse_at", sa.DateTime(timezone=True), nullable=False),
        schema="lobby",
    )
