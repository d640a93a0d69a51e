"""The tables of accuracies, and of who shows theirs."""

from sqlalchemy import JSON, Column, ForeignKey, Index, SmallInteger, Table, Text

from kozel_rating.archive.schema import matches
from kozel_rating.storage.schema import metadata

accuracies = Table(
    "accuracies",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("match_number", ForeignKey(matches.c.number, ondelete="CASCADE"), primary_key=True),
    Column("seat", SmallInteger, nullable=False),
    # A kozel.v1.AccuracyScope.
    Column("scope", SmallInteger, nullable=False),
    # Empty without a partner, or with a bot for one.
    Column("partner_id", Text, nullable=False),
    # A list of [theme, choices, mistakes, stake, loss].
    Column("tallies", JSON, nullable=False),
    Index("accuracies_by_match", "match_number"),
)

shown = Table("shown_progress", metadata, Column("player_id", Text, primary_key=True))
