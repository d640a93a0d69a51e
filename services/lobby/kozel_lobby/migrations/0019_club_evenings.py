"""Clubs' regular evenings."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "club_evenings",
        sa.Column("club_id", sa.Text, sa.ForeignKey("lobby.clubs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("settings", sa.LargeBinary, nullable=False),
        sa.Column("stopped", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("sequence", sa.Integer, nullable=False),
        sa.Column("reminded_until", _TIME, nullable=False),
        schema="lobby",
    )
    op.create_table(
        "evening_weeks",
        sa.Column(
            "club_id",
            sa.Text,
            sa.ForeignKey("lobby.club_evenings.club_id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("week", sa.Date, primary_key=True),
        sa.Column("skipped", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("moved_to", _TIME),
        sa.Column("tournament_id", sa.Text),
        schema="lobby",
    )
