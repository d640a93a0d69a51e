from collections.abc import Callable

from kozel.v1 import arrangement_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_BAD_RULES
from kozel.v1.lobby_pb2 import OpenTableRequest
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.refusal import RefusedError, bad_request, forbidden
from kozel_api.times import timestamp
from kozel_lobby.accounts import store as accounts
from kozel_lobby.arrangements import challenge_limits, store
from kozel_lobby.arrangements.arrangement import Arrangement
from kozel_lobby.arrangements.updater import ArrangementUpdater, can_meet
from kozel_lobby.arrangements.views import fill_in_people
from kozel_lobby.meetings import reminders
from kozel_lobby.people import pairs
from kozel_lobby.storage.ids import RequestIds, is_id
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables.settings import empty_table
from kozel_lobby.tournaments.play.league import WAIT_MINUTES
from kozel_runtime.rpc.metadata import Context, signed_in

CHALLENGES = RateLimit("challenges", 10, 24 * 3600, reason="challenges_a_day")
STEPS = RateLimit("steps in arrangements", 60, 600)


class ArrangementService:
    def __init__(self, stores: Stores, updater: ArrangementUpdater, ids: RequestIds) -> None:
        self._stores = stores
        self._updater = updater
        self._ids = ids

    async def ChallengePair(
        self, request: pb.ChallengePairRequest, context: Context
    ) -> pb.ChallengePairResponse:
        player_id = signed_in(context).player_id
        record = _terms_of(self._ids.of_table(player_id, request.request_id, "challenge"), request)
        async with (
            self._stores.rate_limits.reserve(CHALLENGES, player_id) as charge,
            self._stores.change() as change,
        ):
            db = change.db
            (await accounts.get_caller(db, player_id)).check_account()
            ours = await pairs.own_pair(db, request.pair_id, player_id, or_former=True)
            for pair in (ours, (await pairs.get_pair(db, request.opponent_pair_id)).pair):
                record.pairs.append(Pair(id=pair.id, players=[Player(id=one.id) for one in pair.players]))
            await accounts.lock_players(db, *(one.id for pair in record.pairs for one in pair.players))
            if not await store.find(db, [record.id]):
                now = await reminders.now(db)
                challenge = Arrangement(record, now, now)
                if len(set(challenge.player_ids)) < len(challenge.player_ids):
                    raise bad_request("the two pairs have a player in common", reason="pairs_overlap")
                await pairs.playing_partner(db, ours.id, player_id)
                if not await can_meet(db, challenge):
                    # A parting, a ban and a block get one answer, so that nobody learns of a block.
                    raise forbidden("that pair cannot be challenged", reason="pair_not_available")
                known = await store.of_players(db, challenge.player_ids, challenge_limits.PAUSE_AFTER_NO)
                challenge_limits.check(challenge, player_id, known)
                challenge.propose(player_id, request.starts_at if request.HasField("starts_at") else None, 0)
                charge()
                await self._updater.save(change, challenge, pb.Arrangement())
                await store.save_players(db, [challenge])
        return pb.ChallengePairResponse(arrangement=(await self._shown(record.id)).record)

    async def GetArrangement(
        self, request: pb.GetArrangementRequest, context: Context
    ) -> pb.GetArrangementResponse:
        shown = await self._shown(request.arrangement_id)
        return pb.GetArrangementResponse(arrangement=shown.record, now=timestamp(shown.now))

    async def ProposeTime(self, request: pb.ProposeTimeRequest, context: Context) -> pb.ProposeTimeResponse:
        me, asked = signed_in(context).player_id, request.starts_at if request.HasField("starts_at") else None
        shown = await self._act(
            request.arrangement_id, me, lambda it: it.propose(me, asked, request.steps_seen)
        )
        return pb.ProposeTimeResponse(arrangement=shown)

    async def AnswerProposal(
        self, request: pb.AnswerProposalRequest, context: Context
    ) -> pb.AnswerProposalResponse:
        me = signed_in(context).player_id
        shown = await self._act(
            request.arrangement_id, me, lambda it: it.answer(me, request.steps_seen, accept=request.accept)
        )
        return pb.AnswerProposalResponse(arrangement=shown)

    async def CallOffArrangement(
        self, request: pb.CallOffArrangementRequest, context: Context
    ) -> pb.CallOffArrangementResponse:
        me = signed_in(context).player_id
        shown = await self._act(request.arrangement_id, me, lambda it: it.call_off(me, request.steps_seen))
        return pb.CallOffArrangementResponse(arrangement=shown)

    async def DismissArrangement(
        self, request: pb.DismissArrangementRequest, context: Context
    ) -> pb.DismissArrangementResponse:
        player_id = signed_in(context).player_id
        if is_id(request.arrangement_id):
            async with self._stores.change(one_write=True) as change:
                await store.set_news(change.db, request.arrangement_id, [player_id], False)
                change.notice.changed_inboxes.append(player_id)
        return pb.DismissArrangementResponse()

    async def _act(
        self, arrangement_id: str, player_id: str, act: Callable[[Arrangement], None]
    ) -> pb.Arrangement:
        await self._stores.rate_limits.spend(STEPS, player_id)
        async with self._stores.change() as change:
            await accounts.get_caller(change.db, player_id)
            # This check comes before any lock, so that an outsider cannot hold up a league.
            (await store.get(change.db, arrangement_id)).side_of(player_id)
            async with self._updater.changing(change, arrangement_id) as arrangement:
                act(arrangement)
        return (await self._shown(arrangement_id)).record

    async def _shown(self, arrangement_id: str) -> Arrangement:
        async with self._stores.connection() as db:
            arrangement = await store.get(db, arrangement_id)
            await fill_in_people(db, [arrangement.record])
        return arrangement


def _terms_of(arrangement_id: str, request: pb.ChallengePairRequest) -> pb.Arrangement:
    """Returns a challenge with no pairs yet. Raises BAD_RULES or NOT_STANDARD."""
    clock = request.clock if request.HasField("clock") else None
    table = empty_table("", OpenTableRequest(rules=request.rules, clock=clock, rated=request.rated))
    if not table.rules.pairs:
        raise RefusedError(ERROR_CODE_BAD_RULES, "pairs must be true in a challenge", setting="pairs")
    return pb.Arrangement(
        id=arrangement_id,
        state=pb.ARRANGEMENT_STATE_OPEN,
        rules=table.rules,
        clock=table.clock,
        rated=table.rated,
        wait_minutes=WAIT_MINUTES,
    )
