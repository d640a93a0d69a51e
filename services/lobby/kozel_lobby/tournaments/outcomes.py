"""The outcomes of a club's tournaments.

Each is kept under its row's version, which every read checks. So nothing has to be told of a correction, and
one that an older release has made is seen too.
"""

import asyncio

from sqlalchemy import Text, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.tournament_pb2 import TOURNAMENT_STATE_RUNNING
from kozel_lobby.clubs.ladder import TypedRecord
from kozel_lobby.storage.club_cache import club_cache
from kozel_lobby.storage.queries import among_given
from kozel_lobby.tournaments import store
from kozel_lobby.tournaments.play.outcome import Outcome, blank_outcome_of, outcome_of
from kozel_lobby.tournaments.schema import tournaments
from kozel_runtime.stores.statements import Statement

MAX_TOURNAMENTS = 5000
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
        self._clubs = club_cache(_rows_in)

    async def of(self, db: AsyncConnection, club_id: str) -> list[Outcome]:
        """Returns them by date, and those of one time in the order of their creation."""
        newest_first = await _VERSIONS.rows(db, club=club_id)
        # It is filled in place, so that a read which runs out of time leaves less for the next.
        known = self._clubs.setdefault(club_id, {})
        changed = [one for one, version in newest_first if one not in known or known[one][0] != version]
        for start in range(0, len(changed), _BATCH):
            for row in await _WHOLE.rows(db, ids=changed[start : start + _BATCH]):
                tournament = store.dated(row.tournament, row.created_at)
                if row.format > store.FORMAT:
                    # A later release stored it. It counts as in play, so that no champion is named.
                    outcome = blank_outcome_of(tournament)._replace(state=TOURNAMENT_STATE_RUNNING)
                else:
                    outcome = outcome_of(tournament)
                known[outcome.id] = row.version, outcome
                # A large one takes tens of milliseconds, and a new replica has them all to do.
                await asyncio.sleep(0)
        if changed:
            self._clubs[club_id] = {row.id: known[row.id] for row in newest_first}
        by_creation = (known[row.id][1] for row in reversed(newest_first))
        return sorted(by_creation, key=lambda outcome: (outcome.day, outcome.held_at))

    async def typed_records(self, db: AsyncConnection, club_id: str) -> list[TypedRecord]:
        """Returns each pair's wins and losses at each in-person tournament, oldest first."""
        return [record for outcome in await self.of(db, club_id) for record in outcome.records]


def _rows_in(known: dict[str, tuple[int, Outcome]]) -> int:
    return sum(1 + len(one.people) + len(one.pairs) + len(one.records) for _, one in known.values())
