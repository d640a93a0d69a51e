"""The table of reviews, finished or not."""

from sqlalchemy import Column, DateTime, ForeignKey, Integer, LargeBinary, Table

from kozel_rating.archive.schema import matches
from kozel_rating.storage.schema import metadata

reviews = Table(
    "reviews",
    metadata,
    Column("match_id", ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    # A kozel.v1.Review of the rounds done so far.
    Column("review", LargeBinary, nullable=False),
    Column("rounds_left", Integer, nullable=False),
    # The end of the lease of the replica that is working on it.
    Column("taken_until", DateTime(timezone=True), nullable=False),
)
