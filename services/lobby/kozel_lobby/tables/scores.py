"""The scores of matches in play, which the table service publishes through NATS."""

import json
from functools import partial

from sqlalchemy import text

from kozel.internal.v1.events_pb2 import RoundScore
from kozel_lobby.storage.notices import Notice
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables.subscriptions import MAX_PENDING, follow_in_batches
from kozel_runtime.contracts.credentials import is_table_id
from kozel_runtime.contracts.subjects import SCORES
from kozel_runtime.stores.nats import NatsClient
from kozel_runtime.stores.statements import Statement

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


async def follow_scores(nats: NatsClient, stores: Stores) -> None:
    """Stores each table's latest score, in batches. One that is lost is made good by the next round's."""
    await follow_in_batches(nats, SCORES, _add, partial(_save, stores), _BETWEEN_BATCHES_SECONDS)


def _add(latest: dict[str, RoundScore], encoded: bytes) -> None:
    score = RoundScore.FromString(encoded)
    is_storable = is_table_id(score.table_id) and max([score.round, *score.score]) <= _MAX_INTEGER
    if is_storable and len(latest) < MAX_PENDING and score.round >= latest.get(score.table_id, score).round:
        latest[score.table_id] = score


async def _save(stores: Stores, latest: dict[str, RoundScore]) -> None:
    """Stores each score, unless a later round's has come first."""
    by_table = {one.table_id: {"round": one.round, "score": list(one.score)} for one in latest.values()}
    async with stores.connection() as db:
        saved = await _SAVE.rows(db, ids=list(by_table), scores=json.dumps(by_table))
    await stores.notices.publish(Notice(changed_pages=[row.club_id for row in saved if row.club_id]))
