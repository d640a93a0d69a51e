from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Integer,
    SmallInteger,
    Table,
    Text,
)

from kozel_lobby.accounts.schema import players
from kozel_lobby.people.schema import pairs
from kozel_lobby.storage.schema import flag_column, metadata, now_column, time_column

# A pair waits as two rows.
queue = Table(
    "queue",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("pair_id", ForeignKey(pairs.c.id), index=True),
    Column("variant", Text, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("points", Integer, nullable=False),
    # The player, and any partner, were online at the last look.
    Column("online", Boolean, nullable=False),
    now_column("joined_at"),
    # The player, or their partner.
    Column("started_by", Text),
    # During a ready check.
    Column("check_id", Text, index=True),
    Column("seat", SmallInteger),
    flag_column("confirmed"),
    time_column("confirm_by"),
)

leavings = Table(
    "leavings",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("table_id", Text, primary_key=True),
    now_column(index=True),
)
