"""The tables as the queries see them. migrations/ makes them, and a test holds the two equal."""

from pathlib import Path
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    text,
)

MIGRATIONS = Path(__file__).parents[1] / "migrations"
metadata = MetaData(schema="rating")

matches = Table(
    "matches",
    metadata,
    # The order in which rated results were applied.
    Column("number", BigInteger, Identity(), primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("finished_at", DateTime(timezone=True), nullable=False),
    Column("rated", Boolean, nullable=False),
    # A kozel.v1.MatchSummary without its rating changes, and the match file. Neither holds a name.
    Column("summary", LargeBinary, nullable=False),
    Column("record", Text, nullable=False),
    # False for a match that an older release archived, until recount.py has been over it.
    Column("recounted", Boolean, nullable=False, server_default="false"),
    Index("casual_matches_by_age", "finished_at", postgresql_where=text("NOT rated")),
    Index("matches_to_recount", "number", postgresql_where=text("NOT recounted")),
)

appearances = Table(
    "appearances",
    metadata,
    Column("subject_id", Text, primary_key=True),
    Column("match_number", ForeignKey(matches.c.number, ondelete="CASCADE"), primary_key=True),
    # Whether others see it in the subject's history.
    Column("listed", Boolean, nullable=False),
    Index("listed_appearances", "subject_id", "match_number", postgresql_where=text("listed")),
    Index("appearances_by_match", "match_number"),
)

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


class Counts(NamedTuple):
    tallies: Table
    meetings: Table


def _counts(prefix: str) -> Counts:
    return Counts(
        Table(
            f"{prefix}tallies",
            metadata,
            Column("subject_id", Text, primary_key=True),
            Column("wins", Integer, nullable=False),
            Column("goats", Integer, nullable=False),
            Column("fish", Integer, nullable=False),
        ),
        Table(
            f"{prefix}meetings",
            metadata,
            Column("subject_id", Text, primary_key=True),
            Column("opponent_id", Text, primary_key=True),
            Column("opponent_is_pair", Boolean, nullable=False),
            Column("matches", Integer, nullable=False),
            Column("wins", Integer, nullable=False),
            Index(f"{prefix}rivals", "subject_id", "opponent_is_pair", text("matches DESC"), "opponent_id"),
        ),
    )


# Of every match, for those who played; and of rated and public ones, for everybody else.
all_counts, listed_counts = _counts(""), _counts("listed_")

hidden = Table(
    "hidden",
    metadata,
    Column("subject_id", Text, primary_key=True),
    Column("reason", Text, primary_key=True),
    Column("until", DateTime(timezone=True), nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("match_id", ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    # A kozel.v1.Review of the rounds done so far.
    Column("review", LargeBinary, nullable=False),
    Column("rounds_left", Integer, nullable=False),
    # A replica is at work on it.
    Column("taken_until", DateTime(timezone=True), nullable=False),
)
