"""Takes turns from NATS, and hands each move to the replica that owns the table."""

import asyncio
import random
from contextlib import suppress

from google.protobuf.message import DecodeError
from nats.aio.msg import Msg
from opentelemetry.trace import SpanKind
from prometheus_client import Counter

from kozel.internal.v1.events_pb2 import BotTurn, MatchResult
from kozel.internal.v1.table_pb2 import PlayForBotRequest
from kozel.v1.table_pb2 import Command
from kozel_api.refusal import RefusedError
from kozel_api.rules import rules_from_proto
from kozel_bot.courtyard import choose
from kozel_bot.owners import Owners
from kozel_engine import KozelError
from kozel_runtime import tracing
from kozel_runtime.chores import Errands
from kozel_runtime.events import REPEAT_HEADER, RESULTS, TURNS, Events
from kozel_runtime.logs import log
from kozel_runtime.results import SET_ASIDE_COUNT

MAX_TURNS_AT_ONCE = 5000
TURNS_TAKEN = Counter("kozel_bot_turns", "Turns that came to the bot, by what became of them.", ["outcome"])
MATCHES = Counter("kozel_bot_matches", "Seats that a bot held at the end of a decided match.", ["result"])


class Turns:
    def __init__(self, events: Events, owners: Owners) -> None:
        self._events = events
        self._owners = owners
        self._random = random.Random()
        self._errands = Errands()
        self._pending: dict[str, asyncio.Task[None]] = {}
        self._subscribed = False

    async def is_ready(self) -> bool:
        return self._subscribed and await self._events.is_ready()

    async def subscribe(self) -> None:
        await self._events.first_connected.wait()
        client = self._events.client
        await client.subscribe(TURNS, queue="bots", cb=self._on_turn, pending_msgs_limit=MAX_TURNS_AT_ONCE)
        # Every replica drops its own work for a finished match, but only one of them counts it.
        await client.subscribe(RESULTS, cb=self._drop_pending)
        await client.subscribe(RESULTS, queue="bots", cb=_count_result)
        self._subscribed = True

    async def close(self) -> None:
        await self._errands.cancel()

    async def _on_turn(self, message: Msg) -> None:
        if len(self._errands) >= MAX_TURNS_AT_ONCE:
            TURNS_TAKEN.labels("too_busy").inc()
            return
        began = asyncio.get_running_loop().time()
        try:
            turn = BotTurn.FromString(message.data)
            command = Command(version=turn.view.version, play=choose(turn.view, self._random))
        except Exception as error:
            # It is of no use later, and holds a hidden hand, so it is counted and not kept.
            log.error("a turn is set aside", error=type(error).__name__)
            SET_ASIDE_COUNT.labels("bot").inc()
            return
        request = PlayForBotRequest(table_id=turn.view.table_id, seat=turn.view.your_seat, command=command)
        parent = (message.headers or {}).get(tracing.HEADER, "")
        self._pending[request.table_id] = self._errands.start(
            self._play(request, began + turn.pause_ms / 1000, parent)
        )

    async def _play(self, request: PlayForBotRequest, at: float, parent: str) -> None:
        try:
            # The pause counts from the turn's coming, so it tells nothing of how hard the choice was.
            await asyncio.sleep(at - asyncio.get_running_loop().time())
            with tracing.span_under(parent, TURNS, SpanKind.CONSUMER):
                answer = await self._owners.play(request)
            TURNS_TAKEN.labels("refused" if answer.HasField("error") else "played").inc()
        except RefusedError:
            TURNS_TAKEN.labels("undelivered").inc()
        finally:
            if self._pending.get(request.table_id) is asyncio.current_task():
                del self._pending[request.table_id]

    async def _drop_pending(self, message: Msg) -> None:
        with suppress(DecodeError):
            if pending := self._pending.pop(MatchResult.FromString(message.data).summary.match_id, None):
                pending.cancel()


async def _count_result(message: Msg) -> None:
    if REPEAT_HEADER in (message.headers or {}):
        return
    # One that cannot be read is set aside by the consumers that store results.
    with suppress(DecodeError, KozelError):
        summary = MatchResult.FromString(message.data).summary
        rules = rules_from_proto(summary.rules)
        for number, seat in enumerate(summary.seats):
            if seat.bot and summary.outcome.goats:
                MATCHES.labels("lost" if rules.side_of(number) in summary.outcome.goats else "won").inc()
