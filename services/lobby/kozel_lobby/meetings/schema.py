from sqlalchemy import Boolean, Column, DateTime, ForeignKey, Index, LargeBinary, SmallInteger, Table, Text

from kozel_lobby.accounts.schema import players
from kozel_lobby.storage.schema import flag_column, metadata, now_column, time_column

bookings = Table(
    "bookings",
    metadata,
    # Also the id of its table, and of its occasion.
    Column("id", Text, primary_key=True),
    # A kozel.v1.BookingState.
    Column("state", SmallInteger, nullable=False),
    Column("starts_at", DateTime(timezone=True), nullable=False),
    Column("sequence", SmallInteger, nullable=False),
    Column("host_id", Text, nullable=False),
    time_column("opened_at"),
    # A kozel.v1.Table with nobody at it.
    Column("settings", LargeBinary, nullable=False),
    # These two are copies, for the lists.
    Column("public", Boolean, nullable=False),
    Column("club_id", Text, index=True),
    Index("ix_lobby_bookings_state", "state", "starts_at"),
)

attendance = Table(
    "attendance",
    metadata,
    Column("occasion", Text, primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True, index=True),
    now_column(),
    # The rest is for a booking: see `Attendee`.
    Column("seat", SmallInteger),
    Column("time_zone", Text),
    Column("sequence", SmallInteger),
    time_column("ready_until"),
    flag_column("missed"),
)

# What is next to be done for each occasion.
reminders = Table(
    "reminders",
    metadata,
    Column("occasion", Text, primary_key=True),
    Column("step", Text, nullable=False),
    Column("due_at", DateTime(timezone=True), nullable=False, index=True),
)
