from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
)

from kozel_lobby.accounts.schema import players
from kozel_lobby.people.schema import pairs
from kozel_lobby.storage.schema import metadata, now_column

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    # A kozel.v1.ClubSettings. The next three are copies, for the list.
    Column("settings", LargeBinary, nullable=False),
    Column("folded_name", Text, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("size", Integer, nullable=False),
    # The secret part of the invitation link.
    Column("code", Text, nullable=False),
    # Null until an officer chooses one.
    Column("emblem", SmallInteger),
    # It rises with every change to the roster or its claims.
    Column("roster_version", BigInteger, nullable=False, server_default="0"),
    now_column(),
)

members = Table(
    "members",
    metadata,
    Column("club_id", ForeignKey(clubs.c.id, ondelete="CASCADE"), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True, index=True),
    # A kozel.v1.Role.
    Column("role", SmallInteger, nullable=False),
    now_column(),
)

announcements = Table(
    "announcements",
    metadata,
    Column("id", Text, primary_key=True),
    Column("club_id", ForeignKey(clubs.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("author_id", ForeignKey(players.c.id), nullable=False, index=True),
    Column("text", Text, nullable=False),
    now_column(),
)

club_records = Table(
    "club_records",
    metadata,
    Column("club_id", ForeignKey(clubs.c.id, ondelete="CASCADE"), primary_key=True),
    Column("pair_id", ForeignKey(pairs.c.id), primary_key=True),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
)

# What makes a pair's record agree with a tournament's results, where they are not its matches'.
ladder_corrections = Table(
    "ladder_corrections",
    metadata,
    Column("club_id", ForeignKey(clubs.c.id, ondelete="CASCADE"), primary_key=True),
    Column("tournament_id", Text, primary_key=True),
    Column("pair_id", ForeignKey(pairs.c.id), primary_key=True),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
)

# The club of each rated match whose table has been deleted, in case the match is voided.
ladder_matches = Table(
    "ladder_matches",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("club_id", ForeignKey(clubs.c.id, ondelete="CASCADE"), nullable=False, index=True),
)
