"""Takes turns from NATS, and hands each move to the replica that owns the table."""

import asyncio
import random
from contextlib import suppress

from google.protobuf.message import DecodeError
from nats.aio.msg import Msg
from opentelemetry.trace import SpanKind

from kozel.internal.v1.events_pb2 import BotTurn, MatchResult
from kozel.internal.v1.table_pb2 import PlayForBotRequest
from kozel.v1.rules_pb2 import BOT_LEVEL_EASY, BOT_LEVEL_MEDIUM
from kozel.v1.table_pb2 import Command
from kozel_api.moves import move_from_proto, move_to_proto
from kozel_api.refusal import RefusedError
from kozel_api.rules import rules_from_proto
from kozel_bot import metrics
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.move_sender import MoveSender
from kozel_bot.simple_players import courtyard, heaviest
from kozel_bot.worker import SearchWorker
from kozel_engine import KozelError, Move
from kozel_runtime import tracing
from kozel_runtime.contracts.results import SET_ASIDE_COUNT
from kozel_runtime.contracts.subjects import REPEAT_HEADER, RESULTS, TURNS
from kozel_runtime.logs import log
from kozel_runtime.stores.nats import NatsClient
from kozel_runtime.tasks import BackgroundTasks

MAX_TURNS_AT_ONCE = 5000
_SHARE_OF_PAUSE_TO_THINK = 0.7
_HINT_SECONDS = 0.5
_WEAKER_PLAYERS = {BOT_LEVEL_EASY: heaviest, BOT_LEVEL_MEDIUM: courtyard}


class TurnConsumer:
    def __init__(self, nats: NatsClient, sender: MoveSender, worker: SearchWorker) -> None:
        self._nats = nats
        self._sender = sender
        self._worker = worker
        self._random = random.Random()
        self._background = BackgroundTasks()
        self._pending: dict[str, asyncio.Task[None]] = {}
        self._subscribed = False

    async def is_ready(self) -> bool:
        return self._subscribed and await self._nats.is_ready()

    async def subscribe(self) -> None:
        await self._nats.first_connected.wait()
        client = self._nats.client
        await client.subscribe(TURNS, queue="bots", cb=self._on_turn, pending_msgs_limit=MAX_TURNS_AT_ONCE)
        # Every replica drops its own work for a finished match, but only one of them counts it.
        await client.subscribe(RESULTS, cb=self._drop_pending)
        await client.subscribe(RESULTS, queue="bots", cb=_count_result)
        self._subscribed = True

    async def close(self) -> None:
        await self._background.cancel()

    async def _on_turn(self, message: Msg) -> None:
        if len(self._background) >= MAX_TURNS_AT_ONCE:
            metrics.TURNS.labels("too_busy").inc()
            return
        began = asyncio.get_running_loop().time()
        try:
            turn = BotTurn.FromString(message.data)
        except DecodeError as error:
            _set_aside(error)
            return
        parent = (message.headers or {}).get(tracing.HEADER, "")
        self._pending[turn.view.table_id] = self._background.start(
            self._play(turn, began + turn.pause_ms / 1000, parent)
        )

    async def _choose(self, turn: BotTurn) -> Move:
        knowledge = SeatKnowledge.in_view(turn.view)
        if turn.hint:
            await self._worker.wait_until_warm()
        if turn.level not in _WEAKER_PLAYERS:
            seconds = _HINT_SECONDS if turn.hint else _SHARE_OF_PAUSE_TO_THINK * turn.pause_ms / 1000
            if move := await self._worker.choose(knowledge, seconds):
                return move
        legal = [move_from_proto(action) for action in turn.view.hand.legal]
        return _WEAKER_PLAYERS.get(turn.level, courtyard)(knowledge, legal, self._random)

    async def _play(self, turn: BotTurn, at: float, parent: str) -> None:
        view = turn.view
        try:
            try:
                command = Command(version=view.version, play=move_to_proto(await self._choose(turn)))
            except Exception as error:
                _set_aside(error)
                return
            request = PlayForBotRequest(
                table_id=view.table_id, seat=view.your_seat, command=command, hint=turn.hint
            )
            # The pause counts from the turn's arrival, so it tells nothing of how hard the choice was.
            await asyncio.sleep(at - asyncio.get_running_loop().time())
            with tracing.span_under(parent, TURNS, SpanKind.CONSUMER):
                answer = await self._sender.play(request)
            metrics.TURNS.labels("refused" if answer.HasField("error") else "played").inc()
        except RefusedError:
            metrics.TURNS.labels("undelivered").inc()
        finally:
            if self._pending.get(view.table_id) is asyncio.current_task():
                del self._pending[view.table_id]

    async def _drop_pending(self, message: Msg) -> None:
        if not self._pending:
            return
        with suppress(DecodeError):
            if pending := self._pending.pop(MatchResult.FromString(message.data).summary.match_id, None):
                pending.cancel()


def _set_aside(error: Exception) -> None:
    """Logs and counts a bad turn. It is not kept: it is of no use later, and holds a hidden hand."""
    log.error("a turn is set aside", error=type(error).__name__)
    SET_ASIDE_COUNT.labels("bot").inc()


async def _count_result(message: Msg) -> None:
    if REPEAT_HEADER in (message.headers or {}):
        return
    # A result that cannot be read is set aside by the consumers that store results.
    with suppress(DecodeError, KozelError):
        summary = MatchResult.FromString(message.data).summary
        for number, seat in enumerate(summary.seats):
            if seat.bot and summary.outcome.goats:
                side = rules_from_proto(summary.rules).side_of(number)
                metrics.MATCHES.labels("lost" if side in summary.outcome.goats else "won").inc()
