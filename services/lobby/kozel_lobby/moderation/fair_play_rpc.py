"""Shows moderators the rating service's evidence. That service knows neither names nor who is a moderator."""

from collections.abc import Iterator
from typing import TypeVar

from google.protobuf.message import Message

from kozel.v1 import fair_play_pb2 as pb
from kozel.v1.fair_play_pb2_grpc import FairPlayServiceServicer
from kozel.v1.moderation_pb2 import MEASURE_KIND_MARK_SEEN, MEASURE_KIND_UNMARK_SEEN, Measure
from kozel_api.refusal import forbidden
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.callers import signed_in_moderator
from kozel_lobby.moderation import store
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.stores import Stores
from kozel_runtime.rpc.metadata import Context, signed_in

Answer = TypeVar("Answer", bound=Message)


class FairPlayService(FairPlayServiceServicer):
    def __init__(self, stores: Stores, rating: RatingClient) -> None:
        self._stores = stores
        self._rating = rating

    async def ListFlaggedPartners(
        self, request: pb.ListFlaggedPartnersRequest, context: Context
    ) -> pb.ListFlaggedPartnersResponse:
        return await self._ask(request, pb.ListFlaggedPartnersResponse, context)

    async def ListPartnerships(
        self, request: pb.ListPartnershipsRequest, context: Context
    ) -> pb.ListPartnershipsResponse:
        return await self._ask(request, pb.ListPartnershipsResponse, context, request.player_id)

    async def GetPartnerEvidence(
        self, request: pb.GetPartnerEvidenceRequest, context: Context
    ) -> pb.GetPartnerEvidenceResponse:
        about = request.player_id, request.partner_id
        return await self._ask(request, pb.GetPartnerEvidenceResponse, context, *about)

    async def MarkPartnersSeen(
        self, request: pb.MarkPartnersSeenRequest, context: Context
    ) -> pb.MarkPartnersSeenResponse:
        about = request.player_id, request.partner_id
        answer = await self._ask(request, pb.MarkPartnersSeenResponse, context, *about)
        if answer.changed:
            await self._log_mark(context, *about, undo=request.undo)
        return answer

    async def ListFeeders(self, request: pb.ListFeedersRequest, context: Context) -> pb.ListFeedersResponse:
        return await self._ask(request, pb.ListFeedersResponse, context)

    async def MarkFeederSeen(
        self, request: pb.MarkFeederSeenRequest, context: Context
    ) -> pb.MarkFeederSeenResponse:
        answer = await self._ask(request, pb.MarkFeederSeenResponse, context, request.player_id)
        if answer.changed:
            await self._log_mark(context, request.player_id, undo=request.undo)
        return answer

    async def _log_mark(self, context: Context, player_id: str, partner_id: str = "", *, undo: bool) -> None:
        mark = Measure(kind=MEASURE_KIND_UNMARK_SEEN if undo else MEASURE_KIND_MARK_SEEN)
        mark.moderator.id = signed_in(context).player_id
        mark.player.id, mark.partner.id = player_id, partner_id
        async with self._stores.transaction() as db:
            await store.log(db, mark)

    async def _ask(self, request: Message, kind: type[Answer], context: Context, *about: str) -> Answer:
        """Passes a moderator's request on, and names the players in the answer."""
        me = await signed_in_moderator(self._stores, context)
        if me.id in about:
            raise forbidden("evidence about a moderator is for the other moderators", reason="own_evidence")
        if about:
            async with self._stores.transaction() as db:
                for player_id in about:
                    await accounts.get_person(db, player_id, or_deleted=True)
        answer = await self._rating.fair_play(request, kind, me.id)
        if mentions := [(each, _id_in(each)) for each in _mentions_in(answer)]:
            async with self._stores.transaction() as db:
                people = await accounts.find_people(db, {player_id for _, player_id in mentions})
            for mention, player_id in mentions:
                if not (person := people.get(player_id)):
                    continue
                if isinstance(mention, pb.Suspect):
                    mention.CopyFrom(pb.Suspect(player=person.player, status=person.status))
                else:
                    mention.moderator.CopyFrom(person.player)
        return answer


def _mentions_in(message: Message) -> Iterator[pb.Suspect | pb.SeenMark]:
    if isinstance(message, pb.Suspect | pb.SeenMark):
        yield message
        return
    for field, value in message.ListFields():
        if field.message_type:
            for part in [value] if isinstance(value, Message) else value:
                yield from _mentions_in(part)


def _id_in(mention: pb.Suspect | pb.SeenMark) -> str:
    return mention.player.id if isinstance(mention, pb.Suspect) else mention.moderator.id
