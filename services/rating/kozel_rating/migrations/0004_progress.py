"""Reviews by the judge that values every choice, and each player's accuracy."""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass
