"""The archive's tables."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Identity,
    Index,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    text,
)

from kozel_rating.storage.schema import metadata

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
    # False for a match that an older release archived, until stats/recount.py has counted it.
    Column("recounted", Boolean, nullable=False, server_default="false"),
    # Of the judge whose review of it is finished, or 0.
    Column("review_version", SmallInteger, nullable=False, server_default="0"),
    # Null until fair_play/examining.py has come to a rated match, and false if it could not read it.
    Column("examined", Boolean),
    Index("matches_to_examine", "number", postgresql_where=text("rated AND examined IS NULL")),
    Index("matches_to_review", "review_version", text("rated DESC"), text("number DESC")),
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

# Players and pairs that the lobby has banned or deleted.
hidden = Table(
    "hidden",
    metadata,
    Column("subject_id", Text, primary_key=True),
    Column("reason", Text, primary_key=True),
    Column("until", DateTime(timezone=True), nullable=False),
)

# A match is voided while any voiding has a row for it. Its row in `matches` stays `rated`.
voided_matches = Table(
    "voided_matches",
    metadata,
    # Rated matches are never deleted, so this needs no foreign key.
    Column("match_number", BigInteger, primary_key=True),
    Column("voiding_id", Text, primary_key=True),
)
