from sqlalchemy import Column, ForeignKey, SmallInteger, Table, Text, UniqueConstraint

from kozel_lobby.accounts.schema import players
from kozel_lobby.storage.schema import flag_column, metadata, now_column

pairs = Table(
    "pairs",
    metadata,
    Column("id", Text, primary_key=True),
    # The lesser id first.
    Column("first_id", ForeignKey(players.c.id), nullable=False),
    Column("second_id", ForeignKey(players.c.id), nullable=False, index=True),
    Column("name", Text, nullable=False),
    flag_column("parted"),
    now_column(),
    UniqueConstraint("first_id", "second_id"),
)

regards = Table(
    "regards",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("other_id", ForeignKey(players.c.id), primary_key=True, index=True),
    # A kozel.v1.Regard.
    Column("regard", SmallInteger, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("id", Text, primary_key=True),
    # A kozel.v1.InvitationKind.
    Column("kind", SmallInteger, nullable=False),
    Column("sender_id", ForeignKey(players.c.id), nullable=False, index=True),
    # Null for a link that nobody has used.
    Column("recipient_id", ForeignKey(players.c.id), index=True),
    Column("pair_name", Text, nullable=False),
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), index=True),
    # It is kept, so that an acceptance sent twice gets the same answer.
    flag_column("accepted"),
    now_column(index=True),
)
