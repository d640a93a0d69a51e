"""A table's origin, and the lease of whoever is starting its match."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("tables", sa.Column("origin", sa.Text), schema="lobby")
    op.add_column("tables", sa.Column("start_lease", sa.DateTime(timezone=True)), schema="lobby")
