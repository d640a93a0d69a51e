from typing import Any

from sqlalchemy import (
    ARRAY,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    text,
    true,
)

from kozel_lobby.accounts.schema import players
from kozel_lobby.storage.schema import flag_column, metadata, now_column, time_column

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    # A kozel.v1.TableState.
    Column("state", SmallInteger, nullable=False),
    # A kozel.v1.Rules with every setting, and a kozel.v1.Clock.
    Column("rules", LargeBinary, nullable=False),
    Column("clock", LargeBinary, nullable=False),
    Column("practice", Boolean, nullable=False),
    # A kozel.v1.BotLevel.
    Column("bot_level", SmallInteger, nullable=False, server_default="0"),
    now_column(),
    flag_column("rated"),
    flag_column("public"),
    # Raised by each change that gateways are sent, so that they can tell which of two is the later.
    Column("revision", Integer, nullable=False, server_default="0"),
    # False until the first remark. True in a row that an older release wrote.
    Column("has_talk", Boolean, nullable=False, server_default=true()),
    # An Origin. Null in a row that an older release wrote: read it through `store.ORIGIN`.
    Column("origin", Text),
    # Until then, one replica is asking the table service to start the match.
    time_column("start_lease"),
    # The seats whose partner quick match chose. Older releases take null to mean any other origin.
    Column("random_seats", ARRAY(SmallInteger)),
    # The same, at a table that somebody opened and the pool has filled, or at a rated tournament's.
    Column("drawn_seats", ARRAY(SmallInteger)),
    # Those who have been called to its free seats. Null for nobody.
    Column("held_for", ARRAY(Text)),
    # It is full, and gathering until those who have asked to be called have confirmed.
    flag_column("awaits_callers"),
    flag_column("booked"),
    Column("arrangement_id", Text),
    Column("tally", ARRAY(Integer)),
    # Null for a quick match and a tournament's table, which nobody opened.
    Column("host_id", Text),
    # The table after whose match this one was opened.
    Column("previous_id", Text, unique=True),
    time_column("finished_at"),
    # It is finished with no result, since Redis lost its match.
    flag_column("lost"),
    # No foreign key: a club may close while its tables play.
    Column("club_id", Text),
    time_column("called_at"),
    Column("score", ARRAY(Integer)),
    Column("rounds_scored", Integer, nullable=False, server_default="0"),
    Column("tournament_id", Text),
    time_column("ends_at"),
    # Its game was decided otherwise, and its match is yet to be ended.
    flag_column("called_off"),
    # The side for which it was decided, if any.
    Column("awarded_to", SmallInteger),
    # For the tournament to read: a kozel.v1.MatchSummary.
    Column("result", LargeBinary),
    Index("ix_lobby_tables_club", "club_id", "state", postgresql_where=text("club_id IS NOT NULL")),
    Index("ix_lobby_tables_called_off", "state", postgresql_where=text("called_off")),
    Index("ix_lobby_tables_state", "state", "created_at"),
    Index("ix_lobby_tables_public", "state", "created_at", postgresql_where=text("public")),
    Index("ix_lobby_tables_held", "state", postgresql_where=text("awaits_callers OR held_for IS NOT NULL")),
)

places = Table(
    "places",
    metadata,
    Column("table_id", ForeignKey(tables.c.id, ondelete="CASCADE"), primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False, index=True),
    # For the player, who has not sat down yet.
    flag_column("kept"),
    # The player began another match while this one was in play.
    flag_column("given_up"),
)


def wait_columns() -> list[Column[Any]]:
    """Returns what is kept of a wait, be it at a table or in the queue. The pool's `Waiter` explains them."""
    return [
        time_column("call_until"),
        time_column("called_at"),
        Column("unanswered", SmallInteger, nullable=False, server_default="0"),
        flag_column("idle"),
        time_column("small_game_at"),
        flag_column("small_game_declined"),
    ]


# These are not in `places`, whose rows older releases pass from one player to the next. Most seats have none.
seat_waits = Table(
    "seat_waits",
    metadata,
    Column("table_id", ForeignKey(tables.c.id, ondelete="CASCADE"), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True, index=True),
    *wait_columns(),
    flag_column("move_declined"),
)

wait_notes = Table(
    "wait_notes",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    # A kozel.v1.WaitNoteKind.
    Column("kind", SmallInteger, primary_key=True),
    # Empty for the queue.
    Column("table_id", Text, nullable=False),
    now_column(index=True),
)
