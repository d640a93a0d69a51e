"""Tables whose match was lost, and ended sessions, which Redis alone used to keep."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    lost = sa.Column("lost", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("tables", lost, schema="lobby")
    op.create_table(
        "ended_sessions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "created_at", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now(), index=True
        ),
        schema="lobby",
    )
