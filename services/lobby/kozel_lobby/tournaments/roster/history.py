"""Who was in each of a club's in-person tournaments."""

import asyncio
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.clubs.roster.people import Participants
from kozel_lobby.storage.queries import among
from kozel_lobby.tournaments import store
from kozel_lobby.tournaments.play.entries import LIVE
from kozel_lobby.tournaments.play.games import players_of
from kozel_lobby.tournaments.roster.typed_names import players_to_link
from kozel_lobby.tournaments.schema import tournaments

_MAX_CACHED = 2048
_READ_AT_ONCE = 20


def participants_of(tournament: pb.Tournament) -> Participants:
    played = {
        player.person_id
        for number, round_ in enumerate(tournament.rounds, 1)
        for game in round_.games
        for side in range(len(game.entries))
        for player in players_of(tournament, number, game, side)
    }
    live = [
        [one.person_id for one in entry.pair.players] for entry in tournament.entries if entry.state in LIVE
    ]
    return Participants(
        tournament.id,
        frozenset(played - {""}),
        frozenset({one for ids in live for one in ids} - {""}),
        tuple((ids[0], ids[1]) for ids in live if len(ids) == 2 and all(ids)),
        tuple(player.name for _, player in players_to_link(tournament)),
        tournament.state >= pb.TOURNAMENT_STATE_FINISHED,
    )


class _Row(NamedTuple):
    id: str
    version: int
    is_cancelled: bool
    held_at: int


# A tournament is read again only when its version has changed.
_cached: LRUCache[tuple[str, int], Participants] = LRUCache(_MAX_CACHED)


async def in_person_of(db: AsyncConnection, club_id: str) -> list[_Row]:
    """Returns the club's in-person tournaments, the latest first. An old one may have been typed in later."""
    query = select(*tournaments.c["id", "version", "summary", "created_at"]).where(
        tournaments.c.club_id == club_id
    )
    rows = [
        _Row(
            row.id,
            row.version,
            summary.state == pb.TOURNAMENT_STATE_CANCELLED,
            summary.held_at.seconds or int(row.created_at.timestamp()),
        )
        for row in await db.execute(query.order_by(tournaments.c.created_at.desc()))
        if (summary := pb.TournamentSummary.FromString(row.summary)).settings.in_person
    ]
    return sorted(rows, key=lambda row: -row.held_at)


async def of_club(db: AsyncConnection, club_id: str) -> list[Participants]:
    """Returns the people of each tournament that is not cancelled, the latest first."""
    rows = [row for row in await in_person_of(db, club_id) if not row.is_cancelled]
    found = {row.id: _cached.get((row.id, row.version)) for row in rows}
    missing = [tournament_id for tournament_id, evening in found.items() if evening is None]
    stored = select(*tournaments.c["id", "version", "tournament"]).where(tournaments.c.format <= store.FORMAT)
    for first in range(0, len(missing), _READ_AT_ONCE):
        some = stored.where(among(tournaments.c.id, missing[first : first + _READ_AT_ONCE]))
        for row in await db.execute(some):
            evening = participants_of(pb.Tournament.FromString(row.tournament))
            found[row.id] = _cached[row.id, row.version] = evening
            # Other requests have their turn.
            await asyncio.sleep(0)
    return [evening for evening in found.values() if evening]
