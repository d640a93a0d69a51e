"""Brings profiles up to date with the matches that an older release archived, before or beside this one.

It counted each by the score sheet alone, and kept no counts of rated and public matches apart.
"""

from sqlalchemy import select, update

from kozel.v1.archive_pb2 import MatchSummary
from kozel_rating.archive.match_kinds import is_listed
from kozel_rating.archive.schema import matches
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
