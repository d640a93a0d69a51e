"""Who may run a tournament."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.club_pb2 import ROLE_MEMBER, ROLE_OFFICER, ROLE_UNSPECIFIED
from kozel_lobby.accounts.schema import players, sessions
from kozel_lobby.clubs.schema import members
from kozel_lobby.storage.queries import among_many, many
from kozel_lobby.tournaments import store
from kozel_lobby.tournaments.play import organiser_actions
from kozel_lobby.tournaments.play.event import organiser_ids
from kozel_runtime.stores.statements import Statement

_RIGHTS = select(players.c.id, players.c.moderator, func.coalesce(members.c.role, 0)).outerjoin_from(
    players, members, (members.c.player_id == players.c.id) & (members.c.club_id == bindparam("club"))
)
_OF_PLAYER = Statement(_RIGHTS.where(players.c.id == bindparam("player")))
_OF_SESSIONS = Statement(
    _RIGHTS.add_columns(sessions.c.id)
    .join(sessions, sessions.c.player_id == players.c.id)
    .where(among_many(sessions.c.id))
    .where(players.c.moderator | (members.c.role >= ROLE_MEMBER) | among_many(players.c.id, "organisers"))
)


class Rights(NamedTuple):
    """Who somebody is, to one tournament. The default is a visitor without a session."""

    player_id: str = ""
    is_moderator: bool = False
    # Their role in the tournament's club.
    role: int = ROLE_UNSPECIFIED

    def authority_over(self, tournament: pb.Tournament) -> pb.Authority.ValueType:
        """Returns what they may do: as organiser, deputy, officer of its club, or moderator."""
        if self.is_moderator or self.role >= ROLE_OFFICER:
            return pb.AUTHORITY_FULL
        if not self.player_id or (tournament.settings.club_id and self.role < ROLE_MEMBER):
            return pb.AUTHORITY_UNSPECIFIED
        return organiser_actions.own_authority_of(tournament, self.player_id)


async def rights_of(db: AsyncConnection, tournament: pb.Tournament, player_id: str) -> Rights:
    return Rights(*await _OF_PLAYER.first(db, club=tournament.settings.club_id, player=player_id) or ())


async def rights_by_session(
    db: AsyncConnection, tournament: pb.Tournament, session_ids: list[str]
) -> dict[str, Rights]:
    """Returns the rights of those sessions that have more than any visitor."""
    organisers = organiser_ids(tournament)
    rows = await _OF_SESSIONS.rows(
        db, club=tournament.settings.club_id, ids=many(session_ids), organisers=many(organisers)
    )
    return {session: Rights(*rights) for *rights, session in rows}


async def authority_of(
    db: AsyncConnection, tournament: pb.Tournament, player_id: str
) -> pb.Authority.ValueType:
    return (await rights_of(db, tournament, player_id)).authority_over(tournament)


async def organised_by(db: AsyncConnection, tournament_id: str, player_id: str) -> pb.Tournament:
    """Returns the tournament. Raises FORBIDDEN unless the player may run it."""
    tournament = (await store.get_tournament(db, tournament_id)).tournament
    organiser_actions.check_authority(await authority_of(db, tournament, player_id))
    return tournament
