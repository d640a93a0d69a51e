"""A table's host, a seat given up, whom a called-off match goes to, and who began a pair's search."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("tables", sa.Column("host_id", sa.Text), schema="lobby")
    op.add_column("tables", sa.Column("awarded_to", sa.SmallInteger), schema="lobby")
    op.add_column(
        "places", sa.Column("given_up", sa.Boolean, nullable=False, server_default=sa.false()), schema="lobby"
    )
    op.add_column("queue", sa.Column("started_by", sa.Text), schema="lobby")
