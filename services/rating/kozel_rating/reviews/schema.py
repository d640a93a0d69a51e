"""The tables of reviews, and of the work on them."""

from sqlalchemy import Column, DateTime, ForeignKey, Integer, LargeBinary, SmallInteger, Table, Text

from kozel_rating.archive.schema import matches
from kozel_rating.storage.schema import metadata

round_reviews = Table(
    "round_reviews",
    metadata,
    Column("match_number", ForeignKey(matches.c.number, ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    # Of the judge.
    Column("version", SmallInteger, nullable=False),
    # A kozel.v1.RoundReview, deflated. PostgreSQL would not compress a value so short.
    Column("review", LargeBinary, nullable=False),
)

# A review that has been begun and not finished.
jobs = Table(
    "review_jobs",
    metadata,
    Column("match_number", ForeignKey(matches.c.number, ondelete="CASCADE"), primary_key=True),
    # How many the match has, once a reader has asked.
    Column("rounds", Integer),
    # For whom it is taken, `reader` or `background`, or else `failed`.
    Column("state", Text, nullable=False),
    Column("taken_until", DateTime(timezone=True), nullable=False),
    Column("failures", Integer, nullable=False, server_default="0"),
    # After a failure, the background leaves it alone until then.
    Column("put_off_until", DateTime(timezone=True)),
)

# What the first judge wrote, which names only mistakes. It is read, and only an older replica writes it.
first_reviews = Table(
    "reviews",
    metadata,
    Column("match_id", ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    # A kozel.v1.Review of the rounds done so far.
    Column("review", LargeBinary, nullable=False),
    Column("rounds_left", Integer, nullable=False),
    Column("taken_until", DateTime(timezone=True), nullable=False),
)
