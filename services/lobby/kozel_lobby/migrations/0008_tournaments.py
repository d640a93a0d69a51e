"""What tournaments' corrections add to a club's ladder."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "ladder_corrections",
        sa.Column("club_id", sa.Text, sa.ForeignKey("lobby.clubs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("tournament_id", sa.Text, primary_key=True),
        sa.Column("pair_id", sa.Text, sa.ForeignKey("lobby.pairs.id"), primary_key=True),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("losses", sa.Integer, nullable=False),
        schema="lobby",
    )
    op.add_column("tournaments", sa.Column("ladder_version", sa.BigInteger), schema="lobby")
