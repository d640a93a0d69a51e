"""Voids matches, or has them count again.

A step is one transaction, with the recomputation of the ratings. So after a crash it is simply begun again,
and pages never show half of one.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import ARRAY, ColumnElement, Text, any_, delete, exists, func, literal, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.internal.v1.voiding_pb2 import SubjectShift, VoidingEffect
from kozel.v1.archive_pb2 import MatchSummary
from kozel_rating import metrics
from kozel_rating.archive.hidden import deleted_among
from kozel_rating.archive.schema import matches, voided_matches
from kozel_rating.archive.sides import subjects_of
from kozel_rating.archive.voided import is_voided
from kozel_rating.fair_play import feeder_store
from kozel_rating.fair_play.examining import lock_evidence
from kozel_rating.ratings import recompute
from kozel_rating.ratings.schema import changes, ratings
from kozel_rating.ratings.skill import Skill
from kozel_rating.stats.recount import count_again
from kozel_rating.storage.bulk import insert_rows, select_by_keys
from kozel_rating.voiding.schema import voiding_steps
from kozel_runtime.logs import log
from kozel_runtime.stores.postgres import Database

PAUSE_SECONDS = 2
CHECK_SECONDS = 60
_WAITING = select(voiding_steps).where(voiding_steps.c.effect.is_(None))
# A release that knows nothing of voiding gives voided matches their changes back when it recomputes.
_COUNTS_VOIDED = select(exists().where(changes.c.match_number == voided_matches.c.match_number))


async def ask(
    db: AsyncConnection, voiding_id: str, match_ids: Sequence[str], *, undo: bool, of_partners: bool
) -> VoidingEffect | None:
    """Stores the step unless it is stored, and returns its effect once it has been taken."""
    key = {"voiding_id": voiding_id, "undo": undo}
    stored = (await db.execute(select(voiding_steps.c.effect).filter_by(**key))).first()
    if stored is None:
        row = insert(voiding_steps).values(**key, match_ids=list(match_ids), of_partners=of_partners)
        await db.execute(row.on_conflict_do_nothing())
    return None if stored is None or stored.effect is None else VoidingEffect.FromString(stored.effect)


async def take_voiding_step(database: Database) -> None:
    """Takes the oldest waiting step, unless a recomputation is running on any replica."""
    async with database.connection() as db:
        waiting = await db.scalar(select(func.count()).select_from(_WAITING.subquery())) or 0
    metrics.VOIDINGS_WAITING.set(waiting)
    if not waiting:
        return
    # Otherwise the step's players would be told of points that an earlier voiding had given them.
    await keep_voided_out(database)
    async with recompute.alone(database) as db:
        if db and (step := (await db.execute(_WAITING.order_by(voiding_steps.c.asked_at).limit(1))).first()):
            effect = await _take(db, step.voiding_id, step.match_ids, undo=step.undo)
            taken = update(voiding_steps).filter_by(voiding_id=step.voiding_id, undo=step.undo)
            await db.execute(taken.values(effect=effect.SerializeToString()))
            log.info("ratings recomputed for a voiding", undo=step.undo, matches=len(effect.matches))


async def keep_voided_out(database: Database) -> None:
    """Recomputes the ratings if they have a voided match in them."""
    async with database.connection() as db:
        if not await db.scalar(_COUNTS_VOIDED):
            return
    async with recompute.alone(database) as db:
        if db and await db.scalar(_COUNTS_VOIDED):
            log.warning("the ratings count voided matches, and are being recomputed")
            await recompute.publish(db, await recompute.draft(db))


async def _take(db: AsyncConnection, voiding_id: str, match_ids: list[str], *, undo: bool) -> VoidingEffect:
    is_named = (matches.c.id == any_(literal(match_ids, ARRAY(Text)))) & matches.c.rated
    counted = select(*matches.c["number", "summary"]).where(is_named, ~is_voided(matches.c.number))
    if undo:
        freed = (
            delete(voided_matches).filter_by(voiding_id=voiding_id).returning(voided_matches.c.match_number)
        )
        counted = counted.where(matches.c.number.in_(list(await db.scalars(freed))))
    # Those that no other voiding has.
    rows = await db.execute(counted.order_by(matches.c.number))
    summaries = {number: MatchSummary.FromString(stored) for number, stored in rows}
    if not undo:
        numbers = await db.scalars(select(matches.c.number).where(is_named))
        await insert_rows(db, voided_matches, [(number, voiding_id) for number in numbers])

    rated = await recompute.draft(db)
    keys = {(id_, one.rules.variant) for one in summaries.values() for id_ in subjects_of(one)}
    before = await _points(db, keys)
    await recompute.publish(db, rated)
    after = await _points(db, keys)
    await count_again(db, summaries, 1 if undo else -1)
    await lock_evidence(db)
    await _excuse_losers(db, is_named)

    deleted = await deleted_among(db, {id_ for id_, _ in keys})
    return VoidingEffect(
        matches=map(_outline, summaries.values()),
        shifts=[
            SubjectShift(subject_id=key[0], variant=key[1], before=before[key], after=after[key])
            for key in sorted(keys)
            if key[0] not in deleted
        ],
    )


async def excuse_counted(db: AsyncConnection, numbers: Sequence[int]) -> None:
    """Applies earlier voidings to matches that have only now been counted into the evidence."""
    await _excuse_losers(db, matches.c.number.in_(numbers) & is_voided(matches.c.number))


async def _excuse_losers(db: AsyncConnection, which: ColumnElement[bool]) -> None:
    """Those who lost to cheats are no feeders. A feeder whose own matches are voided stays listed."""
    of_partners = select(voiding_steps.c.voiding_id).where(voiding_steps.c.of_partners)
    is_excused = is_voided(matches.c.number).where(voided_matches.c.voiding_id.in_(of_partners))
    if rows := (await db.execute(select(matches.c.id, is_excused).where(which))).all():
        await feeder_store.excuse(db, dict(rows))


async def _points(db: AsyncConnection, keys: Collection[tuple[str, str]]) -> dict[tuple[str, str], int]:
    rows = await select_by_keys(db, ratings, keys)
    stored = {(row.subject_id, row.variant): Skill(row.mu).points for row in rows}
    return {key: stored.get(key, Skill().points) for key in keys}


def _outline(summary: MatchSummary) -> MatchSummary:
    outline = MatchSummary(match_id=summary.match_id)
    outline.rules.variant = summary.rules.variant
    outline.outcome.goats.extend(summary.outcome.goats)
    for seat in summary.seats:
        made = outline.seats.add()
        made.player.id, made.pair.id = seat.player.id, seat.pair.id
    return outline
