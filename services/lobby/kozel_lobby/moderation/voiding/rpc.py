from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.voiding_pb2 import FindMatchesResponse
from kozel.v1 import moderation_pb2 as pb
from kozel.v1 import voiding_pb2
from kozel_api.refusal import bad_request, forbidden, not_found, stale, too_many
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.callers import signed_in_moderator
from kozel_lobby.accounts.texts import clean_line
from kozel_lobby.moderation import store as measures
from kozel_lobby.moderation.sanctions import LONGEST_NOTE, check_not_moderators
from kozel_lobby.moderation.voiding import store
from kozel_lobby.storage.ids import RequestIds, checked_id
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.stores import Stores
from kozel_runtime.rpc.metadata import Context

MAX_OPPONENTS = 4
# Each is a recomputation of all the ratings.
MAX_UNDER_WAY = 20


class VoidingService:
    """ModerationService's methods for voiding. They log a decision, and `following.py` carries it out."""

    def __init__(self, stores: Stores, rating: RatingClient, ids: RequestIds) -> None:
        self._stores = stores
        self._rating = rating
        self._ids = ids

    async def PreviewVoiding(
        self, request: pb.PreviewVoidingRequest, context: Context
    ) -> pb.PreviewVoidingResponse:
        me = await signed_in_moderator(self._stores, context)
        _check_not_own(me.id in _named_in(request.choice))
        found = await self._rating.find_matches(request.choice)
        async with self._stores.transaction() as db:
            return pb.PreviewVoidingResponse(
                matches=len(found.match_ids),
                already_voided=await store.count_voided(db, found.match_ids),
                first_match_at=found.first_match_at if found.match_ids else None,
                last_match_at=found.last_match_at if found.match_ids else None,
                other_players=len(set(found.player_ids) - _against(request.choice, found)),
                own_case=me.id in found.player_ids,
                up_to=found.up_to,
            )

    async def VoidMatches(self, request: pb.VoidMatchesRequest, context: Context) -> pb.VoidMatchesResponse:
        me = await signed_in_moderator(self._stores, context)
        choice, note = request.choice, clean_line(request.note, LONGEST_NOTE)
        _check_not_own(me.id in _named_in(choice))
        if not request.up_to or request.reason not in pb.ReportReason.values():
            raise bad_request("a voiding needs the up_to of its preview, and a reason that exists or none")
        voiding_id = self._ids.of("voiding", me.id, request.request_id)
        found = await self._rating.find_matches(choice, request.up_to)
        _check_not_own(me.id in found.player_ids)
        async with self._stores.transaction() as db:
            await store.lock(db)
            if not await store.find(db, [voiding_id], me.id):
                check_not_moderators((await accounts.find_people(db, _against(choice, found))).values())
                if await store.count_voided(db, found.match_ids) == len(found.match_ids):
                    raise stale("none of these matches counts now", reason="nothing_to_void")
                await _check_room(db)
                await store.add(db, voiding_id, me.id, request, found)
                await _log(db, pb.MEASURE_KIND_VOID, voiding_id, me.id, note, request.reason)
            return pb.VoidMatchesResponse(voiding=await _get(db, voiding_id, me.id))

    async def UndoVoiding(self, request: pb.UndoVoidingRequest, context: Context) -> pb.UndoVoidingResponse:
        me = await signed_in_moderator(self._stores, context)
        note = clean_line(request.note, LONGEST_NOTE)
        async with self._stores.transaction() as db:
            await store.lock(db)
            voiding = await _get(db, checked_id(request.voiding_id, "voiding"), me.id)
            _check_not_own(voiding.own_case)
            if voiding.state == voiding_pb2.VOIDING_STATE_VOIDING:
                raise stale("the voiding is still under way", reason="voiding_under_way")
            if voiding.state == voiding_pb2.VOIDING_STATE_VOIDED:
                await _check_room(db)
                await store.move_on(db, voiding.id, voiding.state, voiding_pb2.VOIDING_STATE_UNDOING)
                await _log(db, pb.MEASURE_KIND_UNDO_VOID, voiding.id, me.id, note)
            return pb.UndoVoidingResponse(voiding=await _get(db, voiding.id, me.id))

    async def ListVoidings(
        self, request: pb.ListVoidingsRequest, context: Context
    ) -> pb.ListVoidingsResponse:
        me = await signed_in_moderator(self._stores, context)
        player_id = checked_id(request.player_id, "player")
        partner_id = request.partner_id and checked_id(request.partner_id, "player")
        _check_not_own(me.id in (player_id, partner_id))
        async with self._stores.transaction() as db:
            return pb.ListVoidingsResponse(voidings=await store.of_case(db, player_id, partner_id, me.id))


def _named_in(choice: voiding_pb2.MatchChoice) -> list[str]:
    """Returns the ids in a choice. Raises BAD_REQUEST or NOT_FOUND if it is ill-formed."""
    named = [choice.player_id, *([choice.partner_id] if choice.partner_id else choice.opponent_ids)]
    if bool(choice.partner_id) == bool(choice.opponent_ids) or len(choice.opponent_ids) > MAX_OPPONENTS:
        raise bad_request(f"a choice has either a partner, or 1 to {MAX_OPPONENTS} opponents")
    if len(set(named)) < len(named):
        raise bad_request("a choice names each player once")
    return [checked_id(one, "player") for one in named]


def _against(choice: voiding_pb2.MatchChoice, found: FindMatchesResponse) -> set[str]:
    """Returns those against whom the measure is taken. An opponent who had no part in it is left out."""
    return {choice.player_id, choice.partner_id, *found.opponent_ids} - {""}


def _check_not_own(is_own: bool) -> None:
    if is_own:
        raise forbidden("a moderator's own matches are for another moderator", reason="own_matches")


async def _check_room(db: AsyncConnection) -> None:
    if await store.count_under_way(db) >= MAX_UNDER_WAY:
        raise too_many(MAX_UNDER_WAY, "voidings under way", reason="too_many_voidings")


async def _get(db: AsyncConnection, voiding_id: str, reader_id: str) -> voiding_pb2.Voiding:
    for voiding in (await store.find(db, [voiding_id], reader_id)).values():
        return voiding
    raise not_found("voiding")


async def _log(
    db: AsyncConnection,
    kind: pb.MeasureKind.ValueType,
    voiding_id: str,
    moderator_id: str,
    note: str,
    reason: pb.ReportReason.ValueType = pb.REPORT_REASON_UNSPECIFIED,
) -> None:
    voiding = await _get(db, voiding_id, moderator_id)
    measure = pb.Measure(kind=kind, player=voiding.player, voiding=voiding, note=note, reason=reason)
    measure.moderator.id = moderator_id
    await measures.log(db, measure)
