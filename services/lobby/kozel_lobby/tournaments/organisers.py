"""Who may run a tournament."""

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments import store
from kozel_lobby.tournaments.play import deeds


async def organised_by(db: AsyncConnection, tournament_id: str, player_id: str) -> pb.Tournament:
    tournament = (await store.get_tournament(db, tournament_id)).tournament
    deeds.check_organiser(tournament, player_id)
    return tournament
