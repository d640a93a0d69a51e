"""Tells whether a club's members or its ladder have changed, for far less than it costs to read them.

It goes by the rows themselves, and not by a counter, so that no writer has to know of the cache.
"""

from typing import Any

from sqlalchemy import ColumnElement, Select, Text, bindparam, cast, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_lobby.accounts.schema import players
from kozel_lobby.clubs.schema import club_records, clubs, ladder_corrections, members
from kozel_lobby.people.schema import pairs
from kozel_runtime.stores.statements import Statement

_CLUB = bindparam("club", type_=Text)
_IN_CLUB = members.c.club_id == _CLUB


def _sum_of_hashes(*columns: ColumnElement[Any]) -> Select[Any]:
    return select(func.sum(func.hashtextextended(cast(func.row(*columns), Text), 0)))


_PARTS = (
    select(clubs.c.roster_version).where(clubs.c.id == _CLUB),
    _sum_of_hashes(*players.c["id", "name", "face"], members.c.role)
    .join_from(members, players)
    .where(_IN_CLUB),
    _sum_of_hashes(*pairs.c["id", "name", "parted"])
    .join_from(members, pairs, pairs.c.first_id == members.c.player_id)
    .where(_IN_CLUB),
    *(
        _sum_of_hashes(*table.c["pair_id", "wins", "losses"]).where(table.c.club_id == _CLUB)
        for table in (club_records, ladder_corrections)
    ),
)
_FINGERPRINT = Statement(select(*(part.scalar_subquery() for part in _PARTS)))


async def listing_fingerprint(db: AsyncConnection, club_id: str) -> tuple[object, ...]:
    return tuple(await _FINGERPRINT.first(db, club=club_id))
