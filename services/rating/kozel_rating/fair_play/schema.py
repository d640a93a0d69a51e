"""The tables of evidence. All of it follows from the archive, except what a moderator has marked as seen."""

from sqlalchemy import BigInteger, Boolean, Column, DateTime, Double, Index, Integer, Table, Text, text
from sqlalchemy.dialects.postgresql import JSONB

from kozel_rating.storage.schema import metadata

partnerships = Table(
    "partnerships",
    metadata,
    # The lesser id is the first.
    Column("first_id", Text, primary_key=True),
    Column("second_id", Text, primary_key=True),
    Column("first_match_at", DateTime(timezone=True), nullable=False),
    Column("last_match_at", DateTime(timezone=True), nullable=False),
    Column("matches", Integer, nullable=False),
    # The fields of a `Sums`.
    Column("sums", JSONB, nullable=False),
    # What `sums` gives, for sorting.
    Column("p", Double, nullable=False),
    Column("lowest_p", Double, nullable=False),
    # A list of `TellingMove`, the most telling first.
    Column("telling", JSONB, nullable=False),
    Column("flagged_at", DateTime(timezone=True)),
    Column("seen_by", Text),
    Column("seen_at", DateTime(timezone=True)),
    # While they are seen: the `Sums` of the matches since.
    Column("sums_since_seen", JSONB),
    Column("returned", Boolean, nullable=False),
    Index("partnerships_by_second", "second_id"),
    Index("flagged_partnerships", "p", postgresql_where=text("flagged_at IS NOT NULL")),
)

# A partnership's figures after each of its matches.
partnership_points = Table(
    "partnership_points",
    metadata,
    Column("first_id", Text, primary_key=True),
    Column("second_id", Text, primary_key=True),
    # How many had been counted, with this one.
    Column("matches", Integer, primary_key=True),
    # Rated matches are never deleted, so this needs no foreign key.
    Column("match_number", BigInteger, nullable=False),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("z", Double, nullable=False),
    Column("p", Double, nullable=False),
)

# Every account's first rated matches.
newcomers = Table(
    "newcomers",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("first_match_at", DateTime(timezone=True), nullable=False),
    Column("matches", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    # A list of `feeding.Result`, emptied if the account is not listed when it stops being new.
    Column("results", JSONB, nullable=False),
    # A list of `feeding.Winner`, as objects.
    Column("winners", JSONB, nullable=False),
    # To one of `winners`. Null if there are none.
    Column("last_loss_at", DateTime(timezone=True)),
    Column("seen_by", Text),
    Column("seen_at", DateTime(timezone=True)),
    Column("losses_since_seen", Integer, nullable=False),
    Index("feeders", "last_loss_at", postgresql_where=text("last_loss_at IS NOT NULL")),
)
