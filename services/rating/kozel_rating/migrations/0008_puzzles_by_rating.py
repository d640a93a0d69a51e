"""An index for choosing a solver's next puzzle."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_index("puzzles_by_rating", "puzzles", ["mu"], schema="rating")
