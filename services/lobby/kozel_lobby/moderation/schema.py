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
from kozel_lobby.schema import metadata, now_column

# The open ones. One that is closed is deleted, and its measure stays.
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
    now_column(),
)
