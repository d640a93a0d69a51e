"""The tables of the counts that profiles show."""

from typing import NamedTuple

from sqlalchemy import (
    Boolean,
    Column,
    Index,
    Integer,
    Table,
    Text,
    text,
)

from kozel_rating.storage.schema import metadata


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
