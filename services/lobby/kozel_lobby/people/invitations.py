"""The store of invitations. Each change notifies the inboxes of both players."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.people_pb2 import REGARD_BLOCKED, Invitation
from kozel_api.refusal import not_found
from kozel_api.times import timestamp
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import players
from kozel_lobby.people.schema import invitations, regards
from kozel_lobby.storage.ids import checked_id, new_id
from kozel_lobby.storage.queries import among
from kozel_lobby.storage.stores import Change

LIFE = timedelta(days=30)
MAX_LISTED = 50

_SENDER, _RECIPIENT = players.alias(), players.alias()
_INVITATIONS = (
    select(invitations, *_SENDER.c["name", "name_key"], *_RECIPIENT.c["name", "name_key"])
    .join_from(invitations, _SENDER, invitations.c.sender_id == _SENDER.c.id)
    .outerjoin(_RECIPIENT, invitations.c.recipient_id == _RECIPIENT.c.id)
    .order_by(invitations.c.created_at.desc())
    .limit(MAX_LISTED)
)
_IS_OPEN = ~invitations.c.accepted
_IS_TO_THE_TABLE = invitations.c.table_id == bindparam("table")
_DROP = delete(invitations).returning(*invitations.c["sender_id", "recipient_id"])
_DROP_FOR_TABLE = _DROP.where(_IS_TO_THE_TABLE, _IS_OPEN)
_MARK_SEATED = (
    update(invitations)
    .where(_IS_TO_THE_TABLE, invitations.c.recipient_id == bindparam("player"))
    .values(accepted=True)
    .returning(invitations.c.sender_id)
)


class StoredInvitation(NamedTuple):
    invitation: Invitation
    accepted: bool


async def get_invitation(db: AsyncConnection, invitation_id: str) -> StoredInvitation:
    for found in await _find(db, invitations.c.id == checked_id(invitation_id, "invitation")):
        return found
    raise not_found("invitation")


async def sent_by(db: AsyncConnection, player_id: str) -> list[Invitation]:
    return [found.invitation for found in await _find(db, _IS_OPEN & (invitations.c.sender_id == player_id))]


async def sent_to(db: AsyncConnection, player_id: str) -> list[Invitation]:
    """Returns the player's open invitations, without those from players whom they have blocked.

    Those are stored all the same, so that their senders cannot tell.
    """
    is_blocked = exists().where(
        regards.c.player_id == player_id,
        regards.c.other_id == invitations.c.sender_id,
        regards.c.regard == REGARD_BLOCKED,
    )
    is_theirs = _IS_OPEN & (invitations.c.recipient_id == player_id) & ~is_blocked
    return [found.invitation for found in await _find(db, is_theirs)]


async def send(change: Change, invitation: Invitation) -> Invitation:
    """Stores the invitation, or returns an open one that is the same. The caller holds the sender's lock."""
    values = {
        "kind": invitation.kind,
        "sender_id": invitation.sender.id,
        "recipient_id": invitation.recipient.id or None,
        "table_id": invitation.table_id or None,
    }
    stored, row = invitations.c["id", "created_at"], None
    if invitation.recipient.id:
        same = update(invitations).where(_IS_OPEN).filter_by(**values).values(pair_name=invitation.pair_name)
        row = (await change.db.execute(same.returning(*stored))).first()
    if row is None:
        new = insert(invitations).values(id=new_id(), pair_name=invitation.pair_name, **values)
        row = (await change.db.execute(new.returning(*stored))).one()
        _notify(change, invitation.sender.id, invitation.recipient.id)
    invitation.id = row.id
    invitation.sent_at.FromDatetime(row.created_at)
    return invitation


async def mark_accepted(change: Change, invitation: Invitation, player_id: str) -> None:
    """Marks the invitation as accepted, and deletes any other of its kind between the two."""
    mark = (
        update(invitations)
        .where(invitations.c.id == invitation.id)
        .values(accepted=True, recipient_id=player_id)
    )
    await change.db.execute(mark)
    await _drop(
        change, _between(invitation.sender.id, player_id) & (invitations.c.kind == invitation.kind) & _IS_OPEN
    )
    _notify(change, invitation.sender.id, player_id)


async def drop(change: Change, invitation_id: str) -> None:
    await _drop(change, invitations.c.id == invitation_id)


async def drop_between(change: Change, one_id: str, other_id: str) -> None:
    await _drop(change, _between(one_id, other_id))


async def drop_for_table(change: Change, table_id: str, recipient_id: str | None = None) -> None:
    drop = _DROP_FOR_TABLE
    if recipient_id is not None:
        drop = drop.where(invitations.c.recipient_id == recipient_id)
    for row in await change.db.execute(drop, {"table": table_id}):
        _notify(change, *row)


async def drop_from_table(
    change: Change, table_id: str, sender_ids: Collection[str], *, but_to: Collection[str]
) -> None:
    """Deletes these senders' open invitations to the table, but for those to `but_to`."""
    is_theirs = among(invitations.c.sender_id, sender_ids) & ~among(invitations.c.recipient_id, but_to)
    await _drop(change, _IS_OPEN & (invitations.c.table_id == table_id) & is_theirs)


async def drop_sent_by(change: Change, player_id: str) -> None:
    """Deletes the player's open invitations, but for those to tables, which end with the seat."""
    await _drop(change, _IS_OPEN & (invitations.c.sender_id == player_id) & invitations.c.table_id.is_(None))


async def mark_seated(change: Change, table_id: str, player_id: str) -> None:
    _notify(change, *await change.db.scalars(_MARK_SEATED, {"table": table_id, "player": player_id}))


async def drop_expired(change: Change) -> None:
    await _drop(change, invitations.c.created_at < func.now() - LIFE)


def _between(one_id: str, other_id: str) -> ColumnElement[bool]:
    both = (one_id, other_id)
    return invitations.c.sender_id.in_(both) & invitations.c.recipient_id.in_(both)


async def _drop(change: Change, which: ColumnElement[bool]) -> None:
    for row in await change.db.execute(_DROP.where(which)):
        _notify(change, *row)


def _notify(change: Change, *player_ids: str | None) -> None:
    change.notice.changed_inboxes.extend(filter(None, player_ids))


async def _find(db: AsyncConnection, which: ColumnElement[bool]) -> list[StoredInvitation]:
    return [
        StoredInvitation(
            Invitation(
                id=row.id,
                kind=row.kind,
                sender=player_of(row.sender_id, *row[-4:-2]),
                recipient=player_of(row.recipient_id, *row[-2:]) if row.recipient_id else None,
                pair_name=row.pair_name,
                table_id=row.table_id,
                sent_at=timestamp(row.created_at),
            ),
            row.accepted,
        )
        for row in await db.execute(_INVITATIONS.where(which))
    ]
