"""Reviews by the judge that values every choice, and each player's accuracy.

The new reviews have tables of their own, so that an older replica cannot add an older judge's round to one.
Every stored match starts as not reviewed, and so does any that an older replica archives.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _match_number() -> sa.Column[int]:
    key = sa.ForeignKey("rating.matches.number", ondelete="CASCADE")
    return sa.Column("match_number", sa.BigInteger, key, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.add_column(
        "matches",
        sa.Column("review_version", sa.SmallInteger, nullable=False, server_default="0"),
        schema="rating",
    )
    op.create_index(
        "matches_to_review",
        "matches",
        ["review_version", sa.text("rated DESC"), sa.text("number DESC")],
        schema="rating",
    )
    op.create_table(
        "review_jobs",
        _match_number(),
        sa.Column("rounds", sa.Integer),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("taken_until", sa.DateTime(timezone=True), nullable=False),
        sa.Column("failures", sa.Integer, nullable=False, server_default="0"),
        sa.Column("put_off_until", sa.DateTime(timezone=True)),
        schema="rating",
    )
    op.create_table(
        "round_reviews",
        _match_number(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("version", sa.SmallInteger, nullable=False),
        sa.Column("review", sa.LargeBinary, nullable=False),
        schema="rating",
    )
    op.create_table(
        "accuracies",
        sa.Column("player_id", sa.Text, primary_key=True),
        _match_number(),
        sa.Column("seat", sa.SmallInteger, nullable=False),
        sa.Column("scope", sa.SmallInteger, nullable=False),
        sa.Column("partner_id", sa.Text, nullable=False),
        sa.Column("tallies", sa.JSON, nullable=False),
        sa.Index("accuracies_by_match", "match_number"),
        schema="rating",
    )
    op.create_table("shown_progress", sa.Column("player_id", sa.Text, primary_key=True), schema="rating")
