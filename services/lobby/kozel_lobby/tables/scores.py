"""The scores of matches in play, which the table service publishes through NATS."""

from contextlib import suppress

from google.protobuf.message import DecodeError
from nats.aio.msg import Msg

from kozel.internal.v1.events_pb2 import RoundScore
from kozel_api.refusal import RefusedError
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import store
from kozel_runtime.contracts.subjects import SCORES
from kozel_runtime.stores.nats import NatsClient

_MAX_PENDING = 5000


async def follow_scores(events: NatsClient, stores: Stores) -> None:
    async def note(message: Msg) -> None:
        with suppress(DecodeError, RefusedError):
            score = RoundScore.FromString(message.data)
            async with stores.change() as change:
                db = change.db
                if club_id := await store.save_score(db, score):
                    change.notice.changed_pages.append(club_id)

    await events.first_connected.wait()
    await events.client.subscribe(SCORES, queue="lobbies", cb=note, pending_msgs_limit=_MAX_PENDING)
