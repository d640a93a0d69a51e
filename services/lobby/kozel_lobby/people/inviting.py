"""Who may invite whom, and what comes of the answer."""

from typing import Protocol

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import people_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_ACCOUNT_NEEDED, ERROR_CODE_ALREADY_PAIRED, ERROR_CODE_PHRASES_ONLY
from kozel.v1.player_pb2 import Pair
from kozel_api.refusal import RefusedError, bad_request, forbidden, not_found, too_many
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.names import clean_name
from kozel_lobby.accounts.person import Person
from kozel_lobby.people import invitation_calls, invitations, pairs, relationships
from kozel_lobby.storage.outbox import PairChanged
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores

INVITATIONS = RateLimit("invitations", 60, 3600, reason="invitations_an_hour")
_KINDS = (pb.INVITATION_KIND_FRIEND, pb.INVITATION_KIND_PAIR, pb.INVITATION_KIND_TABLE)


class Tables(Protocol):
    """What invitations ask of the tables, which are a layer above."""

    async def check_may_invite(
        self, db: AsyncConnection, table_id: str, sender_id: str, recipient_id: str
    ) -> None: ...

    async def accept(self, invitation: pb.Invitation, player_id: str) -> None: ...

    async def decline(self, invitation: pb.Invitation) -> None: ...

    async def is_in_rated_match(self, db: AsyncConnection, player_id: str) -> bool: ...


class Invitations:
    def __init__(self, stores: Stores, tables: Tables) -> None:
        self._stores = stores
        self._tables = tables

    async def invite(self, player_id: str, request: pb.InviteRequest) -> pb.Invitation:
        if request.kind not in _KINDS:
            raise bad_request("an invitation is to be a friend, to be a pair, or to a table")
        await self._stores.rate_limits.spend(INVITATIONS, player_id)
        async with self._stores.change() as change:
            db = change.db
            me = await accounts.get_caller(db, player_id, lock=True)
            me.check_account()
            other = await _recipient(db, request, me)
            invitation = pb.Invitation(
                kind=request.kind, sender=me.player, recipient=other.player if other else None
            )
            if request.kind == pb.INVITATION_KIND_TABLE:
                if other is None:
                    raise bad_request("name a friend, or send the table's own link")
                await self._tables.check_may_invite(db, request.table_id, me.id, other.id)
                invitation.table_id = request.table_id
            if request.kind == pb.INVITATION_KIND_PAIR:
                if other and await pairs.pair_between(db, me.id, other.id):
                    raise RefusedError(ERROR_CODE_ALREADY_PAIRED, "the two are a pair already")
                await pairs.check_room(db, me.id)
                invitation.pair_name = await self.checked_pair_name(db, request.pair_name, me)
            if len(await invitations.sent_by(db, me.id)) >= invitations.MAX_LISTED:
                raise too_many(
                    invitations.MAX_LISTED, "unanswered invitations", reason="too_many_invitations"
                )
            await invitations.send(change, invitation)
            # A moderator's mute keeps a player from strangers, and not from their friends.
            if other and (invitation.table_id or not me.muted_until):
                await invitation_calls.call(change, invitation)
            return invitation

    async def answer(self, player_id: str, invitation_id: str, *, accept: bool) -> Pair | None:
        """Accepts, declines or withdraws an invitation. Returns the pair, if accepting makes one."""
        async with self._stores.transaction() as db:
            invitation, accepted = await invitations.get_invitation(db, invitation_id)
        is_sender = invitation.sender.id == player_id
        if invitation.recipient.id not in ("", player_id) and (accepted or not is_sender):
            raise not_found("invitation")
        if accept and is_sender:
            raise forbidden("an invitation is for somebody else to accept", reason="own_invitation")
        if accept and invitation.table_id:
            await self._tables.accept(invitation, player_id)
        elif accept:
            return await self._accept(invitation, player_id)
        elif invitation.table_id:
            await self._tables.decline(invitation)
        elif is_sender or invitation.recipient.id:
            async with self._stores.change() as change:
                await invitations.drop(change, invitation.id)
        return None

    async def checked_pair_name(self, db: AsyncConnection, typed: str, author: Person) -> str:
        """Cleans a pair's name. Raises MUTED or PHRASES_ONLY, since a name can carry a message."""
        if not typed.strip():
            return ""
        author.check_not_muted()
        if await self._tables.is_in_rated_match(db, author.id):
            raise RefusedError(ERROR_CODE_PHRASES_ONLY, "no pair is named during a rated match")
        return clean_name(typed)

    async def _accept(self, invitation: pb.Invitation, player_id: str) -> Pair | None:
        sender_id, is_pair = invitation.sender.id, invitation.kind == pb.INVITATION_KIND_PAIR
        async with self._stores.change() as change:
            db = change.db
            await accounts.lock_players(db, sender_id, player_id)
            (await accounts.get_caller(db, player_id)).check_account()
            invitation, accepted = await invitations.get_invitation(db, invitation.id)
            is_anothers = invitation.recipient.id not in ("", player_id)
            if is_anothers or await relationships.any_block(db, player_id, [sender_id]):
                raise not_found("invitation")
            pair = await pairs.pair_between(db, sender_id, player_id) if is_pair else None
            if not accepted:
                await invitations.mark_accepted(change, invitation, player_id)
                await relationships.befriend(db, player_id, sender_id)
                if is_pair and pair is None:
                    pair = await pairs.form_pair(db, player_id, sender_id, invitation.pair_name)
                    change.outbox.append(PairChanged(pair.id))
            return pair


async def _recipient(db: AsyncConnection, request: pb.InviteRequest, me: Person) -> Person | None:
    match request.WhichOneof("whom"):
        case "player_id":
            other = await accounts.get_person(db, request.player_id)
        case "name":
            other = await accounts.get_account(db, request.name)
        case _:
            return None
    if not other.is_account:
        raise RefusedError(ERROR_CODE_ACCOUNT_NEEDED, "a guest cannot be invited", reason="inviting_guest")
    if other.id == me.id:
        raise forbidden("nobody invites themselves", reason="inviting_yourself")
    if await relationships.regard_for(db, me.id, other.id) == pb.REGARD_BLOCKED:
        raise forbidden("the caller has blocked that player", reason="inviting_blocked")
    return other
