from sqlalchemy import ARRAY, Column, ForeignKey, LargeBinary, Table, Text

from kozel_lobby.clubs.schema import clubs
from kozel_lobby.storage.schema import flag_column, metadata, now_column

seasons = Table(
    "seasons",
    metadata,
    Column("id", Text, primary_key=True),
    Column("club_id", ForeignKey(clubs.c.id, ondelete="CASCADE"), nullable=False, index=True),
    # A kozel.v1.SeasonSettings.
    Column("settings", LargeBinary, nullable=False),
    # An officer has ended it, so it does not wait for its last day to pass.
    flag_column("is_ended"),
    # Tournaments' ids.
    Column("left_out", ARRAY(Text), nullable=False),
    now_column(),
)
