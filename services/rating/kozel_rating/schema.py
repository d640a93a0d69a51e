"""The tables as the queries see them. migrations/ makes them, and a test holds the two equal."""

from pathlib import Path

from sqlalchemy import BigInteger, Column, DateTime, ForeignKey, Identity, LargeBinary, MetaData, Table, Text

MIGRATIONS = Path(__file__).parent / "migrations"
metadata = MetaData(schema="rating")

matches = Table(
    "matches",
    metadata,
    # The order in which results were applied.
    Column("number", BigInteger, Identity(), primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("finished_at", DateTime(timezone=True), nullable=False),
    # A kozel.v1.MatchSummary, and the match file. Neither holds a name.
    Column("summary", LargeBinary, nullable=False),
    Column("record", Text, nullable=False),
)

appearances = Table(
    "appearances",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("match_number", ForeignKey(matches.c.number, ondelete="CASCADE"), primary_key=True),
)
