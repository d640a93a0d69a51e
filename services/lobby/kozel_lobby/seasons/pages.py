"""A club's seasons as they stand. Every read checks what they depend on, and a change is summed once."""

import asyncio
from collections.abc import Iterable, Iterator

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import season_pb2 as pb
from kozel.v1.player_pb2 import Pair
from kozel_lobby.accounts import store as accounts
from kozel_lobby.clubs.roster.store import people_of
from kozel_lobby.clubs.sides import Entrant, Identity, identify
from kozel_lobby.people import pairs
from kozel_lobby.seasons import standings, store
from kozel_lobby.seasons.standings import SeasonInputs, SeasonSnapshot, leading
from kozel_lobby.storage.club_cache import club_cache
from kozel_lobby.storage.shared_reads import SharedReads
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tournaments import store as tournaments
from kozel_lobby.tournaments.outcomes import ClubOutcomes

MAX_LEADERS = 10


class SeasonPages:
    def __init__(self, stores: Stores, outcomes: ClubOutcomes) -> None:
        self._stores = stores
        self._outcomes = outcomes
        self._shared = SharedReads(self._read)
        self._last_read = club_cache(_places_in)

    async def of_club(self, club_id: str) -> list[SeasonSnapshot]:
        """Returns the club's seasons, the latest first."""
        return await self._shared.get(club_id)

    async def _read(self, club_id: str) -> list[SeasonSnapshot]:
        async with self._stores.connection() as db:
            if not (seasons := await store.seasons_of(db, club_id)):
                return []
            outcomes, now = await self._outcomes.of(db, club_id), await tournaments.now(db)
            evenings = [standings.evenings_of(season, outcomes) for season in seasons]
            entrants = [standings.entrants_of(theirs) for theirs in evenings]
            people = await _identify_all(db, club_id, set[Entrant]().union(*entrants))
        found, last_read = [], {one.summary.id: one for one in self._last_read.get(club_id, ())}
        for season, its_evenings, its_entrants in zip(seasons, evenings, entrants, strict=True):
            inputs = SeasonInputs(
                season, its_evenings, {entrant: people[entrant] for entrant in its_entrants}
            )
            tables = await _tables_of(inputs, last_read.get(season.id))
            found.append(SeasonSnapshot(_summary(inputs, tables, now), inputs, tables))
        self._last_read[club_id] = found
        return found


async def _tables_of(inputs: SeasonInputs, last: SeasonSnapshot | None) -> pb.GetSeasonResponse:
    if last and last.inputs == inputs:
        return last.tables
    # Sending the inputs to a worker process would hold the event loop as long as adding them up does.
    await asyncio.sleep(0)
    return standings.page_of(inputs)


async def name_standing_pairs(db: AsyncConnection, shown: Iterable[Pair]) -> None:
    """Gives each two accounts that are or were a standing pair its id, and its name if it has one."""
    of_accounts = [(pair, two) for pair in shown if (two := accounts_of(pair))]
    standing = await pairs.between_each(db, {two for _, two in of_accounts})
    for pair, two in of_accounts:
        if found := standing.get(two):
            pair.id, pair.name = found.id, found.name or pair.name


def accounts_of(pair: Pair) -> tuple[str, ...]:
    """Returns the two accounts' ids, the lesser first, or nothing if it has not two."""
    ids = tuple(sorted(player.id for player in pair.players if player.id))
    return ids if len(ids) == 2 else ()


def leading_pairs_in(seasons: Iterable[pb.Season]) -> Iterator[Pair]:
    return (pair for season in seasons for pair in season.leading_pairs)


async def _identify_all(db: AsyncConnection, club_id: str, entrants: set[Entrant]) -> dict[Entrant, Identity]:
    roster = await people_of(db, club_id)
    strangers = {entrant.id for entrant in entrants if entrant.id and not roster.of_account(entrant.id)}
    named = await accounts.find_players(db, strangers) if strangers else {}
    return {entrant: identify(entrant, roster, named) for entrant in entrants}


def _summary(inputs: SeasonInputs, tables: pb.GetSeasonResponse, now: float) -> pb.Season:
    season, states = inputs.season, [evening.state for evening in tables.evenings]
    return pb.Season(
        id=season.id,
        settings=season.settings,
        state=season.state_at(now, has_evening_in_play=pb.SEASON_EVENING_STATE_IN_PLAY in states),
        evening_count=states.count(pb.SEASON_EVENING_STATE_COUNTED),
        leaders=[who.players[0] for who in leading(tables.people[:MAX_LEADERS])],
        leading_pairs=leading(tables.pairs[:MAX_LEADERS]),
    )


def _places_in(seasons: list[SeasonSnapshot]) -> int:
    return sum(
        1 + sum(len(one.people) + len(one.pairs) for one in season.inputs.evenings) for season in seasons
    )
