from kozel.internal.v1 import lobby_pb2 as internal
from kozel.v1 import people_pb2 as pb
from kozel.v1.people_pb2_grpc import PeopleServiceServicer
from kozel.v1.player_pb2 import Pair
from kozel_api.refusal import bad_request, not_found, stale
from kozel_api.times import timestamp
from kozel_lobby.accounts import store as accounts
from kozel_lobby.people import invitations, pairs, relationships
from kozel_lobby.people.events import Blocked
from kozel_lobby.people.inviting import Invitations
from kozel_lobby.storage.ids import checked_id
from kozel_lobby.storage.outbox import PairChanged, PairParted
from kozel_lobby.storage.stores import Change, Stores
from kozel_runtime.rpc.metadata import Context, caller_of, signed_in


class PeopleService(PeopleServiceServicer):
    """PeopleService, and DirectoryService's GetPlayers."""

    def __init__(self, stores: Stores, invitations: Invitations) -> None:
        self._stores = stores
        self._invitations = invitations

    async def GetPlayer(self, request: pb.GetPlayerRequest, context: Context) -> pb.GetPlayerResponse:
        caller_id = caller_of(context).player_id
        async with self._stores.transaction() as db:
            if request.HasField("name"):
                person = await accounts.get_account(db, request.name)
            else:
                person = await accounts.get_person(db, request.player_id)
            theirs = await pairs.pairs_of(db, person.id)
            regard = await relationships.regard_for(db, caller_id, person.id)
            banned = await accounts.banned_among(db, [person.id])
            is_moderator = bool(caller_id) and (await accounts.get_caller(db, caller_id)).moderator
        may_be_online = regard == pb.REGARD_FRIEND and not banned
        online = may_be_online and bool(await self._stores.presence.online([person.id]))
        return pb.GetPlayerResponse(
            acquaintance=pb.Acquaintance(player=person.player, regard=regard, online=online),
            since=timestamp(person.created_at),
            pairs=theirs,
            muted_until=timestamp(person.muted_until) if is_moderator else None,
            banned_until=timestamp(person.banned_until) if is_moderator else None,
        )

    async def GetPlayers(
        self, request: internal.GetPlayersRequest, context: Context
    ) -> internal.GetPlayersResponse:
        async with self._stores.transaction() as db:
            banned = await accounts.banned_among(db, request.player_ids) if request.without_banned else set()
            player_ids = set(request.player_ids) - banned
            return internal.GetPlayersResponse(
                players=(await accounts.find_players(db, player_ids)).values() if player_ids else (),
                pairs=(await pairs.find_pairs(db, request.pair_ids)).values() if request.pair_ids else (),
            )

    async def GetPair(self, request: pb.GetPairRequest, context: Context) -> pb.GetPairResponse:
        async with self._stores.transaction() as db:
            pair, since, parted = await pairs.get_pair(db, request.pair_id)
        return pb.GetPairResponse(pair=pair, since=timestamp(since), parted=parted)

    async def ListMyPeople(
        self, request: pb.ListMyPeopleRequest, context: Context
    ) -> pb.ListMyPeopleResponse:
        player_id = signed_in(context).player_id
        async with self._stores.connection() as db:
            known = await relationships.regards_of(db, player_id)
            partners = {
                pairs.partner_in(pair, player_id).id: pair for pair in await pairs.pairs_of(db, player_id)
            }
            friends = {player.id for player, regard in known if regard == pb.REGARD_FRIEND}
            banned = await accounts.banned_among(db, {*partners, *friends})
            sent = await invitations.sent_by(db, player_id)
        online = await self._stores.presence.online(friends - banned)
        people = (
            pb.Acquaintance(player=player, regard=regard, online=player.id in online)
            for player, regard in known
        )
        return pb.ListMyPeopleResponse(
            people=sorted(people, key=lambda one: (not one.online, one.player.name.casefold())),
            pairs=(
                pb.MyPair(
                    pair=pair,
                    partner_online=partner in online,
                    presence_hidden=partner not in friends,
                    partner_banned=partner in banned,
                )
                for partner, pair in partners.items()
            ),
            sent=sent,
        )

    async def Invite(self, request: pb.InviteRequest, context: Context) -> pb.InviteResponse:
        invitation = await self._invitations.invite(signed_in(context).player_id, request)
        return pb.InviteResponse(invitation=invitation)

    async def GetInvitation(
        self, request: pb.GetInvitationRequest, context: Context
    ) -> pb.GetInvitationResponse:
        async with self._stores.transaction() as db:
            invitation, accepted = await invitations.get_invitation(db, request.invitation_id)
        if accepted and caller_of(context).player_id in (invitation.sender.id, invitation.recipient.id):
            raise not_found("open invitation", reason="invitation_accepted")
        if accepted:
            raise not_found("invitation")
        return pb.GetInvitationResponse(invitation=invitation)

    async def AnswerInvitation(
        self, request: pb.AnswerInvitationRequest, context: Context
    ) -> pb.AnswerInvitationResponse:
        player_id = signed_in(context).player_id
        pair = await self._invitations.answer(player_id, request.invitation_id, accept=request.accept)
        return pb.AnswerInvitationResponse(pair=pair)

    async def RenamePair(self, request: pb.RenamePairRequest, context: Context) -> pb.RenamePairResponse:
        player_id = signed_in(context).player_id
        async with self._stores.change() as change:
            db = change.db
            me = await accounts.get_caller(db, player_id)
            await pairs.lock_pair(db, request.pair_id)
            pair = await pairs.own_pair(db, request.pair_id, me.id)
            name = await self._invitations.checked_pair_name(db, request.name, me)
            if request.HasField("old_name") and pair.name not in (request.old_name, name):
                raise stale("the pair has been renamed meanwhile", reason="pair_renamed")
            await pairs.rename_pair(db, pair.id, name)
            change.notice.changed_inboxes.extend(player.id for player in pair.players)
        return pb.RenamePairResponse()

    async def LeavePair(self, request: pb.LeavePairRequest, context: Context) -> pb.LeavePairResponse:
        player_id = signed_in(context).player_id
        async with self._stores.change() as change:
            await accounts.get_caller(change.db, player_id, lock=True)
            pair = await pairs.own_pair(change.db, request.pair_id, player_id, or_former=True)
            await self._part(change, pair, player_id)
        return pb.LeavePairResponse()

    async def SetRegard(self, request: pb.SetRegardRequest, context: Context) -> pb.SetRegardResponse:
        player_id = signed_in(context).player_id
        if (
            request.regard not in (pb.REGARD_UNSPECIFIED, pb.REGARD_MUTED, pb.REGARD_BLOCKED)
            or request.player_id == player_id
        ):
            raise bad_request("another player can be muted, blocked or neither; a friend has to be invited")
        async with self._stores.change() as change:
            db = change.db
            await accounts.lock_players(db, player_id, checked_id(request.player_id, "player"))
            await accounts.get_caller(db, player_id)
            other = await accounts.get_person(db, request.player_id)
            await relationships.set_regard(db, player_id, other.id, request.regard)
            change.notice.changed_inboxes.append(player_id)
            if request.regard == pb.REGARD_BLOCKED:
                await invitations.drop_between(change, player_id, other.id)
                await change.emit(Blocked(player_id, other.id))
                if pair := await pairs.pair_between(db, player_id, other.id):
                    await self._part(change, pair, player_id)
        return pb.SetRegardResponse()

    async def _part(self, change: Change, pair: Pair, by_player_id: str) -> None:
        await pairs.part(change.db, pair.id)
        change.outbox += [PairParted(pair.id, by_player_id), PairChanged(pair.id)]
        change.notice.changed_inboxes.extend(player.id for player in pair.players)
