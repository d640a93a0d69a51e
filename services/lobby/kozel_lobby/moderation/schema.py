from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Identity,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
)

from kozel_lobby.accounts.schema import players
from kozel_lobby.storage.schema import flag_column, metadata, now_column

# Only open reports. One that is closed is deleted, and its measure stays.
reports = Table(
    "reports",
    metadata,
    Column("id", Text, primary_key=True),
    Column("reporter_id", ForeignKey(players.c.id), nullable=False, index=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False, index=True),
    # A kozel.v1.Report, whose players have ids and no names.
    Column("report", LargeBinary, nullable=False),
    now_column(index=True),
)

measures = Table(
    "measures",
    metadata,
    Column("number", BigInteger, Identity(), primary_key=True),
    # A kozel.v1.MeasureKind.
    Column("kind", SmallInteger, nullable=False),
    Column("moderator_id", ForeignKey(players.c.id)),
    # A player's id, or a pair's.
    Column("subject_id", Text, nullable=False, index=True),
    Column("hours", Integer, nullable=False),
    Column("old_name", Text, nullable=False),
    Column("new_name", Text, nullable=False),
    Column("note", Text, nullable=False),
    # A kozel.v1.ReportReason.
    Column("reason", SmallInteger, nullable=False, server_default="0"),
    flag_column("longer_stayed"),
    now_column(),
)

unread_measures = Table(
    "unread_measures",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("number", ForeignKey(measures.c.number), primary_key=True),
)

# Sessions that a ban has ended. They open nothing, and serve only to tell their holders why.
banned_sessions = Table(
    "banned_sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False),
)
