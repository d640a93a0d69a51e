"""The tables of ratings, and of how each rated match changed them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    Index,
    Integer,
    SmallInteger,
    Table,
    Text,
    text,
)

from kozel_rating.storage.schema import metadata

ratings = Table(
    "ratings",
    metadata,
    Column("subject_id", Text, primary_key=True),
    Column("variant", Text, primary_key=True),
    Column("is_pair", Boolean, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("matches", Integer, nullable=False),
    Column("provisional", Boolean, nullable=False),
    Index("leaderboards", "variant", "is_pair", "provisional", text("mu DESC"), "subject_id"),
)

recent_wins = Table(
    "recent_wins",
    metadata,
    Column("winner_id", Text, primary_key=True),
    Column("loser_id", Text, primary_key=True),
    Column("variant", Text, primary_key=True),
    Column("wins", Double, nullable=False),
    Column("at", DateTime(timezone=True), nullable=False),
    Index("recent_wins_by_age", "at"),
)

changes = Table(
    "changes",
    metadata,
    # Rated matches are never deleted, so this needs no foreign key.
    Column("match_number", BigInteger, primary_key=True),
    Column("subject_id", Text, primary_key=True),
    Column("variant", Text, nullable=False),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("verdict", SmallInteger, nullable=False),
    Column("before", Integer, nullable=False),
    Column("after", Integer, nullable=False),
    Column("repeated", Boolean, nullable=False),
    Index("charts", "subject_id", "variant", "match_number", postgresql_include=["at", "after"]),
)
