"""Counts of rated and public matches alone, which are all that others may see.

Every stored match starts as not `recounted`. The service fills the new counts in from those, a batch at a
time, so this holds no lock for long and also catches what an older replica archives during the upgrade.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column(
        "matches", sa.Column("recounted", sa.Boolean, nullable=False, server_default="false"), schema="rating"
    )
    op.create_index(
        "matches_to_recount",
        "matches",
        ["number"],
        schema="rating",
        postgresql_where=sa.text("NOT recounted"),
    )
    op.create_table(
        "listed_tallies",
        sa.Column("subject_id", sa.Text, primary_key=True),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("goats", sa.Integer, nullable=False),
        sa.Column("fish", sa.Integer, nullable=False),
        schema="rating",
    )
    op.create_table(
        "listed_meetings",
        sa.Column("subject_id", sa.Text, primary_key=True),
        sa.Column("opponent_id", sa.Text, primary_key=True),
        sa.Column("opponent_is_pair", sa.Boolean, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Index("listed_rivals", "subject_id", "opponent_is_pair", sa.text("matches DESC"), "opponent_id"),
        schema="rating",
    )
