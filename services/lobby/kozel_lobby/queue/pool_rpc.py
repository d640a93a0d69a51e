from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import func

from kozel.v1 import pool_pb2 as pb
from kozel.v1.pool_pb2_grpc import PoolServiceServicer
from kozel.v1.queue_pb2 import SmallGameOffer, WaitNoteKind
from kozel_api.refusal import bad_request
from kozel_lobby.queue import call_requests, check_store, check_views, store
from kozel_lobby.queue.counts import PoolCounts, count_to_proto, small_game_offer
from kozel_lobby.queue.pool.census import Census
from kozel_lobby.queue.pool.small_games import has_offer
from kozel_lobby.queue.pool_reader import game_at, is_in_pool
from kozel_lobby.queue.status import drop
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import notes, seat_waits, seating
from kozel_lobby.tables import store as tables
from kozel_runtime.rpc.metadata import Context, signed_in

# These are limited, since each takes the queue's lock.
WAIT_CHANGES = RateLimit("changes to a wait", 60, 60)


class PoolService(PoolServiceServicer):
    def __init__(self, stores: Stores, counts: PoolCounts) -> None:
        self._stores = stores
        self._counts = counts

    async def CallMe(self, request: pb.CallMeRequest, context: Context) -> pb.CallMeResponse:
        player_id = signed_in(context).player_id
        async with self._changing_wait(player_id) as change:
            await call_requests.put(change, player_id, request.table_id, request.seconds)
        return pb.CallMeResponse()

    async def DeclineMatch(
        self, request: pb.DeclineMatchRequest, context: Context
    ) -> pb.DeclineMatchResponse:
        player_id, check_id = signed_in(context).player_id, request.ready_check_id
        async with self._changing_wait(player_id) as change:
            member = await check_store.decline(change.db, player_id, check_id)
            linked = await store.entries_linked_to(change.db, [player_id])
            is_plain = any((one.player_id, one.check_id) == (player_id, check_id) for one in linked)
            # The next pass sees to any other decline.
            if is_plain or (member and not member.from_table_id and member.seats == 4):
                await drop(change, linked, [player_id])
        return pb.DeclineMatchResponse()

    async def AnswerSmallGame(
        self, request: pb.AnswerSmallGameRequest, context: Context
    ) -> pb.AnswerSmallGameResponse:
        player_id = signed_in(context).player_id
        accepted_at = func.now() if request.accept else None
        answer = {"small_game_at": accepted_at, "small_game_declined": not request.accept}
        async with self._changing_wait(player_id) as change:
            if request.table_id:
                table = await tables.get_table(change.db, request.table_id, lock=True)
                if player_id in seating.seated_ids(table):
                    await seat_waits.put(change.db, table.id, player_id, **answer)
            else:
                await store.update_entries(change.db, [player_id], **answer)
        return pb.AnswerSmallGameResponse()

    async def GetTablePool(
        self, request: pb.GetTablePoolRequest, context: Context
    ) -> pb.GetTablePoolResponse:
        player_id = signed_in(context).player_id
        async with self._stores.connection() as db:
            table = await tables.get_table(db, request.table_id)
            response = await check_views.for_table(db, table)
        if is_in_pool(table):
            census = await self._counts.census()
            others = census.others([game_at(table)], seating.seated_ids(table))
            response.others.CopyFrom(count_to_proto(others))
            if offer := await self._offer_at(table.id, player_id, census):
                response.small_game.CopyFrom(offer)
        return response

    async def _offer_at(self, table_id: str, player_id: str, census: Census) -> SmallGameOffer | None:
        table = census.pool.tables.get(table_id)
        if not (table and has_offer(table) and any(one.player_id == player_id for one in table.seated)):
            return None
        # The census may be older than the player's own answer.
        async with self._stores.connection() as db:
            waits = await seat_waits.at_tables(db, [table_id])
        mine = next((one for one in waits if one.player_id == player_id), None)
        if mine and mine.small_game_declined:
            return None
        return small_game_offer(census, player_id, bool(mine and mine.small_game_at))

    async def DismissNotes(
        self, request: pb.DismissNotesRequest, context: Context
    ) -> pb.DismissNotesResponse:
        player_id, kinds = signed_in(context).player_id, set(request.kinds)
        if not kinds <= set(WaitNoteKind.values()):
            raise bad_request("there is no such kind of note")
        async with self._stores.change(one_write=True) as change:
            await notes.dismiss(change.db, [player_id], kinds)
            change.notice.changed_inboxes.append(player_id)
        return pb.DismissNotesResponse()

    @asynccontextmanager
    async def _changing_wait(self, player_id: str) -> AsyncIterator[Change]:
        await self._stores.rate_limits.spend(WAIT_CHANGES, player_id)
        async with self._stores.change() as change:
            await store.lock(change.db)
            yield change
            change.notice.changed_inboxes.append(player_id)
