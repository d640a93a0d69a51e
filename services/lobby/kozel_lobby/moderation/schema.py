from sqlalchemy import (
    ARRAY,
    BigInteger,
    Column,
    DateTime,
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
    # A player's id, a pair's, or two partners' with a space between them.
    Column("subject_id", Text, nullable=False, index=True),
    Column("hours", Integer, nullable=False),
    Column("old_name", Text, nullable=False),
    Column("new_name", Text, nullable=False),
    Column("note", Text, nullable=False),
    # A kozel.v1.ReportReason.
    Column("reason", SmallInteger, nullable=False, server_default="0"),
    flag_column("longer_stayed"),
    Column("voiding_id", Text),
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

voidings = Table(
    "voidings",
    metadata,
    Column("id", Text, primary_key=True),
    # A kozel.v1.VoidingState.
    Column("state", SmallInteger, nullable=False, index=True),
    # Two partners, the lesser id first; or a player, no partner, and opponents.
    Column("player_id", ForeignKey(players.c.id), nullable=False, index=True),
    Column("partner_id", Text, nullable=False),
    Column("opponent_ids", ARRAY(Text), nullable=False),
    Column("match_ids", ARRAY(Text), nullable=False),
    # Everybody who played in those matches.
    Column("seated_ids", ARRAY(Text), nullable=False),
    Column("first_match_at", DateTime(timezone=True), nullable=False),
    Column("last_match_at", DateTime(timezone=True), nullable=False),
    Column("moderator_id", ForeignKey(players.c.id), nullable=False),
    # A kozel.v1.ReportReason.
    Column("reason", SmallInteger, nullable=False),
    Column("others_told", Integer, nullable=False, server_default="0"),
    Column("others_gained", Integer, nullable=False, server_default="0"),
    now_column(),
)

# Only unread ones.
rating_notices = Table(
    "rating_notices",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("number", BigInteger, primary_key=True),
    # A kozel.v1.Sanction, whose pairs have only ids.
    Column("sanction", LargeBinary, nullable=False),
)
