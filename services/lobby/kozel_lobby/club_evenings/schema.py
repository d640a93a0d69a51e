from sqlalchemy import Column, Date, DateTime, ForeignKey, Integer, LargeBinary, Table, Text

from kozel_lobby.clubs.schema import clubs
from kozel_lobby.storage.schema import flag_column, metadata, time_column

club_evenings = Table(
    "club_evenings",
    metadata,
    Column("club_id", ForeignKey(clubs.c.id, ondelete="CASCADE"), primary_key=True),
    # A kozel.v1.EveningSettings.
    Column("settings", LargeBinary, nullable=False),
    # The row stays, so that calendars learn of the end, and a new evening has the old one's settings.
    flag_column("stopped"),
    Column("sequence", Integer, nullable=False),
    # Every reminder that was due by then has been dealt with.
    Column("reminded_until", DateTime(timezone=True), nullable=False),
)

# Only the weeks to which something has been done.
evening_weeks = Table(
    "evening_weeks",
    metadata,
    Column("club_id", ForeignKey(club_evenings.c.club_id, ondelete="CASCADE"), primary_key=True),
    # Its Monday.
    Column("week", Date, primary_key=True),
    flag_column("skipped"),
    time_column("moved_to"),
    Column("tournament_id", Text),
)
