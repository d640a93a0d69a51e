"""The store of invitations. Each change notifies the inboxes of both players, and withdraws a call."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, exists, func, insert, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.people_pb2 import INVITATION_KIND_FRIEND, REGARD_BLOCKED, Invitation
from kozel_api.refusal import not_found
from kozel_api.times import timestamp
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import players
from kozel_lobby.people import invitation_calls
from kozel_lobby.people.schema import invitations, regards
from kozel_lobby.storage.ids import checked_id, new_id
from kozel_lobby.storage.queries import among
from kozel_lobby.storage.stores import Change
from kozel_runtime.stores.statements import Statement

LIFE = timedelta(days=30)
MAX_LISTED = 50

_SENDER, _RECIPIENT = players.alias(), players.alias()
_INVITATIONS = (
    select(invitations, *_SENDER.c["name", "name_key", "face"], *_RECIPIENT.c["name", "name_key", "face"])
    .join_from(invitations, _SENDER, invitations.c.sender_id == _SENDER.c.id)
    .outerjoin(_RECIPIENT, invitations.c.recipient_id == _RECIPIENT.c.id)
    .order_by(invitations.c.created_at.desc())
    .limit(MAX_LISTED)
)
_IS_OPEN = ~invitations.c.accepted
_SENT_BY = Statement(_INVITATIONS.where(_IS_OPEN, invitations.c.sender_id == bindparam("player")))
_IS_FROM_BLOCKED = exists().where(
    regards.c.player_id == invitations.c.recipient_id,
    regards.c.other_id == invitations.c.sender_id,
    regards.c.regard == REGARD_BLOCKED,
)
_SENT_TO = Statement(
    _INVITATIONS.where(_IS_OPEN, invitations.c.recipient_id == bindparam("player"), ~_IS_FROM_BLOCKED)
)
_DROP = delete(invitations).returning(
    *invitations.c["id", "table_id", "sender_id", "recipient_id"],
    (_IS_OPEN & (invitations.c.created_at > func.now() - LIFE)).label("was_open"),
)
_SAME = {
    name: bindparam(f"its_{name}", type_=invitations.c[name].type)
    for name in ("kind", "sender_id", "recipient_id", "table_id")
}
_RENEW = Statement(
    update(invitations)
    .where(_IS_OPEN, *(invitations.c[name] == _SAME[name] for name in ("kind", "sender_id", "recipient_id")))
    .where(invitations.c.table_id.is_not_distinct_from(_SAME["table_id"]))
    .values(pair_name=bindparam("its_pair_name"))
    .returning(*invitations.c["id", "created_at"])
)
_ADD = Statement(
    insert(invitations)
    .values(id=bindparam("its_id"), pair_name=bindparam("its_pair_name"), **_SAME)
    .returning(*invitations.c["id", "created_at"])
)


class StoredInvitation(NamedTuple):
    invitation: Invitation
    accepted: bool


async def get_invitation(db: AsyncConnection, invitation_id: str) -> StoredInvitation:
    is_it = invitations.c.id == checked_id(invitation_id, "invitation")
    for found in _invitations_in(await db.execute(_INVITATIONS.where(is_it))):
        return found
    raise not_found("invitation")


async def sent_by(db: AsyncConnection, player_id: str) -> list[Invitation]:
    return [found.invitation for found in _invitations_in(await _SENT_BY.rows(db, player=player_id))]


async def sent_to(db: AsyncConnection, player_id: str) -> list[Invitation]:
    """Returns the player's open invitations, without those from players whom they have blocked.

    Those are stored all the same, so that their senders cannot tell.
    """
    return [found.invitation for found in _invitations_in(await _SENT_TO.rows(db, player=player_id))]


async def send(change: Change, invitation: Invitation) -> Invitation:
    """Stores the invitation, or returns an open one that is the same. The caller holds the sender's lock."""
    values = {
        "its_kind": invitation.kind,
        "its_sender_id": invitation.sender.id,
        "its_recipient_id": invitation.recipient.id or None,
        "its_table_id": invitation.table_id or None,
        "its_pair_name": invitation.pair_name,
    }
    row = await _RENEW.first(change.db, **values)
    if row is None:
        row = await _ADD.first(change.db, its_id=new_id(), **values)
        _notify(change, invitation.sender.id, invitation.recipient.id)
    invitation.id = row.id
    invitation.sent_at.FromDatetime(row.created_at)
    return invitation


