"""The evidence, for the lobby alone: no route leads here. The lobby lets only moderators ask."""

from contextlib import suppress
from functools import partial

from kozel.v1 import fair_play_pb2 as pb
from kozel.v1.fair_play_pb2_grpc import FairPlayServiceServicer
from kozel_api.paging import page_of, place_of
from kozel_api.refusal import RefusedError, bad_request
from kozel_rating.archive.arguments import id_of
from kozel_rating.fair_play import evidence, feeder_store, partnership_store
from kozel_rating.fair_play.examining import count_waiting, lock_evidence
from kozel_rating.fair_play.model_hint import hint_from
from kozel_runtime.rpc.metadata import Context, signed_in
from kozel_runtime.stores.postgres import Database
from kozel_runtime.workers import Workers

PAGE_SIZE = 50


class FairPlayService(FairPlayServiceServicer):
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._workers = workers

    async def ListFlaggedPartners(
        self, request: pb.ListFlaggedPartnersRequest, context: Context
    ) -> pb.ListFlaggedPartnersResponse:
        me, skip = signed_in(context).player_id, place_of(request.page_token) or 0
        async with self._database.transaction() as db:
            found = await evidence.list_flagged(db, me, seen=request.seen, skip=skip, most=PAGE_SIZE + 1)
            waiting = await count_waiting(db)
        page, token = page_of(dict(enumerate(found, skip + 1)), PAGE_SIZE)
        return pb.ListFlaggedPartnersResponse(
            partnerships=page, next_page_token=token, matches_waiting=waiting
        )

    async def ListPartnerships(
        self, request: pb.ListPartnershipsRequest, context: Context
    ) -> pb.ListPartnershipsResponse:
        me, player_id = signed_in(context).player_id, id_of(request.player_id, "player_id")
        async with self._database.transaction() as db:
            return pb.ListPartnershipsResponse(partnerships=await evidence.list_of_player(db, me, player_id))

    async def GetPartnerEvidence(
        self, request: pb.GetPartnerEvidenceRequest, context: Context
    ) -> pb.GetPartnerEvidenceResponse:
        me, two = signed_in(context).player_id, _two_in(request)
        async with self._database.transaction() as db:
            answer = await evidence.evidence_on(db, two)
            answer.matches_waiting = await count_waiting(db)
            reviewed = await evidence.reviewed_matches(db, two) if request.with_model_hint else []
        # The exact part does not wait on busy workers.
        with suppress(RefusedError):
            if reviewed and (hint := await self._workers.run(partial(hint_from, reviewed), caller=me)):
                answer.model_hint.CopyFrom(pb.ModelHint(**hint._asdict()))
        return answer

    async def MarkPartnersSeen(
        self, request: pb.MarkPartnersSeenRequest, context: Context
    ) -> pb.MarkPartnersSeenResponse:
        me, two = signed_in(context).player_id, _two_in(request)
        async with self._database.transaction() as db:
            await lock_evidence(db)
            changed = await partnership_store.mark_seen(db, two, me, undo=request.undo)
        return pb.MarkPartnersSeenResponse(changed=changed)

    async def ListFeeders(self, request: pb.ListFeedersRequest, context: Context) -> pb.ListFeedersResponse:
        me, skip = signed_in(context).player_id, place_of(request.page_token) or 0
        async with self._database.transaction() as db:
            found = await feeder_store.list_feeders(db, me, seen=request.seen, skip=skip, most=PAGE_SIZE + 1)
        page, token = page_of(dict(enumerate(found, skip + 1)), PAGE_SIZE)
        return pb.ListFeedersResponse(feeders=page, next_page_token=token)

    async def MarkFeederSeen(
        self, request: pb.MarkFeederSeenRequest, context: Context
    ) -> pb.MarkFeederSeenResponse:
        me, player_id = signed_in(context).player_id, id_of(request.player_id, "player_id")
        async with self._database.transaction() as db:
            await lock_evidence(db)
            changed = await feeder_store.mark_seen(db, player_id, me, undo=request.undo)
        return pb.MarkFeederSeenResponse(changed=changed)


def _two_in(request: pb.GetPartnerEvidenceRequest | pb.MarkPartnersSeenRequest) -> tuple[str, str]:
    first, second = sorted((id_of(request.player_id, "player_id"), id_of(request.partner_id, "partner_id")))
    if first == second:
        raise bad_request("player_id and partner_id must be two players")
    return first, second
