"""Voidings, the notices of them, and which rated matches a club's ladder has counted."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.create_table(
        "voidings",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("state", sa.SmallInteger, nullable=False),
        sa.Column("player_id", sa.Text, sa.ForeignKey("lobby.players.id"), nullable=False, index=True),
        sa.Column("partner_id", sa.Text, nullable=False),
        sa.Column("opponent_ids", sa.ARRAY(sa.Text), nullable=False),
        sa.Column("match_ids", sa.ARRAY(sa.Text), nullable=False),
        sa.Column("seated_ids", sa.ARRAY(sa.Text), nullable=False),
        sa.Column("first_match_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("last_match_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("moderator_id", sa.Text, sa.ForeignKey("lobby.players.id"), nullable=False),
        sa.Column("reason", sa.SmallInteger, nullable=False),
        sa.Column("others_told", sa.Integer, nullable=False, server_default="0"),
        sa.Column("others_gained", sa.Integer, nullable=False, server_default="0"),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        sa.Index("ix_lobby_voidings_state", "state"),
        schema="lobby",
    )
    op.add_column("measures", sa.Column("voiding_id", sa.Text), schema="lobby")
    op.create_table(
        "rating_notices",
        sa.Column("player_id", sa.Text, sa.ForeignKey("lobby.players.id"), primary_key=True),
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("sanction", sa.LargeBinary, nullable=False),
        schema="lobby",
    )
    club = sa.ForeignKey("lobby.clubs.id", ondelete="CASCADE")
    op.create_table(
        "ladder_matches",
        sa.Column("match_id", sa.Text, primary_key=True),
        sa.Column("club_id", sa.Text, club, nullable=False, index=True),
        schema="lobby",
    )
