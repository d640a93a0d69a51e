"""The outcomes of a club's tournaments.

Each is kept under its row's version, which every read checks. So nothing has to be told of a correction, and
one that an older release has made is seen too.
"""

import asyncio

from cachetools import LRUCache
from sqlalchemy import Text, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.tournament_pb2 import TOURNAMENT_STATE_RUNNING
from kozel_lobby.clubs.ladder import TypedRecord
from kozel_lobby.storage.queries import among_given
from kozel_lobby.tournaments import store
from kozel_lobby.tournaments.play.outcome import Outcome, heading_of, outcome_of
from kozel_lobby.tournaments.schema import tournaments
from kozel_runtime.stores.statements import Statement

MAX_TOURNAMENTS = 5000
# People, pairs and records in the cache, which take about 400 bytes each.
_MAX_CACHED_ROWS = 100_000
_BATCH = 10

_VERSIONS = Statement(
    select(*tournaments.c["id", "version"])
    .where(tournaments.c.club_id == bindparam("club", type_=Text))
    .order_by(tournaments.c.created_at.desc())
    .limit(MAX_TOURNAMENTS)
)
_WHOLE = Statement(
    select(*tournaments.c["version", "format", "tournament", "created_at"]).where(
        among_given(tournaments.c.id)
    )
)


class ClubOutcomes:
    def __init__(self) -> None:
        self._outcomes: LRUCache[str, tuple[int, Outcome]] = LRUCache(_MAX_CACHED_ROWS, _rows_in)

    async def of(self, db: AsyncConnection, club_id: str) -> list[Outcome]:
        """Returns them by date, and those of one time in the order of their creation."""
        found, changed, newest_first = {}, [], await _VERSIONS.rows(db, club=club_id)
        for tournament_id, version in newest_first:
            if (cached := self._outcomes.get(tournament_id)) and cached[0] == version:
                found[tournament_id] = cached[1]
            else:
                changed.append(tournament_id)
        for start in range(0, len(changed), _BATCH):
            for row in await _WHOLE.rows(db, ids=changed[start : start + _BATCH]):
                tournament = store.dated(row.tournament, row.created_at)
                if row.format > store.FORMAT:
                    # A later release's: no champion is named without it.
                    outcome = heading_of(tournament)._replace(state=TOURNAMENT_STATE_RUNNING)
                else:
                    outcome = outcome_of(tournament)
                self._outcomes[outcome.id] = row.version, outcome
                found[outcome.id] = outcome
                # A large one takes tens of milliseconds, and a new replica has them all to do.
                await asyncio.sleep(0)
        by_creation = (found[row.id] for row in reversed(newest_first))
        return sorted(by_creation, key=lambda outcome: (outcome.day, outcome.held_at))

    async def typed_records(self, db: AsyncConnection, club_id: str) -> list[TypedRecord]:
        """Returns each pair's wins and losses at each in-person tournament, oldest first."""
        return [record for outcome in await self.of(db, club_id) for record in outcome.records]


def _rows_in(cached: tuple[int, Outcome]) -> int:
    _, outcome = cached
    return 1 + len(outcome.people) + len(outcome.pairs) + len(outcome.records)
