"""The archive of matches, the ratings, and what profiles count."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_archive()
    _create_ratings()
    _create_counts()


def _create_archive() -> None:
    op.create_table(
        "matches",
        sa.Column("number", sa.BigInteger, sa.Identity(), primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("summary", sa.LargeBinary, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.Index("casual_matches_by_age", "finished_at", postgresql_where=sa.text("NOT rated")),
        schema="rating",
    )
    match = sa.ForeignKey("rating.matches.number", ondelete="CASCADE")
    op.create_table(
        "appearances",
        sa.Column("subject_id", sa.Text, primary_key=True),
        sa.Column("match_number", sa.BigInteger, match, primary_key=True),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Index("listed_appearances", "subject_id", "match_number", postgresql_where=sa.text("listed")),
        sa.Index("appearances_by_match", "match_number"),
        schema="rating",
    )


def _create_ratings() -> None:
    op.create_table(
        "ratings",
        sa.Column("subject_id", sa.Text, primary_key=True),
        sa.Column("variant", sa.Text, primary_key=True),
        sa.Column("is_pair", sa.Boolean, nullable=False),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("provisional", sa.Boolean, nullable=False),
        sa.Index("leaderboards", "variant", "is_pair", "provisional", sa.text("mu DESC"), "subject_id"),
        schema="rating",
    )
    op.create_table(
        "recent_wins",
        sa.Column("winner_id", sa.Text, primary_key=True),
        sa.Column("loser_id", sa.Text, primary_key=True),
        sa.Column("variant", sa.Text, primary_key=True),
        sa.Column("wins", sa.Double, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Index("recent_wins_by_age", "at"),
        schema="rating",
    )
    op.create_table(
        "changes",
        sa.Column("match_number", sa.BigInteger, primary_key=True),
        sa.Column("subject_id", sa.Text, primary_key=True),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("verdict", sa.SmallInteger, nullable=False),
        sa.Column("before", sa.Integer, nullable=False),
        sa.Column("after", sa.Integer, nullable=False),
        sa.Column("repeated", sa.Boolean, nullable=False),
        sa.Index("charts", "subject_id", "variant", "match_number", postgresql_include=["at", "after"]),
        schema="rating",
    )
    op.create_table(
        "hidden",
        sa.Column("subject_id", sa.Text, primary_key=True),
        sa.Column("reason", sa.Text, primary_key=True),
        sa.Column("until", sa.DateTime(timezone=True), nullable=False),
        schema="rating",
    )


def _create_counts() -> None:
    op.create_table(
        "tallies",
        sa.Column("subject_id", sa.Text, primary_key=True),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("goats", sa.Integer, nullable=False),
        sa.Column("fish", sa.Integer, nullable=False),
        schema="rating",
    )
    op.create_table(
        "meetings",
        sa.Column("subject_id", sa.Text, primary_key=True),
        sa.Column("opponent_id", sa.Text, primary_key=True),
        sa.Column("opponent_is_pair", sa.Boolean, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Index("rivals", "subject_id", "opponent_is_pair", sa.text("matches DESC"), "opponent_id"),
        schema="rating",
    )
