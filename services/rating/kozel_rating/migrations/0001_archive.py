"""The archive of matches, and who played in each."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("number", sa.BigInteger, sa.Identity(), primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("summary", sa.LargeBinary, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        schema="rating",
    )
    match = sa.ForeignKey("rating.matches.number", ondelete="CASCADE")
    op.create_table(
        "appearances",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("match_number", sa.BigInteger, match, primary_key=True),
        schema="rating",
    )
