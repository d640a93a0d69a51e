"""Asks the rating service to carry out each voiding until it has, and then tells the players.

Any replica may do so at any time. Only the one that moves the voiding's state on tells anybody.
"""

from typing import Any

from sqlalchemy import Row

from kozel.internal.v1.voiding_pb2 import VoidingEffect
from kozel.v1 import voiding_pb2 as pb
from kozel.v1.moderation_pb2 import (
    MEASURE_KIND_UNDO_VOID,
    MEASURE_KIND_VOID,
    REPORT_REASON_UNSPECIFIED,
    Sanction,
)
from kozel_lobby.clubs import ladder_matches
from kozel_lobby.moderation.voiding import notices, store
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.stores import Change, Stores
from kozel_runtime.jobs import stepwise

_STATEMENT_SECONDS = 15


async def follow_voidings(stores: Stores, rating: RatingClient) -> None:
    # A decision that a failover could still lose must not reach the ratings.
    async with stores.transaction(replicated=True) as db:
        waiting = await store.under_way(db)
    for voiding in stepwise(waiting):
        undo = voiding.state == pb.VOIDING_STATE_UNDOING
        effect = await rating.apply_voiding(
            voiding.id, voiding.match_ids, undo=undo, of_partners=bool(voiding.partner_id)
        )
        if effect is not None:
            async with stores.change(seconds=_STATEMENT_SECONDS) as change:
                await _finish(change, voiding, effect, undo=undo)


async def _finish(
    change: Change, voiding: Row[*tuple[Any, ...]], effect: VoidingEffect, *, undo: bool
) -> None:
    state = pb.VOIDING_STATE_UNDONE if undo else pb.VOIDING_STATE_VOIDED
    if not await store.move_on(change.db, voiding.id, voiding.state, state):
        return
    against = {voiding.player_id, voiding.partner_id, *voiding.opponent_ids}
    made = notices.notices_of(effect, against)
    sanctions = {
        player_id: Sanction(
            kind=MEASURE_KIND_UNDO_VOID if undo else MEASURE_KIND_VOID,
            reason=voiding.reason if notice.against_you and not undo else REPORT_REASON_UNSPECIFIED,
            ratings=notice,
        )
        for player_id, notice in made.items()
    }
    others = [made[one] for one in await notices.add(change, sanctions) if one not in against]
    await ladder_matches.count_again(change, effect.matches, 1 if undo else -1)
    if not undo:
        await store.note_told(change.db, voiding.id, len(others), sum(map(_has_gained, others)))


def _has_gained(notice: pb.RatingNotice) -> bool:
    return any(shift.after > shift.before for shift in notice.shifts if not shift.pair.id)
