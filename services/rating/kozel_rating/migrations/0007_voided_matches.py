"""Voidings, and the matches that they keep out of the ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "voided_matches",
        sa.Column("match_number", sa.BigInteger, primary_key=True),
        sa.Column("voiding_id", sa.Text, primary_key=True),
        schema="rating",
    )
    op.create_table(
        "voiding_steps",
        sa.Column("voiding_id", sa.Text, primary_key=True),
        sa.Column("undo", sa.Boolean, primary_key=True),
        sa.Column("match_ids", sa.ARRAY(sa.Text), nullable=False),
        sa.Column("asked_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        sa.Column("effect", sa.LargeBinary),
        sa.Index("waiting_voiding_steps", "asked_at", postgresql_where=sa.text("effect IS NULL")),
        schema="rating",
    )
