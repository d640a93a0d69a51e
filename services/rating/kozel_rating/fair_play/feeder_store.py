"""Keeps the results of new accounts, and lists those that feed."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field
from datetime import datetime

from sqlalchemy import ARRAY, Text, any_, func, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import fair_play_pb2 as pb
from kozel_api.refusal import not_found
from kozel_api.times import timestamp
from kozel_rating.archive.schema import appearances, matches
from kozel_rating.fair_play.archived import Reading
from kozel_rating.fair_play.feeding import NEW_MATCHES, Result, fed_winners, fed_winners_afresh
from kozel_rating.fair_play.schema import newcomers
from kozel_rating.fair_play.views import seen_mark, suspect
from kozel_rating.storage.bulk import select_by_keys, upsert_rows

LOSSES_TO_RETURN = 3
IS_LISTED = newcomers.c.last_loss_at.is_not(None)


@dataclass
class _Newcomer:
    """A row of `newcomers`."""

    player_id: str
    first_match_at: datetime
    matches: int = 0
    wins: int = 0
    results: list[Result] = field(default_factory=list)
    winners: list[dict[str, object]] = field(default_factory=list)
    last_loss_at: datetime | None = None
    seen_by: str | None = None
    seen_at: datetime | None = None
    losses_since_seen: int = 0

    def add(self, result: Result, at: datetime) -> None:
        self.matches += 1
        self.wins += result.kind == "won"
        results = [*(Result(*stored) for stored in self.results), result]
        winners = fed_winners(results, {str(winner["id"]) for winner in self.winners})
        self.results = results if self.matches < NEW_MATCHES or winners else []
        self.winners = [winner._asdict() for winner in winners]
        if not winners:
            self.last_loss_at = None
        elif result.is_loss_to({winner.id for winner in winners}):
            self.last_loss_at = at
            self.losses_since_seen += 1
            if self.losses_since_seen >= LOSSES_TO_RETURN:
                self.seen_by = self.seen_at = None


async def add_results(db: AsyncConnection, readings: Sequence[Reading]) -> None:
    """Counts rated matches, each once and in order. The caller holds the lock."""
    keys = {(player,) for reading in readings for player in reading.results}
    accounts = {row.player_id: _Newcomer(*row) for row in await select_by_keys(db, newcomers, keys)}
    changed = set()
    for reading in readings:
        for player, result in reading.results.items():
            account = accounts.setdefault(player, _Newcomer(player, reading.at))
            if account.matches < NEW_MATCHES:
                account.add(result, reading.at)
                changed.add(player)
    await upsert_rows(db, newcomers, [astuple(accounts[player]) for player in changed])


async def excuse(db: AsyncConnection, is_excused: Mapping[str, bool]) -> None:
    """Leaves matches out of their players' results, or puts them back, by id. The caller holds the lock."""
    is_named = matches.c.id == any_(literal(list(is_excused), ARRAY(Text)))
    played = select(appearances.c.subject_id).join(matches).where(is_named)
    changed = []
    for row in await db.execute(select(newcomers).where(newcomers.c.player_id.in_(played))):
        account, before = _Newcomer(*row), [Result(*stored) for stored in row.results]
        results = [one._replace(is_excused=is_excused.get(one.match_id, one.is_excused)) for one in before]
        if results != before:
            winners = await asyncio.to_thread(fed_winners_afresh, results)
            losses = matches.c.id.in_([winner.match_ids[0] for winner in winners])
            last_loss = select(func.max(matches.c.finished_at)).where(losses)
            account.results, account.winners = results, [winner._asdict() for winner in winners]
            account.last_loss_at = await db.scalar(last_loss) if winners else None
            changed.append(astuple(account))
    await upsert_rows(db, newcomers, changed)


async def list_feeders(
    db: AsyncConnection, moderator_id: str, *, seen: bool, skip: int, most: int
) -> list[pb.Feeder]:
    """Leaves out the moderator, and any account that feeds them."""
    query = (
        select(newcomers)
        .where(IS_LISTED, newcomers.c.seen_at.is_not(None) if seen else newcomers.c.seen_at.is_(None))
        .where(newcomers.c.player_id != moderator_id, ~newcomers.c.winners.contains([{"id": moderator_id}]))
        .order_by(newcomers.c.last_loss_at.desc(), newcomers.c.player_id)
    )
    return [
        pb.Feeder(
            account=suspect(row.player_id),
            matches=row.matches,
            wins=row.wins,
            winners=[pb.FedWinner(winner=suspect(each.pop("id")), **each) for each in row.winners],
            first_match_at=timestamp(row.first_match_at),
            last_loss_at=timestamp(row.last_loss_at),
            seen=seen_mark(row.seen_by, row.seen_at),
        )
        for row in await db.execute(query.offset(skip).limit(most))
    ]


async def mark_seen(db: AsyncConnection, player_id: str, moderator_id: str, *, undo: bool) -> bool:
    """Returns False for a repeat. Raises NOT_FOUND unless this moderator's lists have the account.

    The caller holds the lock.
    """
    account = newcomers.c.player_id == player_id
    row = (await db.execute(select(*newcomers.c["winners", "seen_at"]).where(account, IS_LISTED))).first()
    if not row or moderator_id in (winner["id"] for winner in row.winners):
        raise not_found("listed account", reason="not_suspected")
    if undo:
        await db.execute(update(newcomers).where(account).values(seen_by=None, seen_at=None))
    elif not row.seen_at:
        mark = {"seen_by": moderator_id, "seen_at": func.now(), "losses_since_seen": 0}
        await db.execute(update(newcomers).where(account).values(mark))
    return undo == bool(row.seen_at)
