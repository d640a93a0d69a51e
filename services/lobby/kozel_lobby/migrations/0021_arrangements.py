"""Matches by arrangement: challenges, and the games of leagues."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "arrangements",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("arrangement", sa.LargeBinary, nullable=False),
        sa.Column("advanced_at", _TIME, nullable=False),
        sa.Column("table_id", sa.Text),
        sa.Column("ended_at", _TIME, index=True),
        schema="lobby",
    )
    op.create_table(
        "arrangement_players",
        sa.Column(
            "arrangement_id",
            sa.Text,
            sa.ForeignKey("lobby.arrangements.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("player_id", sa.Text, sa.ForeignKey("lobby.players.id"), primary_key=True, index=True),
        sa.Column("came_to", sa.Text),
        sa.Column("has_news", sa.Boolean, nullable=False, server_default=sa.false()),
        schema="lobby",
    )
    op.add_column("tables", sa.Column("arrangement_id", sa.Text), schema="lobby")
