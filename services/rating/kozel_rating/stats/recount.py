"""Brings profiles up to date with the matches that an older release archived, before or beside this one.

It counted each by the score sheet alone, and kept no counts of rated and public matches apart.
This also takes voided matches out of the counts, and puts them back.
"""

from collections.abc import Mapping

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.archive_pb2 import MatchSummary
from kozel_rating.archive.match_kinds import is_listed
from kozel_rating.archive.schema import matches
from kozel_rating.archive.sides import subjects_of
from kozel_rating.stats import profiles
from kozel_rating.stats.counts import Sums
from kozel_rating.stats.schema import all_counts, listed_counts
from kozel_runtime.stores.postgres import Database

BATCH = 200


async def recount(database: Database, batch: int = BATCH) -> None:
    waiting = select(matches.c.number).where(~matches.c.recounted).order_by(matches.c.number).limit(batch)
    # Replicas share the work, and none takes a match that another has.
    taken = waiting.with_for_update(skip_locked=True, key_share=True).cte("taken")
    taking = update(matches).where(matches.c.number.in_(select(taken))).values(recounted=True)
    done = batch
    while done >= batch:
        async with database.transaction() as db:
            summaries = list(
                map(MatchSummary.FromString, await db.scalars(taking.returning(matches.c.summary)))
            )
            corrections, listed = Sums(), Sums()
            for summary in filter(is_listed, summaries):
                corrections.correct(summary)
                listed.count(summary)
            await profiles.store_sums(db, all_counts, corrections)
            await profiles.store_sums(db, listed_counts, listed)
        done = len(summaries)


async def count_again(db: AsyncConnection, summaries: Mapping[int, MatchSummary], times: int) -> None:
    """Adds archived rated matches to the counts, or with `times` of -1 takes them away."""
    waiting = update(matches).where(matches.c.number.in_(summaries), ~matches.c.recounted)
    every, listed = Sums(), Sums()
    for number in await db.scalars(waiting.values(recounted=True).returning(matches.c.number)):
        every.correct(summaries[number])
        listed.count(summaries[number])
    for summary in summaries.values():
        every.count(summary, times)
        listed.count(summary, times)
    await profiles.store_sums(db, all_counts, every)
    await profiles.store_sums(db, listed_counts, listed)
    subjects = {subject for summary in summaries.values() for subject in subjects_of(summary)}
    for tallies, meetings in (all_counts, listed_counts):
        # Two who have met in no other match are no longer rivals.
        await db.execute(delete(meetings).filter_by(matches=0).where(meetings.c.subject_id.in_(subjects)))
        none = delete(tallies).filter_by(wins=0, goats=0, fish=0)
        await db.execute(none.where(tallies.c.subject_id.in_(subjects)))
