from sqlalchemy import Column, ForeignKey, LargeBinary, Table

from kozel_lobby.storage.schema import metadata
from kozel_lobby.tournaments.schema import tournaments

# A sheet itself is a part of its game, in the tournament.
table_code_keys = Table(
    "table_code_keys",
    metadata,
    Column("tournament_id", ForeignKey(tournaments.c.id), primary_key=True),
    Column("key", LargeBinary, nullable=False),
)
