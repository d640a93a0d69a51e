"""Who is working on a review, and which comes next.

A lease only saves work: storing a round twice does no harm. A reader may take the background's at any time.
"""

from datetime import timedelta
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Select, case, delete, exists, func, literal, or_, select, true, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel_api.accuracy import JUDGE_VERSION
from kozel_rating.archive.schema import matches
from kozel_rating.reviews.schema import jobs
from kozel_runtime.contracts.subjects import BACKGROUND_REVIEW_SECONDS, REVIEW_SECONDS

Asker = Literal["reader", "background"]

MAX_COUNTED = 1000
_LEASES = {
    "reader": timedelta(seconds=REVIEW_SECONDS + 5),
    "background": timedelta(seconds=BACKGROUND_REVIEW_SECONDS + 5),
}
_AFTER_BUSY = {"reader": timedelta(seconds=3), "background": timedelta(0)}
# What the background takes for a failure may be a bot's restart, so it does not hold a reader up.
_AFTER_FAILURE = {"reader": timedelta(minutes=1), "background": timedelta(0)}
# The background waits four times as long after each failure: at most 4 ** 7 minutes, or 11 days.
_MOST_FAILURES_COUNTED = 7
_IS_TAKEN = jobs.c.taken_until > func.now()


class Match(NamedTuple):
    number: int
    id: str


class Standing(NamedTuple):
    match: Match
    is_reviewed: bool
    # None if no reader has asked yet.
    rounds: int | None
    # The state of a lease that has not run out.
    taken_for: str | None


async def standing_of(db: AsyncConnection, match_id: str) -> Standing | None:
    taken_for = case((_IS_TAKEN, jobs.c.state)).label("taken_for")
    query = select(*matches.c["number", "review_version"], jobs.c.rounds, taken_for)
    row = (await db.execute(query.outerjoin_from(matches, jobs).where(matches.c.id == match_id))).first()
    if row is None:
        return None
    is_reviewed = row.review_version >= JUDGE_VERSION
    return Standing(Match(row.number, match_id), is_reviewed, row.rounds, row.taken_for)


async def note_rounds(db: AsyncConnection, match: Match, rounds: int) -> None:
    """Saves a reader's later calls from replaying the match in order to count its rounds."""
    row = _if_unreviewed(match, literal("reader"), func.now(), literal(rounds))
    new = insert(jobs).from_select(["match_number", "state", "taken_until", "rounds"], row)
    await db.execute(new.on_conflict_do_update(index_elements=jobs.primary_key, set_={"rounds": rounds}))


async def take(db: AsyncConnection, match: Match, asker: Asker) -> bool:
    lease: dict[str, ColumnElement[Any]] = {
        "state": literal(asker),
        "taken_until": func.now() + _LEASES[asker],
    }
    is_free = or_(~_IS_TAKEN, jobs.c.state == "background") if asker == "reader" else ~_IS_TAKEN
    new = insert(jobs).from_select(["match_number", *lease], _if_unreviewed(match, *lease.values()))
    taking = new.on_conflict_do_update(index_elements=jobs.primary_key, set_=lease, where=is_free)
    return await db.scalar(taking.returning(true())) is not None


async def renew(db: AsyncConnection, match: Match, asker: Asker) -> bool:
    """Returns False if a reader has taken the match over, or it is finished or deleted."""
    return await _change(db, match, asker, taken_until=func.now() + _LEASES[asker])


async def give_back(db: AsyncConnection, match: Match, asker: Asker) -> None:
    await _change(db, match, asker, taken_until=func.now() + _AFTER_BUSY[asker])


async def fail(db: AsyncConnection, match: Match, asker: Asker) -> None:
    times = func.power(4, func.least(jobs.c.failures + 1, _MOST_FAILURES_COUNTED))
    await _change(
        db,
        match,
        asker,
        state="failed",
        taken_until=func.now() + _AFTER_FAILURE[asker],
        failures=jobs.c.failures + 1,
        put_off_until=func.now() + times.op("*")(timedelta(minutes=1)),
    )


async def finish(db: AsyncConnection, match: Match) -> bool:
    """Marks the match as reviewed. Returns False if it was already, or is deleted."""
    # The match's row first, as in deleting a match.
    marking = update(matches).where(_is_unreviewed(match)).values(review_version=JUDGE_VERSION)
    is_new = (await db.execute(marking)).rowcount > 0
    await db.execute(delete(jobs).where(jobs.c.match_number == match.number))
    return is_new


async def lock_match(db: AsyncConnection, match: Match) -> bool:
    """Keeps the match from being deleted until the transaction ends. Returns False if it has been."""
    found = select(true()).where(matches.c.number == match.number).with_for_update(read=True, key_share=True)
    return await db.scalar(found) is not None


async def next_for_background(db: AsyncConnection, *, only_rated: bool) -> Match | None:
    """Returns a match with no review before one with an older judge's; then rated first, then the newest."""
    is_held = exists().where(
        jobs.c.match_number == matches.c.number, or_(_IS_TAKEN, jobs.c.put_off_until > func.now())
    )
    query = select(*matches.c["number", "id"]).where(_is_waiting(only_rated), ~is_held)
    query = query.order_by(matches.c.review_version, matches.c.rated.desc(), matches.c.number.desc())
    row = (await db.execute(query.limit(1))).first()
    return Match(row.number, row.id) if row else None


async def count_waiting(db: AsyncConnection) -> int:
    """Counts the rated matches that await a review, up to MAX_COUNTED, apart from those that have failed."""
    has_failed = exists().where(jobs.c.match_number == matches.c.number, jobs.c.failures > 0)
    waiting = select(matches.c.number).where(_is_waiting(only_rated=True), ~has_failed).limit(MAX_COUNTED)
    return await db.scalar(select(func.count()).select_from(waiting.subquery())) or 0


def _is_waiting(only_rated: bool) -> ColumnElement[bool]:
    # A list, and not a range, lets the index be searched by `rated` too.
    is_waiting = matches.c.review_version.in_(range(JUDGE_VERSION))
    return is_waiting & matches.c.rated if only_rated else is_waiting


def _is_unreviewed(match: Match) -> ColumnElement[bool]:
    return (matches.c.number == match.number) & (matches.c.review_version < JUDGE_VERSION)


def _if_unreviewed(match: Match, *values: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    row = select(matches.c.number, *values).where(_is_unreviewed(match))
    return row.with_for_update(read=True, key_share=True)


async def _change(db: AsyncConnection, match: Match, asker: Asker, **values: object) -> bool:
    change = update(jobs).where(jobs.c.match_number == match.number, jobs.c.state == asker)
    return (await db.execute(change.values(**values))).rowcount > 0
