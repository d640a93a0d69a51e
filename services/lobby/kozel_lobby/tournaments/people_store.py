"""Each player's row of a tournament: their call to a table, and whether it is among their plans."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import ARRAY, LargeBinary, Text, bindparam, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.plan_pb2 import Plan
from kozel_lobby.storage.queries import among_many, many
from kozel_lobby.tournaments.schema import tournament_people, tournaments
from kozel_runtime.stores.statements import Statement

MAX_PLANS = 5
_MAX_CALLS = 50
# An array, by the parameter `player`, for the inbox to give to `plans_from`.
OWN_SUMMARIES = func.array(
    select(tournaments.c.summary)
    .join_from(tournament_people, tournaments)
    .where(tournament_people.c.player_id == bindparam("player", type_=Text))
    .where(~tournament_people.c.is_out, ~tournaments.c.is_over)
    .order_by(tournaments.c.created_at.desc())
    .limit(MAX_PLANS)
    .scalar_subquery()
)

_NEW_CALLS = insert(tournament_people).from_select(
    ["tournament_id", "player_id", "call"],
    select(
        bindparam("tournament_id", type_=Text),
        func.unnest(bindparam("players", type_=ARRAY(Text))),
        func.unnest(bindparam("calls", type_=ARRAY(LargeBinary))),
    ),
)
_SAVE_CALLS = Statement(
    _NEW_CALLS.on_conflict_do_update(
        index_elements=["player_id", "tournament_id"], set_={"call": _NEW_CALLS.excluded.call}
    )
)
_NOTE_OUT = Statement(
    update(tournament_people)
    .where(tournament_people.c.tournament_id == bindparam("of"), among_many(tournament_people.c.player_id))
    .values(is_out=among_many(tournament_people.c.player_id, "out"))
)
_CALLS = Statement(
    select(tournament_people.c.call)
    .where(tournament_people.c.player_id == bindparam("player"), tournament_people.c.call.is_not(None))
    .limit(_MAX_CALLS)
)


async def save_calls(
    db: AsyncConnection, tournament_id: str, calls: Mapping[str, pb.TournamentCall | None]
) -> None:
    if calls:
        encoded = [call.SerializeToString() if call else None for call in calls.values()]
        await _SAVE_CALLS.run(db, tournament_id=tournament_id, players=list(calls), calls=encoded)


async def note_out(
    db: AsyncConnection, tournament_id: str, player_ids: Collection[str], out_ids: Collection[str]
) -> None:
    """Marks those of the players who are among `out_ids` as out, and the rest as taking part."""
    await _NOTE_OUT.run(db, of=tournament_id, ids=many(player_ids), out=many(out_ids))


def plans_from(own_summaries: Sequence[bytes]) -> list[Plan]:
    return [
        Plan(
            tournament_id=summary.id,
            name=summary.settings.name,
            starts_at=summary.starts_at if summary.HasField("starts_at") else None,
            is_on=summary.state == pb.TOURNAMENT_STATE_RUNNING,
            deadline=summary.deadline if summary.HasField("deadline") else None,
        )
        for summary in map(pb.TournamentSummary.FromString, own_summaries)
    ]


async def calls_for(db: AsyncConnection, player_id: str) -> list[pb.TournamentCall]:
    return [pb.TournamentCall.FromString(row.call) for row in await _CALLS.rows(db, player=player_id)]
