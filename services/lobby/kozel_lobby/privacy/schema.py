from sqlalchemy import Column, ForeignKey, LargeBinary, Table, Text

from kozel_lobby.accounts.schema import sessions
from kozel_lobby.storage.schema import metadata, now_column

downloads = Table(
    "downloads",
    metadata,
    # The hash of the link's token, which is stored nowhere.
    Column("id", Text, primary_key=True),
    Column("session", ForeignKey(sessions.c.id, ondelete="CASCADE"), nullable=False),
    # The encrypted recovery note, or null for an export.
    Column("sealed_note", LargeBinary),
    now_column(),
)
