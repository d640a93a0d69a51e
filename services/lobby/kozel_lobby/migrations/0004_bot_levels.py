"""A practice table's level."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "tables", sa.Column("bot_level", sa.SmallInteger, nullable=False, server_default="0"), schema="lobby"
    )
