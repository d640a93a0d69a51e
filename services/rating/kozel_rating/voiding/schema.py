"""What the lobby has asked to be voided or undone, and what came of it."""

from sqlalchemy import ARRAY, Boolean, Column, DateTime, Index, LargeBinary, Table, Text, func, text

from kozel_rating.storage.schema import metadata

voiding_steps = Table(
    "voiding_steps",
    metadata,
    Column("voiding_id", Text, primary_key=True),
    Column("undo", Boolean, primary_key=True),
    Column("match_ids", ARRAY(Text), nullable=False),
    Column("of_partners", Boolean, nullable=False, server_default="false"),
    Column("asked_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    # A kozel.internal.v1.VoidingEffect, written with the new ratings. Null until then.
    Column("effect", LargeBinary),
    Index("waiting_voiding_steps", "asked_at", postgresql_where=text("effect IS NULL")),
)