async def mark_accepted(change: Change, invitation: Invitation, player_id: str) -> None:
    """Marks the invitation as accepted, and deletes any other between the two that it has answered."""
    mark = (
        update(invitations)
        .where(invitations.c.id == invitation.id)
        .values(accepted=True, recipient_id=player_id)
    )
    await change.db.execute(mark)
    await invitation_calls.withdraw(change.db, invitation.id, invitation.table_id, player_id)
    # Partners become friends too.
    is_answered = invitations.c.kind.in_([invitation.kind, INVITATION_KIND_FRIEND])
    await _drop(change, _between(invitation.sender.id, player_id) & is_answered & _IS_OPEN)
    _notify(change, invitation.sender.id, player_id)


async def drop(change: Change, invitation_id: str) -> None:
    await _drop(change, invitations.c.id == invitation_id)


async def drop_between(change: Change, one_id: str, other_id: str) -> None:
    await _drop(change, _between(one_id, other_id))


async def drop_for_table(change: Change, table_id: str, recipient_id: str | None = None) -> None:
    is_theirs = true() if recipient_id is None else invitations.c.recipient_id == recipient_id
    await _drop(change, _IS_OPEN & (invitations.c.table_id == table_id) & is_theirs)


async def drop_from_table(
    change: Change, table_id: str, sender_ids: Collection[str], *, but_to: Collection[str]
) -> None:
    """Deletes these senders' open invitations to the table, but for those to `but_to`."""
    is_theirs = among(invitations.c.sender_id, sender_ids) & ~among(invitations.c.recipient_id, but_to)
    await _drop(change, _IS_OPEN & (invitations.c.table_id == table_id) & is_theirs)


async def drop_sent_by(change: Change, player_id: str) -> None:
    """Deletes the player's open invitations, but for those to tables, which end with the seat."""
    await _drop(change, _IS_OPEN & (invitations.c.sender_id == player_id) & invitations.c.table_id.is_(None))


async def drop_all_of(change: Change, player_id: str) -> None:
    await _drop(change, (invitations.c.sender_id == player_id) | (invitations.c.recipient_id == player_id))


async def drop_expired(change: Change) -> None:
    await _drop(change, invitations.c.created_at < func.now() - LIFE)


def _between(one_id: str, other_id: str) -> ColumnElement[bool]:
    both = (one_id, other_id)
    return invitations.c.sender_id.in_(both) & invitations.c.recipient_id.in_(both)


async def _drop(change: Change, which: ColumnElement[bool]) -> None:
    for row in await change.db.execute(_DROP.where(which)):
        _notify(change, row.sender_id, row.recipient_id)
        if row.was_open and row.recipient_id:
            await invitation_calls.withdraw(change.db, row.id, row.table_id, row.recipient_id)


def _notify(change: Change, *player_ids: str | None) -> None:
    change.notice.changed_inboxes.extend(filter(None, player_ids))


def _invitations_in(rows: Iterable[Any]) -> list[StoredInvitation]:
    return [
        StoredInvitation(
            Invitation(
                id=row.id,
                kind=row.kind,
                sender=player_of(row.sender_id, *row[-6:-3]),
                recipient=player_of(row.recipient_id, *row[-3:]) if row.recipient_id else None,
                pair_name=row.pair_name,
                table_id=row.table_id,
                sent_at=timestamp(row.created_at),
            ),
            row.accepted,
        )
        for row in rows
    ]
