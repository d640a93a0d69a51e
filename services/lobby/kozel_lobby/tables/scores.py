"""The scores of matches in play, which the table service publishes through NATS."""

import asyncio
import json
from collections.abc import Collection
from contextlib import suppress

from google.protobuf.message import DecodeError
from nats.aio.msg import Msg
from sqlalchemy import text

from kozel.internal.v1.events_pb2 import RoundScore
from kozel_api.refusal import RefusedError
from kozel_lobby.storage.notices import Notice
from kozel_lobby.storage.stores import Stores
from kozel_runtime.contracts.credentials import is_table_id
from kozel_runtime.contracts.subjects import SCORES
from kozel_runtime.jobs import idle, note_failure
from kozel_runtime.pacing import Pace
from kozel_runtime.stores.nats import NatsClient
from kozel_runtime.stores.statements import Statement

_MAX_PENDING = 5000
_BETWEEN_BATCHES_SECONDS = 1
_MAX_INTEGER = 2**31 - 1

# Tables are locked by id, as everywhere. `scores` maps each id to the round and the score after it.
_SAVE = Statement(
    text("""
        UPDATE lobby.tables
        SET (rounds_scored, score) = (
            SELECT * FROM jsonb_to_record(CAST(:scores AS jsonb) -> id) AS given(round int, score int[])
        )
        WHERE id = ANY(ARRAY(SELECT id FROM lobby.tables WHERE id = ANY(:ids) ORDER BY id FOR NO KEY UPDATE))
            AND rounds_scored < CAST(CAST(:scores AS jsonb) -> id -> 'round' AS int)
        RETURNING club_id
    """)
)


async def follow_scores(events: NatsClient, stores: Stores) -> None:
    """Stores each table's latest score, in batches. One that is lost is made good by the next round's."""
    latest: dict[str, RoundScore] = {}
    has_scores, pace = asyncio.Event(), Pace(_BETWEEN_BATCHES_SECONDS)

    async def note(message: Msg) -> None:
        with suppress(DecodeError):
            score = RoundScore.FromString(message.data)
            if _is_storable(score) and len(latest) < _MAX_PENDING:
                latest[score.table_id] = max(score, latest.get(score.table_id, score), key=_round_of)
                has_scores.set()

    await idle(events.first_connected.wait())
    await events.client.subscribe(SCORES, queue="lobbies", cb=note, pending_msgs_limit=_MAX_PENDING)
    while True:
        await idle(has_scores.wait())
        await pace.wait()
        has_scores.clear()
        batch, latest = latest.values(), {}
        try:
            await save_scores(stores, batch)
        except RefusedError as refusal:
            note_failure(refusal)


async def save_scores(stores: Stores, scores: Collection[RoundScore]) -> None:
    """Stores each score, unless a later round's has come first."""
    by_table = {each.table_id: {"round": each.round, "score": list(each.score)} for each in scores}
    async with stores.connection() as db:
        saved = await _SAVE.rows(db, ids=list(by_table), scores=json.dumps(by_table))
    await stores.notices.publish(Notice(changed_pages=[row.club_id for row in saved if row.club_id]))


def _round_of(score: RoundScore) -> int:
    return score.round


def _is_storable(score: RoundScore) -> bool:
    return is_table_id(score.table_id) and max([score.round, *score.score]) <= _MAX_INTEGER
