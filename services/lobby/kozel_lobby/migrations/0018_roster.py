"""Clubs' rosters, with every present member on them."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "roster_people",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("number", sa.BigInteger, sa.Identity(), nullable=False),
        sa.Column("club_id", sa.Text, nullable=False),
        sa.Column("names", sa.ARRAY(sa.Text), nullable=False, server_default="{}"),
        sa.Column("player_id", sa.Text, sa.ForeignKey("lobby.players.id"), index=True),
        sa.Column("merged_into", sa.Text),
        sa.Column("typed_in", sa.Text),
        sa.Column("removed", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Index("ix_lobby_roster_people_club_id", "club_id", "player_id", unique=True),
        schema="lobby",
    )
    op.create_table(
        "roster_claims",
        sa.Column("club_id", sa.Text, sa.ForeignKey("lobby.clubs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("lobby.players.id"), primary_key=True, index=True),
        sa.Column("person_id", sa.Text, sa.ForeignKey("lobby.roster_people.id"), nullable=False),
        sa.Column("declined", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()),
        schema="lobby",
    )
    op.create_table(
        "unpaired_people",
        sa.Column("tournament_id", sa.Text, primary_key=True),
        sa.Column("person_id", sa.Text, sa.ForeignKey("lobby.roster_people.id"), primary_key=True),
        schema="lobby",
    )
    op.add_column(
        "clubs",
        sa.Column("roster_version", sa.BigInteger, nullable=False, server_default="0"),
        schema="lobby",
    )
    # 3 is ROLE_MEMBER.
    op.execute(
        """
        INSERT INTO lobby.roster_people (id, club_id, player_id)
        SELECT translate(left(md5(gen_random_uuid()::text), 16), '0189', 'wxyz'), club_id, player_id
        FROM lobby.members WHERE role >= 3 ORDER BY created_at
        """
    )
