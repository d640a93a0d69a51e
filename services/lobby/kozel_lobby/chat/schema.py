from sqlalchemy import BigInteger, Column, ForeignKey, Identity, SmallInteger, Table, Text

from kozel_lobby.accounts.schema import players
from kozel_lobby.storage.schema import metadata, now_column
from kozel_lobby.tables.schema import tables

remarks = Table(
    "remarks",
    metadata,
    Column("number", BigInteger, Identity(), primary_key=True),
    Column("table_id", ForeignKey(tables.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("speaker_id", ForeignKey(players.c.id), nullable=False, index=True),
    # A kozel.v1.Phrase, or else text.
    Column("phrase", SmallInteger, nullable=False),
    Column("text", Text, nullable=False),
    Column("request_id", Text, nullable=False, unique=True),
    now_column(index=True),
)
