"""Arrangements as they are shown. They are stored with ids, and names and faces are looked up on reading."""

from collections.abc import Sequence

from google.protobuf.message import Message
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.arrangement_pb2 import ARRANGEMENT_STATE_PLAYED
from kozel.v1.plan_pb2 import Plan
from kozel.v1.player_pb2 import Player
from kozel_api.people import people_in
from kozel_lobby.accounts import store as accounts
from kozel_lobby.arrangements import store
from kozel_lobby.people import pairs

MAX_PLANS = 20


async def fill_in_people(db: AsyncConnection, messages: Sequence[Message]) -> None:
    nameless = [one for message in messages for one in people_in(message)]
    ids = {one.id for one in nameless}
    players, standing = await accounts.find_players(db, ids), await pairs.find_pairs(db, ids)
    for one in nameless:
        if isinstance(one, Player):
            one.CopyFrom(players[one.id])
        else:
            # The players stay, since a league's entry keeps its pair's id through a substitution.
            one.name = standing[one.id].name


async def plans_of(db: AsyncConnection, player_id: str, others: list[Plan]) -> tuple[list[Plan], list[Plan]]:
    """Returns the player's arrangements, the most pressing first, and the other plans that they do not cover.

    A game stands for its league until the deadline. Then the league is listed too, for a playing organiser.
    """
    theirs = await store.planned_by(db, player_id)
    covered = {one.record.league.tournament_id for one, _ in theirs if not (one.has_ended or one.is_overdue)}
    plans = [
        one.plan_for(player_id)
        for one, is_seated in theirs
        if one.record.state != ARRANGEMENT_STATE_PLAYED and not (one.is_at_table and is_seated)
    ]
    plans.sort(key=lambda plan: (not plan.is_on, plan.cancelled, not plan.your_turn, plan.starts_at.seconds))
    await fill_in_people(db, plans[:MAX_PLANS])
    return plans[:MAX_PLANS], [plan for plan in others if plan.tournament_id not in covered - {""}]
