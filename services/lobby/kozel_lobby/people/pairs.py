"""The store of standing pairs."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.errors_pb2 import ERROR_CODE_PARTNER_BUSY
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.refusal import RefusedError, forbidden, not_found, too_many
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.person import player_of
from kozel_lobby.accounts.schema import player_columns, players
from kozel_lobby.people.schema import pairs
from kozel_lobby.storage.ids import checked_id, new_id
from kozel_lobby.storage.queries import among
from kozel_runtime.stores.statements import Statement

MAX_PAIRS = 20

_FIRST, _SECOND = players.alias(), players.alias()
_PAIRS = (
    select(
        *pairs.c["id", "name", "created_at", "parted"],
        *player_columns(_FIRST),
        *player_columns(_SECOND),
    )
    .join_from(pairs, _FIRST, pairs.c.first_id == _FIRST.c.id)
    .join(_SECOND, pairs.c.second_id == _SECOND.c.id)
    .order_by(pairs.c.created_at)
)
_STANDING = _PAIRS.where(~pairs.c.parted)
_IS_FIRST, _IS_SECOND = pairs.c.first_id == bindparam("first"), pairs.c.second_id == bindparam("second")
_OF_EITHER = Statement(_STANDING.where(_IS_FIRST | _IS_SECOND))
_OF_BOTH = Statement(_STANDING.where(_IS_FIRST, _IS_SECOND))


class StoredPair(NamedTuple):
    pair: Pair
    since: datetime
    parted: bool


def partner_in(pair: Pair, player_id: str) -> Player:
    return next(player for player in pair.players if player.id != player_id)


async def get_pair(db: AsyncConnection, pair_id: str) -> StoredPair:
    for found in await _find(db, pairs.c.id == checked_id(pair_id, "pair")):
        return found
    raise not_found("pair")


async def own_pair(db: AsyncConnection, pair_id: str, player_id: str, *, or_former: bool = False) -> Pair:
    """Returns one of the player's pairs. Raises FORBIDDEN if it is another's, or has parted."""
    pair, _, parted = await get_pair(db, pair_id)
    if all(player.id != player_id for player in pair.players):
        raise forbidden("that is not one of the caller's pairs", reason="not_your_pair")
    if parted and not or_former:
        raise forbidden("that pair has parted", reason="pair_parted")
    return pair


async def playing_partner(db: AsyncConnection, pair_id: str, player_id: str) -> Player:
    """Returns the partner in one of the player's pairs. Raises PARTNER_BUSY if they are banned."""
    partner = partner_in(await own_pair(db, pair_id, player_id), player_id)
    if await accounts.banned_among(db, [partner.id]):
        raise RefusedError(ERROR_CODE_PARTNER_BUSY, "the partner is banned", reason="partner_banned")
    return partner


async def find_pairs(db: AsyncConnection, ids: Collection[str]) -> dict[str, Pair]:
    return {found.pair.id: found.pair for found in await _find(db, among(pairs.c.id, ids))}


async def pairs_of(db: AsyncConnection, player_id: str) -> list[Pair]:
    return [found.pair for found in _pairs_in(await _OF_EITHER.rows(db, first=player_id, second=player_id))]


async def pairs_among(db: AsyncConnection, ids: Collection[str]) -> list[Pair]:
    """Returns the standing pairs of which both partners are among the players."""
    are_both = among(pairs.c.first_id, ids) & among(pairs.c.second_id, ids)
    return [found.pair for found in await _find(db, are_both & ~pairs.c.parted)]


async def all_pair_ids_of(db: AsyncConnection, player_id: str) -> list[str]:
    """Returns the ids of the player's pairs, parted ones included."""
    is_theirs = (pairs.c.first_id == player_id) | (pairs.c.second_id == player_id)
    return list(await db.scalars(select(pairs.c.id).where(is_theirs)))


async def pair_between(db: AsyncConnection, one_id: str, other_id: str) -> Pair | None:
    first, second = sorted((one_id, other_id))
    found = _pairs_in(await _OF_BOTH.rows(db, first=first, second=second))
    return found[0].pair if found else None


async def between_each(db: AsyncConnection, twos: Collection[tuple[str, ...]]) -> dict[tuple[str, ...], Pair]:
    """Returns the pairs, parted ones included, by their two players' ids, the lesser first."""
    firsts, seconds = {two[0] for two in twos}, {two[1] for two in twos}
    found = (
        await _find(db, among(pairs.c.first_id, firsts) & among(pairs.c.second_id, seconds)) if twos else []
    )
    return {tuple(player.id for player in one.pair.players): one.pair for one in found}


async def check_room(db: AsyncConnection, caller_id: str) -> None:
    if len(await pairs_of(db, caller_id)) >= MAX_PAIRS:
        raise too_many(MAX_PAIRS, "pairs a player", reason="too_many_pairs")


async def form_pair(db: AsyncConnection, caller_id: str, other_id: str, name: str) -> Pair:
    """Makes the two a pair, under the same id if they have been one before. Raises TOO_MANY."""
    await check_room(db, caller_id)
    if len(await pairs_of(db, other_id)) >= MAX_PAIRS:
        raise too_many(MAX_PAIRS, "pairs a player", reason="they_have_too_many_pairs")
    first_id, second_id = sorted((caller_id, other_id))
    row = insert(pairs).values(id=new_id(), first_id=first_id, second_id=second_id, name=name)
    again = row.on_conflict_do_update(
        index_elements=["first_id", "second_id"], set_={"name": name, "parted": False}
    )
    return (await get_pair(db, (await db.execute(again.returning(pairs.c.id))).scalar_one())).pair


async def lock_pair(db: AsyncConnection, pair_id: str) -> None:
    is_it = pairs.c.id == checked_id(pair_id, "pair")
    await db.execute(select(pairs.c.id).where(is_it).with_for_update(key_share=True))


async def rename_pair(db: AsyncConnection, pair_id: str, name: str) -> None:
    await db.execute(update(pairs).where(pairs.c.id == pair_id).values(name=name))


async def part(db: AsyncConnection, *pair_ids: str) -> None:
    await db.execute(update(pairs).where(among(pairs.c.id, pair_ids)).values(name="", parted=True))


async def _find(db: AsyncConnection, which: ColumnElement[bool]) -> list[StoredPair]:
    return _pairs_in(await db.execute(_PAIRS.where(which)))


def _pairs_in(rows: Iterable[Any]) -> list[StoredPair]:
    return [
        StoredPair(
            Pair(id=pair_id, name=name, players=[player_of(*both[:4]), player_of(*both[4:])]), since, parted
        )
        for pair_id, name, since, parted, *both in rows
    ]
