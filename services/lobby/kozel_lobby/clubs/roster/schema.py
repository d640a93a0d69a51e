from sqlalchemy import ARRAY, BigInteger, Column, ForeignKey, Identity, Index, Table, Text

from kozel_lobby.accounts.schema import players
from kozel_lobby.clubs.schema import clubs
from kozel_lobby.storage.schema import flag_column, metadata, now_column

roster_people = Table(
    "roster_people",
    metadata,
    Column("id", Text, primary_key=True),
    # The order of adding.
    Column("number", BigInteger, Identity(), nullable=False),
    # No foreign key: a closed club's tournaments keep their names.
    Column("club_id", Text, nullable=False),
    # The present name, and then earlier ones, for a removal to look for. Empty to go by the account's.
    Column("names", ARRAY(Text), nullable=False, server_default="{}"),
    Column("player_id", ForeignKey(players.c.id), index=True),
    # Another row's id. A merge sets only this, so it can be undone.
    Column("merged_into", Text),
    # The tournament in which the name was first typed, if that is how it came here.
    Column("typed_in", Text),
    # Its names are no longer shown, and are emptied once no tournament has them.
    flag_column("removed"),
    Index("ix_lobby_roster_people_club_id", "club_id", "player_id", unique=True),
)

roster_claims = Table(
    "roster_claims",
    metadata,
    Column("club_id", ForeignKey(clubs.c.id, ondelete="CASCADE"), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True, index=True),
    Column("person_id", ForeignKey(roster_people.c.id), nullable=False),
    flag_column("declined"),
    now_column(),
)

# Those who have been ticked for a tournament of pairs, and have no partner yet.
unpaired_people = Table(
    "unpaired_people",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("person_id", ForeignKey(roster_people.c.id), primary_key=True),
)
