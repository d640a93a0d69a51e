"""Who hears that an arrangement has ended."""

from kozel.v1 import arrangement_pb2 as pb
from kozel_lobby.arrangements import store
from kozel_lobby.arrangements.arrangement import Arrangement
from kozel_lobby.arrangements.calling import ArrangementCalls
from kozel_lobby.storage.stores import Change


async def announce_end(change: Change, arrangement: Arrangement, by_id: str = "") -> None:
    """Tells the players that the game will not be played, unless they had no reason to expect it."""
    calls, state = ArrangementCalls(change, arrangement), arrangement.record.state
    await calls.withdraw()
    if state == pb.ARRANGEMENT_STATE_PLAYED:
        return
    if arrangement.starts_at:
        expecting = arrangement.player_ids
    elif arrangement.is_challenge and state != pb.ARRANGEMENT_STATE_EXPIRED:
        # Those who never answered need not hear of it twice.
        sides = {step.side for step in arrangement.record.steps if step.kind == pb.STEP_KIND_PROPOSED}
        expecting = [one for side in sides for one in arrangement.ids_on(side)]
    else:
        return
    told = [one for one in expecting if one != by_id]
    await store.set_news(change.db, arrangement.id, told, True)
    await calls.tell_of_end(told)
