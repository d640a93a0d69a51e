"""The tables as the queries see them. migrations/ makes them, and a test holds the two equal."""

from datetime import datetime
from pathlib import Path

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    false,
    func,
    text,
)

MIGRATIONS = Path(__file__).parent / "migrations"
metadata = MetaData(schema="lobby")


def _now(name: str = "created_at", *, index: bool = False) -> Column[datetime]:
    return Column(name, DateTime(timezone=True), nullable=False, server_default=func.now(), index=index)


def _time(name: str) -> Column[datetime]:
    return Column(name, DateTime(timezone=True))


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    # Empty once deleted. The row stays, since others' matches have its id.
    Column("name", Text, nullable=False),
    _now(),
    # These are an account's, and null for a guest.
    Column("name_key", Text, unique=True),
    Column("shape_key", Text, unique=True),
    # Of the name before a moderator changed it, by which its owner can still sign in.
    Column("former_key", Text, index=True),
    Column("password_hash", Text),
    Column("recovery_hash", Text),
    _flag("moderator"),
    _time("muted_until"),
    _time("banned_until"),
    # To within a day.
    _now("seen_at"),
    Index("ix_lobby_players_idle", "seen_at", postgresql_where=text("name_key IS NULL AND name <> ''")),
)

sessions = Table(
    "sessions",
    metadata,
    # The hash of the token, which is stored nowhere.
    Column("id", Text, primary_key=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False, index=True),
    _now(),
)

pairs = Table(
    "pairs",
    metadata,
    Column("id", Text, primary_key=True),
    # The lesser id first.
    Column("first_id", ForeignKey(players.c.id), nullable=False),
    Column("second_id", ForeignKey(players.c.id), nullable=False, index=True),
    Column("name", Text, nullable=False),
    _flag("parted"),
    _now(),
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
    _now(),
    _flag("rated"),
    _flag("public"),
    # Null unless quick match made the table: the seats whose partner it chose.
    Column("random_seats", ARRAY(SmallInteger)),
    Column("tally", ARRAY(Integer)),
    # The table after whose match this one was opened.
    Column("previous_id", Text, unique=True),
    _time("finished_at"),
    # No foreign key: a club may close while its tables play.
    Column("club_id", Text),
    _time("called_at"),
    Column("score", ARRAY(Integer)),
    Column("rounds_scored", Integer, nullable=False, server_default="0"),
    Column("tournament_id", Text),
    _time("ends_at"),
    # Its game was decided otherwise, and its match is yet to be ended.
    _flag("called_off"),
    # For the tournament to read: a kozel.v1.MatchSummary.
    Column("result", LargeBinary),
    Index("ix_lobby_tables_club", "club_id", "state", postgresql_where=text("club_id IS NOT NULL")),
    Index("ix_lobby_tables_called_off", "state", postgresql_where=text("called_off")),
    Index("ix_lobby_tables_state", "state", "created_at"),
    Index("ix_lobby_tables_public", "state", "created_at", postgresql_where=text("public")),
)

places = Table(
    "places",
    metadata,
    Column("table_id", ForeignKey(tables.c.id, ondelete="CASCADE"), primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False, index=True),
    # For the player, who has not sat down yet.
    _flag("kept"),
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
    Column("table_id", ForeignKey(tables.c.id, ondelete="CASCADE"), index=True),
    # It is kept, so that an acceptance sent twice gets the same answer.
    _flag("accepted"),
    _now(index=True),
)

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
    _now("joined_at"),
    # During a ready check.
    Column("check_id", Text, index=True),
    Column("seat", SmallInteger),
    _flag("confirmed"),
    _time("confirm_by"),
)

spent_requests = Table("spent_requests", metadata, Column("id", Text, primary_key=True), _now(index=True))

leavings = Table(
    "leavings",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("table_id", Text, primary_key=True),
    _now(index=True),
)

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
    _now(index=True),
)

# The open ones. One that is closed is deleted, and its measure stays.
reports = Table(
    "reports",
    metadata,
    Column("id", Text, primary_key=True),
    Column("reporter_id", ForeignKey(players.c.id), nullable=False, index=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False, index=True),
    # A kozel.v1.Report, whose players have ids and no names.
    Column("report", LargeBinary, nullable=False),
    _now(index=True),
)

measures = Table(
    "measures",
    metadata,
    Column("number", BigInteger, Identity(), primary_key=True),
    # A kozel.v1.MeasureKind.
    Column("kind", SmallInteger, nullable=False),
    Column("moderator_id", ForeignKey(players.c.id)),
    # A player's id, or a pair's.
    Column("subject_id", Text, nullable=False, index=True),
    Column("hours", Integer, nullable=False),
    Column("old_name", Text, nullable=False),
    Column("new_name", Text, nullable=False),
    Column("note", Text, nullable=False),
    _now(),
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    # A kozel.v1.ClubSettings. The next three are copies, for the list.
    Column("settings", LargeBinary, nullable=False),
    Column("folded_name", Text, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("size", Integer, nullable=False),
    # Of the invitation link.
    Column("code", Text, nullable=False),
    _now(),
)

members = Table(
    "members",
    metadata,
    Column("club_id", ForeignKey(clubs.c.id, ondelete="CASCADE"), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True, index=True),
    # A kozel.v1.Role.
    Column("role", SmallInteger, nullable=False),
    _now(),
)

announcements = Table(
    "announcements",
    metadata,
    Column("id", Text, primary_key=True),
    Column("club_id", ForeignKey(clubs.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("author_id", ForeignKey(players.c.id), nullable=False, index=True),
    Column("text", Text, nullable=False),
    _now(),
)

club_records = Table(
    "club_records",
    metadata,
    Column("club_id", ForeignKey(clubs.c.id, ondelete="CASCADE"), primary_key=True),
    Column("pair_id", ForeignKey(pairs.c.id), primary_key=True),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    # A kozel.v1.Tournament, without standings or accounts' names; its format; and how often it has changed.
    Column("format", SmallInteger, nullable=False),
    Column("tournament", LargeBinary, nullable=False),
    Column("version", BigInteger, nullable=False),
    # These five are copies, for the lists. The first is a kozel.v1.TournamentSummary.
    Column("summary", LargeBinary, nullable=False),
    Column("organiser_id", ForeignKey(players.c.id), nullable=False, index=True),
    Column("club_id", Text, index=True),
    Column("listed", Boolean, nullable=False),
    Column("is_over", Boolean, nullable=False),
    Column("due_at", DateTime(timezone=True), index=True),
    _now(),
)

tournament_people = Table(
    "tournament_people",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("tournament_id", ForeignKey(tournaments.c.id), primary_key=True),
    # A kozel.v1.TournamentCall, while there is one.
    Column("call", LargeBinary),
)

tournament_log = Table(
    "tournament_log",
    metadata,
    Column("tournament_id", ForeignKey(tournaments.c.id), primary_key=True),
    Column("number", BigInteger, Identity(), primary_key=True),
    # A kozel.v1.LogLine, without accounts' names.
    Column("line", LargeBinary, nullable=False),
)
