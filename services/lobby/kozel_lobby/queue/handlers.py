"""What the queue does when a match starts or ends, and when a player or a pair goes."""

from collections.abc import Sequence
from functools import partial

from kozel_api.conduct import leavers
from kozel_lobby import metrics
from kozel_lobby.accounts.events import GuestLeftBehind
from kozel_lobby.queue import abandonments, store
from kozel_lobby.queue.status import QueueStatus
from kozel_lobby.storage.outbox import AccountDeleted, Banned, PairParted
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables import seating
from kozel_lobby.tables.events import MatchesEnded, MatchStarted, QuickMatchFailed
from kozel_lobby.tables.origin import Origin


def register(stores: Stores, status: QueueStatus) -> None:
    async def withdraw_player(event: AccountDeleted | Banned) -> None:
        await status.withdraw([event.player_id])

    async def withdraw_guest(change: Change, event: GuestLeftBehind) -> None:
        # The queue's lock comes before a player's.
        change.after_commit.append(partial(status.withdraw, [event.player_id]))

    async def withdraw_pair(event: PairParted) -> None:
        await status.withdraw([event.by_player_id], pair_id=event.pair_id)

    async def take_out_players(change: Change, event: MatchStarted) -> None:
        if event.origin is Origin.QUEUE:
            waits = await store.end_check(change.db, event.table.id)
            change.after_commit.append(partial(_observe_waits, waits))
        if event.table.practice:
            return
        entries = await store.queued_among(change.db, seating.seated_ids(event.table))
        if queued := [player_id for player_id, playing_at in entries.items() if playing_at != event.table.id]:
            # The queue's lock comes before a table's. If this is lost, confirming finds them out.
            change.after_commit.append(partial(status.withdraw, queued))

    stores.on(GuestLeftBehind, withdraw_guest)
    stores.on(MatchStarted, take_out_players)
    stores.on(QuickMatchFailed, _return_to_queue)
    stores.on(MatchesEnded, _note_abandonments)
    stores.on(MatchesEnded, _end_ready_checks)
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


async def _note_abandonments(change: Change, event: MatchesEnded) -> None:
    abandoned = [
        (match.summary.seats[seat].player.id, match.table.id)
        for match in event.matches
        if (match.table.public or match.table.rated) and not match.was_called_off
        for seat in leavers(match.summary)
    ]
    await abandonments.note(change.db, abandoned)


async def _end_ready_checks(change: Change, event: MatchesEnded) -> None:
    for match in event.matches:
        if not match.was_started:
            await store.end_check(change.db, match.table.id)
