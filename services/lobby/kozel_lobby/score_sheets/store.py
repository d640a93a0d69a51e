import secrets

from sqlalchemy import bindparam, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.score_sheets.schema import table_code_keys
from kozel_runtime.stores.statements import Statement

_KEY = Statement(select(table_code_keys.c.key).where(table_code_keys.c.tournament_id == bindparam("of")))


async def key_of(db: AsyncConnection, tournament_id: str) -> bytes | None:
    row = await _KEY.first(db, of=tournament_id)
    return bytes(row.key) if row else None


async def make_key(db: AsyncConnection, tournament_id: str, *, replace: bool) -> bytes:
    """Returns the tournament's key, which is new if it had none or is to be replaced."""
    new = insert(table_code_keys).values(tournament_id=tournament_id, key=secrets.token_bytes(32))
    kept = new.excluded.key if replace else table_code_keys.c.key
    upsert = new.on_conflict_do_update(index_elements=["tournament_id"], set_={"key": kept})
    return bytes((await db.execute(upsert.returning(table_code_keys.c.key))).scalar_one())
