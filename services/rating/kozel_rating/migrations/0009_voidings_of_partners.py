"""Whether a voiding is of two partners' matches, whose losers are then no feeders."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    of_partners = sa.Column("of_partners", sa.Boolean, nullable=False, server_default="false")
    op.add_column("voiding_steps", of_partners, schema="rating")
