"""Players and pairs that the lobby has hidden, after a ban or a deletion.

Any reason keeps a subject off the leaderboards, and a deletion hides everything else about it too. Its rows
are kept, because other players' ratings follow from them.
"""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import ColumnElement, Exists, delete, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_rating.archive.schema import hidden
from kozel_rating.storage.bulk import upsert_rows

# The reason that the lobby gives for a deleted account.
DELETED = "deleted"


def is_hidden(subject_id: ColumnElement[str] | str) -> Exists:
    return exists().where(hidden.c.subject_id == subject_id, hidden.c.until > func.now())


def is_deleted(subject_id: ColumnElement[str] | str) -> Exists:
    return is_hidden(subject_id).where(hidden.c.reason == DELETED)


async def deleted_among(db: AsyncConnection, subject_ids: Collection[str]) -> set[str]:
    query = select(hidden.c.subject_id).where(
        hidden.c.subject_id.in_(subject_ids), hidden.c.reason == DELETED
    )
    return set(await db.scalars(query.where(hidden.c.until > func.now())))


async def hide(db: AsyncConnection, subject_ids: Collection[str], reason: str, until: datetime) -> None:
    await upsert_rows(db, hidden, [(id_, reason, until) for id_ in set(subject_ids)])


async def unhide(db: AsyncConnection, subject_ids: Collection[str], reason: str) -> None:
    """Removes one reason for hiding the subjects. Any other reason stays."""
    await db.execute(delete(hidden).where(hidden.c.subject_id.in_(subject_ids), hidden.c.reason == reason))
