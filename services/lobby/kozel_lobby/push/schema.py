from sqlalchemy import Boolean, Column, LargeBinary, Table

from kozel_lobby.storage.schema import metadata

# It has one row. Subscriptions are of no use without the key, so it is stored and backed up with them.
push_key = Table(
    "push_key",
    metadata,
    Column("id", Boolean, primary_key=True),
    # The 32 bytes of a P-256 scalar.
    Column("private_key", LargeBinary, nullable=False),
)
