"""Who may run a tournament."""

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.club_pb2 import ROLE_MEMBER, ROLE_OFFICER
from kozel_lobby.clubs import store as clubs
from kozel_lobby.tournaments import availability, store
from kozel_lobby.tournaments.play import organiser_actions


async def authority_of(
    db: AsyncConnection, tournament: pb.Tournament, player_id: str
) -> pb.Authority.ValueType:
    """Returns what the player may do: as organiser, deputy, officer of its club, or moderator."""
    if not player_id:
        return pb.AUTHORITY_UNSPECIFIED
    own = organiser_actions.own_authority_of(tournament, player_id)
    if club_id := tournament.settings.club_id:
        role = await clubs.role_of(db, club_id, player_id)
        if role >= ROLE_OFFICER:
            return pb.AUTHORITY_FULL
        if role < ROLE_MEMBER:
            own = pb.AUTHORITY_UNSPECIFIED
    if own != pb.AUTHORITY_FULL and await availability.is_moderator(db, player_id):
        return pb.AUTHORITY_FULL
    return own


async def organised_by(db: AsyncConnection, tournament_id: str, player_id: str) -> pb.Tournament:
    """Returns the tournament. Raises FORBIDDEN unless the player may run it."""
    tournament = (await store.get_tournament(db, tournament_id)).tournament
    organiser_actions.check_authority(await authority_of(db, tournament, player_id))
    return tournament
