"""Reports and sanctions in an export, an erasure and retention."""

from collections.abc import Mapping, Sequence

from google.protobuf.message import Message
from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.accounts import held_names
from kozel_lobby.accounts.person import Person
from kozel_lobby.moderation import store, unread
from kozel_lobby.moderation.schema import measures, rating_notices, reports, unread_measures
from kozel_lobby.moderation.voiding import notices
from kozel_lobby.people import pairs
from kozel_lobby.storage.queries import delete_older_than
from kozel_lobby.storage.stores import Change


async def export(db: AsyncConnection, player_id: str) -> Mapping[str, Sequence[Message]]:
    return {
        "reports": await store.reports_by(db, player_id),
        "measures": await store.measures_against(db, player_id),
        "ratingNotices": await notices.unread_by(db, player_id),
    }


async def keep_open_case(change: Change, person: Person) -> None:
    """Keeps the name in open reports, and holds it while one is open or a sanction lasts.

    Deleting an account is thus no way out of moderation. This must run before the name is erased.
    """
    await store.keep_name_in_reports(change.db, person.player)
    await held_names.hold(change.db, person.id, await store.case_ends_at(change.db, person.id))
    await held_names.delete_lapsed(change.db, person.id)


async def erase(change: Change, person: Person) -> None:
    """Blanks the names of the player and their pairs in the log, and deletes unread sanctions."""
    db = change.db
    pair_ids = await pairs.all_pair_ids_of(db, person.id)
    about = measures.c.subject_id.in_([person.id, *pair_ids])
    await db.execute(update(measures).where(about).values(old_name="", new_name=""))
    # A partner has no use for news of a pair that has gone.
    of_pairs = select(measures.c.number).where(measures.c.subject_id.in_(pair_ids))
    await db.execute(delete(unread_measures).where(unread_measures.c.number.in_(of_pairs)))
    await db.execute(delete(unread_measures).where(unread_measures.c.player_id == person.id))
    await db.execute(delete(rating_notices).where(rating_notices.c.player_id == person.id))


async def delete_expired(change: Change) -> None:
    await unread.delete_sessions_of_past_bans(change.db)
    await notices.delete_of_deleted(change.db)
    await delete_older_than(change.db, reports, store.REPORT_LIFE)
