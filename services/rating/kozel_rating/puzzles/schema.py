"""The tables of puzzles, their solvers, and the search for more."""

from sqlalchemy import (
    Boolean,
    Column,
    Date,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from kozel_rating.archive.schema import matches
from kozel_rating.storage.schema import metadata

# A puzzle is never deleted, so that a link to it keeps working.
puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    # A kozel.internal.v1.StoredPuzzle.
    Column("puzzle", LargeBinary, nullable=False),
    Column("theme", Integer, nullable=False),
    # It came with a release. Otherwise it was found in a public match.
    Column("shipped", Boolean, nullable=False),
    # A later release no longer ships it, so only its link leads to it.
    Column("retired", Boolean, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Index("puzzles_by_rating", "mu"),
)

daily_puzzles = Table(
    "daily_puzzles",
    metadata,
    Column("day", Date, primary_key=True),
    Column("puzzle_id", ForeignKey(puzzles.c.id), nullable=False),
    Index("daily_puzzles_by_puzzle", "puzzle_id"),
)

solvers = Table(
    "solvers",
    metadata,
    # A player's id, or `device:` and the hash of a device's key.
    Column("id", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("attempted", Integer, nullable=False),
    Column("solved", Integer, nullable=False),
    Column("attempted_at", DateTime(timezone=True), nullable=False),
)

# First attempts only.
attempts = Table(
    "puzzle_attempts",
    metadata,
    Column("solver_id", ForeignKey(solvers.c.id, ondelete="CASCADE", onupdate="CASCADE"), primary_key=True),
    Column("puzzle_id", ForeignKey(puzzles.c.id), primary_key=True),
    Column("request_id", Text, nullable=False),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("solved", Boolean, nullable=False),
    Column("before", Integer, nullable=False),
    Column("after", Integer, nullable=False),
)

# The matches that have been searched for puzzles, or are being searched. It does not say what was found.
searches = Table(
    "puzzle_searches",
    metadata,
    Column("match_id", ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    # The index of the next round to search. Null when none is left.
    Column("next_round", Integer),
    # The end of the lease of the replica that is working on it.
    Column("taken_until", DateTime(timezone=True), nullable=False),
)
