from sqlalchemy import (
    ARRAY,
    BigInteger,
    Column,
    DateTime,
    ForeignKey,
    Identity,
    Index,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
)

from kozel_lobby.accounts.schema import players, sessions
from kozel_lobby.storage.schema import flag_column, metadata, now_column

call_addresses = Table(
    "call_addresses",
    metadata,
    Column("id", Text, primary_key=True),
    Column("channel", Text, nullable=False),
    # Whose servers take the message. Each provider has its own share of the sends in flight.
    Column("provider", Text, nullable=False),
    # A push endpoint, or a chat's id.
    Column("target", Text, nullable=False),
    # Whatever else the channel needs in order to send there.
    Column("details", LargeBinary, nullable=False),
    # Null for a group.
    Column("player_id", ForeignKey(players.c.id), index=True),
    # Null for an address that outlives sessions.
    Column("session", ForeignKey(sessions.c.id, ondelete="CASCADE"), index=True),
    Column("language", Text, nullable=False),
    Column("label", Text, nullable=False),
    # The operator has turned its channel off.
    flag_column("is_off"),
    # Nothing is sent there before this: the end of a replica's lease, or of a pause that the provider wants.
    now_column("free_at"),
    now_column(),
    UniqueConstraint("channel", "target"),
)

# The outbox: what is yet to be sent to each address, in its language.
calls = Table(
    "calls",
    metadata,
    Column("address_id", ForeignKey(call_addresses.c.id, ondelete="CASCADE"), primary_key=True),
    Column("topic", Text, primary_key=True, index=True),
    # The order of sending. A call that replaces another has a new one.
    Column("number", BigInteger, Identity(), nullable=False),
    # A kozel.v1.CallKind.
    Column("kind", SmallInteger, nullable=False),
    Column("title", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("path", Text, nullable=False),
    Column("failures", SmallInteger, nullable=False, server_default="0"),
    Column("stale_at", DateTime(timezone=True), nullable=False),
    now_column(),
)

# A null column means the default setting.
call_settings = Table(
    "call_settings",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("kinds_off", ARRAY(SmallInteger)),
    Column("quiet_from", SmallInteger),
    Column("quiet_until", SmallInteger),
    Column("daily_cap", SmallInteger),
    Column("time_zone", Text),
)

# A row for each call that counts towards a daily cap. It has no foreign key, so that calling a player
# waits for nobody who has locked them.
counted_calls = Table(
    "counted_calls",
    metadata,
    Column("number", BigInteger, Identity(), primary_key=True),
    Column("player_id", Text, nullable=False),
    Column("cause", Text, nullable=False),
    now_column(),
    Index("ix_lobby_counted_calls_player", "player_id", "created_at"),
)
