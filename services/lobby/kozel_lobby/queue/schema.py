from sqlalchemy import Boolean, Column, ForeignKey, Integer, SmallInteger, Table, Text

from kozel_lobby.accounts.schema import players
from kozel_lobby.people.schema import pairs
from kozel_lobby.storage.schema import flag_column, metadata, now_column, time_column
from kozel_lobby.tables.schema import wait_columns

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
    # An older release takes an entry for a search of just its `variant` and `rated`, which is never wrong.
    flag_column("any_game"),
    flag_column("accept_casual"),
    *wait_columns(),
    # The table of their game for two or three, while they play it.
    Column("playing_at", Text),
)

# A row for each member of a `Check`. Older releases know only the plain checks in `queue`, and would take any
# other kind there for four who need a new table.
check_members = Table(
    "check_members",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("check_id", Text, nullable=False, index=True),
    # The same for all of a check's members.
    Column("variant", Text, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("seats", SmallInteger, nullable=False),
    flag_column("at_table"),
    flag_column("complete"),
    Column("ready_at_table", SmallInteger, nullable=False),
    flag_column("will_call"),
    # The member's own.
    Column("from_table_id", Text, nullable=False),
    now_column("asked_at"),
    now_column("confirm_by"),
    flag_column("called"),
    flag_column("first_come"),
    time_column("confirmed_at"),
    flag_column("declined"),
)

leavings = Table(
    "leavings",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("table_id", Text, primary_key=True),
    now_column(index=True),
)
