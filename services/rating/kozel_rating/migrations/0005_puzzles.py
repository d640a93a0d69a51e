"""Puzzles, their solvers, and the search for more."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "puzzles",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("puzzle", sa.LargeBinary, nullable=False),
        sa.Column("theme", sa.Integer, nullable=False),
        sa.Column("shipped", sa.Boolean, nullable=False),
        sa.Column("retired", sa.Boolean, nullable=False),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        schema="rating",
    )
    op.create_table(
        "daily_puzzles",
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("puzzle_id", sa.Text, sa.ForeignKey("rating.puzzles.id"), nullable=False),
        sa.Index("daily_puzzles_by_puzzle", "puzzle_id"),
        schema="rating",
    )
    op.create_table(
        "solvers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("attempted", sa.Integer, nullable=False),
        sa.Column("solved", sa.Integer, nullable=False),
        sa.Column("attempted_at", sa.DateTime(timezone=True), nullable=False),
        schema="rating",
    )
    op.create_table(
        "puzzle_attempts",
        sa.Column(
            "solver_id",
            sa.Text,
            sa.ForeignKey("rating.solvers.id", ondelete="CASCADE", onupdate="CASCADE"),
            primary_key=True,
        ),
        sa.Column("puzzle_id", sa.Text, sa.ForeignKey("rating.puzzles.id"), primary_key=True),
        sa.Column("request_id", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("before", sa.Integer, nullable=False),
        sa.Column("after", sa.Integer, nullable=False),
        schema="rating",
    )
    op.create_table(
        "puzzle_searches",
        sa.Column(
            "match_id", sa.Text, sa.ForeignKey("rating.matches.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("next_round", sa.Integer),
        sa.Column("taken_until", sa.DateTime(timezone=True), nullable=False),
        schema="rating",
    )
