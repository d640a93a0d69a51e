"""What the queue does when a match starts or ends, and when a player or a pair goes."""

from collections.abc import Sequence
from functools import partial

from kozel_api.conduct import leavers
from kozel_lobby import metrics
from kozel_lobby.queue import abandonments, store
from kozel_lobby.queue.status import QueueStatus
from kozel_lobby.storage.outbox import AccountDeleted, Banned, PairParted
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import seating
from kozel_lobby.tables.events import MatchEnded, MatchStarted, QuickMatchFailed
from kozel_lobby.tables.origin import Origin


def register(stores: Stores, status: QueueStatus) -> None:
    async def withdraw_player(event: AccountDeleted | Banned) -> None:
        await status.withdraw([event.player_id])

    async def withdraw_pair(event: PairParted) -> None:
        await status.withdraw([event.by_player_id], pair_id=event.pair_id)

    async def take_out_players(change: Change, event: MatchStarted) -> None:
        if event.origin is Origin.QUEUE:
            waits = await store.end_check(change.db, event.table.id)
            change.after_commit.append(partial(_observe_waits, waits))
        if queued := await store.queued_among(change.db, seating.seated_ids(event.table)):
            # The queue's lock comes before a table's. If this is lost, confirming finds them out.
            change.after_commit.append(partial(status.withdraw, queued))

    stores.on(MatchStarted, take_out_players)
    stores.on(QuickMatchFailed, _return_to_queue)
    stores.on(MatchEnded, _note_abandonments)
    stores.on(MatchEnded, _end_ready_check)
    stores.outbox.on(AccountDeleted, withdraw_player)
    stores.outbox.on(Banned, withdraw_player)
    stores.outbox.on(PairParted, withdraw_pair)


async def _observe_waits(waits: Sequence[float]) -> None:
    for seconds in waits:
        metrics.QUEUE_WAIT_SECONDS.observe(seconds)


async def _return_to_queue(change: Change, event: QuickMatchFailed) -> None:
    if event.busy_ids:
        await store.fail_check(change.db, event.table.id, event.busy_ids)
    else:
        await store.release(change.db, seating.seated_ids(event.table))


async def _note_abandonments(change: Change, event: MatchEnded) -> None:
    table, summary = event.table, event.summary
    if (table.public or table.rated) and not event.was_called_off:
        await abandonments.note(
            change.db, table.id, [summary.seats[seat].player.id for seat in leavers(summary)]
        )


async def _end_ready_check(change: Change, event: MatchEnded) -> None:
    # The start may never have been recorded, if the lobby crashed in the middle of it.
    await store.end_check(change.db, event.table.id)
