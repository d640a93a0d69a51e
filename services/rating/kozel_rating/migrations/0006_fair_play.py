"""The evidence on partners, and on new accounts.

Every stored match starts as not `examined`, and so does any that an older replica archives. The service
counts those in the background.
"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("matches", sa.Column("examined", sa.Boolean), schema="rating")
    op.create_index(
        "matches_to_examine",
        "matches",
        ["number"],
        schema="rating",
        postgresql_where=sa.text("rated AND examined IS NULL"),
    )
    # Without statistics, PostgreSQL takes the backlog for short, and sorts all of it for every batch.
    op.execute("ANALYZE rating.matches (rated, examined)")
    op.create_table(
        "partnerships",
        sa.Column("first_id", sa.Text, primary_key=True),
        sa.Column("second_id", sa.Text, primary_key=True),
        sa.Column("first_match_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("last_match_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("sums", JSONB, nullable=False),
        sa.Column("p", sa.Double, nullable=False),
        sa.Column("lowest_p", sa.Double, nullable=False),
        sa.Column("telling", JSONB, nullable=False),
        sa.Column("flagged_at", sa.DateTime(timezone=True)),
        sa.Column("seen_by", sa.Text),
        sa.Column("seen_at", sa.DateTime(timezone=True)),
        sa.Column("sums_since_seen", JSONB),
        sa.Column("returned", sa.Boolean, nullable=False),
        sa.Index("partnerships_by_second", "second_id"),
        sa.Index("flagged_partnerships", "p", postgresql_where=sa.text("flagged_at IS NOT NULL")),
        schema="rating",
    )
    op.create_table(
        "partnership_points",
        sa.Column("first_id", sa.Text, primary_key=True),
        sa.Column("second_id", sa.Text, primary_key=True),
        sa.Column("matches", sa.Integer, primary_key=True),
        sa.Column("match_number", sa.BigInteger, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("z", sa.Double, nullable=False),
        sa.Column("p", sa.Double, nullable=False),
        schema="rating",
    )
    op.create_table(
        "newcomers",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("first_match_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("results", JSONB, nullable=False),
        sa.Column("winners", JSONB, nullable=False),
        sa.Column("last_loss_at", sa.DateTime(timezone=True)),
        sa.Column("seen_by", sa.Text),
        sa.Column("seen_at", sa.DateTime(timezone=True)),
        sa.Column("losses_since_seen", sa.Integer, nullable=False),
        sa.Index("feeders", "last_loss_at", postgresql_where=sa.text("last_loss_at IS NOT NULL")),
        schema="rating",
    )
