"""Calling whoever is invited. Inviting the same player again soon calls nobody."""

from sqlalchemy import ColumnElement, Delete, delete, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.call_pb2 import CALL_KIND_INVITATION
from kozel.v1.people_pb2 import INVITATION_KIND_PAIR, Invitation
from kozel_lobby.calls import outbox
from kozel_lobby.calls.call import Call
from kozel_lobby.calls.schema import call_addresses, calls
from kozel_lobby.people import call_words, relationships
from kozel_lobby.storage.stores import Change

# Both how long a call is good for, and how soon its sender can cause another.
TABLE_SECONDS = 15 * 60
# Anybody may ask to be a friend or a partner, and it is not urgent.
FRIEND_SECONDS = 24 * 3600
_TABLE_TOPIC = "seat:"


def table_topic(table_id: str) -> str:
    return _TABLE_TOPIC + table_id


async def call(change: Change, invitation: Invitation) -> None:
    sender, is_pair = invitation.sender, invitation.kind == INVITATION_KIND_PAIR
    if invitation.table_id:
        title, body = call_words.TO_A_TABLE, call_words.OPEN_TO_SIT
        path, seconds = f"/t/{invitation.table_id}", TABLE_SECONDS
    else:
        title = call_words.TO_BE_PARTNERS if is_pair else call_words.TO_BE_FRIENDS
        body, path, seconds = call_words.OPEN_TO_ANSWER, f"/i/{invitation.id}", FRIEND_SECONDS
    invited = Call(
        CALL_KIND_INVITATION,
        _topic(invitation.id, invitation.table_id),
        title.format(name=sender.name),
        body,
        path,
        seconds_good=seconds,
        cause=f"invitation:{invitation.kind}:{sender.id}",
        seconds_between=seconds,
    )
    listeners = await relationships.listeners_among(change.db, sender.id, [invitation.recipient.id])
    await outbox.place(change, invited, listeners)


async def withdraw(db: AsyncConnection, invitation_id: str, table_id: str | None, recipient_id: str) -> None:
    await outbox.withdraw(db, _topic(invitation_id, table_id), [recipient_id])


def withdrawal(
    table_id: ColumnElement[str], player_id: ColumnElement[str], is_full: ColumnElement[bool]
) -> Delete:
    """Returns the deletion of a player's call to the table, or of everybody's if it is full.

    It runs as a part of the statement that seats the player.
    """
    theirs = calls.c.address_id.in_(
        select(call_addresses.c.id).where(call_addresses.c.player_id == player_id)
    )
    return delete(calls).where(calls.c.topic == literal(_TABLE_TOPIC) + table_id, is_full | theirs)


def _topic(invitation_id: str, table_id: str | None) -> str:
    return table_topic(table_id) if table_id else f"invitation:{invitation_id}"
