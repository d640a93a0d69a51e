"""Clubs' seasons."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    club = sa.ForeignKey("lobby.clubs.id", ondelete="CASCADE")
    op.create_table(
        "seasons",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("club_id", sa.Text, club, nullable=False, index=True),
        sa.Column("settings", sa.LargeBinary, nullable=False),
        sa.Column("is_ended", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("left_out", sa.ARRAY(sa.Text), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        schema="lobby",
    )
