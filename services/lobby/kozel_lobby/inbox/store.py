"""One statement that says which parts of an inbox may have anything in them. Most have nothing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Text, bindparam, exists, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.club_pb2 import ROLE_APPLICANT, ROLE_OFFICER
from kozel.v1.lobby_pb2 import TABLE_STATE_FINISHED, TABLE_STATE_GATHERING
from kozel_lobby.arrangements.store import HAS_ARRANGEMENTS
from kozel_lobby.club_evenings.store import HAS_EVENINGS
from kozel_lobby.clubs.roster.claims import MAY_HAVE_CLAIMS
from kozel_lobby.clubs.schema import members
from kozel_lobby.meetings.attendance import is_coming
from kozel_lobby.meetings.booking_store import HAS_PLANS
from kozel_lobby.moderation.unread import ANY_UNREAD
from kozel_lobby.people.schema import invitations
from kozel_lobby.queue.schema import check_members
from kozel_lobby.queue.store import PLACE
from kozel_lobby.tables.schema import places, seat_waits, tables, wait_notes
from kozel_lobby.tournaments.people_store import OWN_SUMMARIES
from kozel_lobby.tournaments.schema import tournament_people
from kozel_runtime.stores.statements import Statement

_PLAYER = bindparam("player", type_=Text)
_applicants = members.alias()
_HAS_TABLES = exists().where(
    places.c.player_id == _PLAYER, places.c.table_id == tables.c.id, tables.c.state < TABLE_STATE_FINISHED
)
_HAS_SEAT_CHECK = exists().where(check_members.c.player_id == _PLAYER, check_members.c.from_table_id != "")
_HAS_SEAT_CALLS = exists().where(seat_waits.c.player_id == _PLAYER, seat_waits.c.call_until.is_not(None))
_HAS_NOTES = exists().where(wait_notes.c.player_id == _PLAYER)
_HAS_INVITATIONS = exists().where(invitations.c.recipient_id == _PLAYER, ~invitations.c.accepted)
_HAS_TOURNAMENT_CALLS = exists().where(
    tournament_people.c.player_id == _PLAYER, tournament_people.c.call.is_not(None)
)
_HAS_CLUB_CALLS = exists().where(
    members.c.player_id == _PLAYER,
    tables.c.club_id == members.c.club_id,
    tables.c.state == TABLE_STATE_GATHERING,
    tables.c.called_at.is_not(None),
)
_HAS_APPLICANTS = exists().where(
    members.c.player_id == _PLAYER,
    members.c.role >= ROLE_OFFICER,
    _applicants.c.club_id == members.c.club_id,
    _applicants.c.role == ROLE_APPLICANT,
)
# In the order of the fields of `Contents`.
_PARTS = select(
    _HAS_TABLES,
    _HAS_SEAT_CHECK,
    _HAS_SEAT_CALLS,
    _HAS_NOTES,
    _HAS_INVITATIONS,
    _HAS_TOURNAMENT_CALLS,
    _HAS_CLUB_CALLS,
    _HAS_APPLICANTS,
    MAY_HAVE_CLAIMS,
    ANY_UNREAD,
    HAS_PLANS,
    HAS_EVENINGS,
    HAS_ARRANGEMENTS,
    is_coming(bindparam("evening", type_=Text), _PLAYER),
    OWN_SUMMARIES,
).subquery()
_PLACE = PLACE.subquery()
_CONTENTS = Statement(select(_PARTS, _PLACE).outerjoin_from(_PARTS, _PLACE, true()))


class Contents(NamedTuple):
    """Says which parts to read. A part that is False is empty, and one that is True may not be."""

    has_tables: bool
    has_seat_check: bool
    has_seat_calls: bool
    has_notes: bool
    has_invitations: bool
    has_tournament_calls: bool
    has_club_calls: bool
    has_applicants: bool
    has_roster_claims: bool
    has_sanctions: bool
    has_bookings: bool
    has_club_evenings: bool
    has_arrangements: bool
    is_coming_to_evening: bool
    # The summaries of the player's tournaments, as `plans_from` takes them.
    tournaments: list[bytes]
    # A row of the queue's `PLACE`.
    place: Sequence[Any] | None


async def contents_for(db: AsyncConnection, player_id: str, evening_occasion: str) -> Contents:
    row, parts = await _CONTENTS.first(db, player=player_id, evening=evening_occasion), len(_PARTS.c)
    return Contents._make([*row[:parts], row[parts:] if row.player_id else None])
