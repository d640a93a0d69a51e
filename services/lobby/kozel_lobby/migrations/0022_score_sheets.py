"""The keys from which the codes of a tournament's tables are made."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "table_code_keys",
        sa.Column("tournament_id", sa.Text, sa.ForeignKey("lobby.tournaments.id"), primary_key=True),
        sa.Column("key", sa.LargeBinary, nullable=False),
        schema="lobby",
    )
