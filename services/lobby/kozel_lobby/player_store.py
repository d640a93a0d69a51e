from collections.abc import Collection

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.player_pb2 import Player
from kozel_lobby.schema import players, sessions


async def add_guest(db: AsyncConnection, player: Player, session: str) -> None:
    await db.execute(insert(players).values(id=player.id, name=player.name))
    await db.execute(insert(sessions).values(id=session, player_id=player.id))


async def find_players(db: AsyncConnection, ids: Collection[str]) -> list[Player]:
    rows = await db.execute(select(players.c.id, players.c.name).where(players.c.id.in_(list(ids))))
    return [Player(id=row.id, name=row.name) for row in rows]


async def lock_player(db: AsyncConnection, player_id: str) -> Player:
    """So that a player's requests take turns, and cannot pass a limit together."""
    query = select(players.c.name).where(players.c.id == player_id).with_for_update(key_share=True)
    return Player(id=player_id, name=(await db.execute(query)).scalar_one())


async def player_of_session(db: AsyncConnection, session: str) -> str | None:
    player_id: str | None = await db.scalar(select(sessions.c.player_id).where(sessions.c.id == session))
    return player_id


async def end_session(db: AsyncConnection, session: str) -> None:
    await db.execute(delete(sessions).where(sessions.c.id == session))
