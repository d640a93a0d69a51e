"""Pairs, relationships and invitations in an export, an erasure and retention."""

from collections.abc import Mapping, Sequence

from google.protobuf.message import Message
from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.people_pb2 import Acquaintance
from kozel_lobby.accounts.person import Person
from kozel_lobby.people import invitations, pairs, relationships, schema
from kozel_lobby.storage.outbox import PairsErased
from kozel_lobby.storage.stores import Change


async def export(db: AsyncConnection, player_id: str) -> Mapping[str, Sequence[Message]]:
    return {
        "pairs": await pairs.pairs_of(db, player_id),
        "people": [
            Acquaintance(player=player, regard=regard)
            for player, regard in await relationships.regards_of(db, player_id)
        ],
        "invitations": [*await invitations.sent_by(db, player_id), *await invitations.sent_to(db, player_id)],
    }


async def erase(change: Change, person: Person) -> None:
    """Parts the player's pairs, and deletes relationships and invitations in both directions."""
    db, regard = change.db, schema.regards.c
    if pair_ids := await pairs.all_pair_ids_of(db, person.id):
        await pairs.part(db, *pair_ids)
        change.outbox.append(PairsErased(person.id))
    of_them = delete(schema.regards).where(regard.other_id == person.id).returning(regard.player_id)
    change.notice.changed_inboxes.extend(await db.scalars(of_them))
    await invitations.drop_all_of(change, person.id)
    await db.execute(delete(schema.regards).where(regard.player_id == person.id))


async def delete_expired(change: Change) -> None:
    await invitations.drop_expired(change)
