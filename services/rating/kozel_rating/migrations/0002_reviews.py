"""The bot's reviews of matches."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column(
            "match_id", sa.Text, sa.ForeignKey("rating.matches.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("review", sa.LargeBinary, nullable=False),
        sa.Column("rounds_left", sa.Integer, nullable=False),
        sa.Column("taken_until", sa.DateTime(timezone=True), nullable=False),
        schema="rating",
    )
