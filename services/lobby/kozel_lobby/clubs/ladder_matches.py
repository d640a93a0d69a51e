"""Takes voided matches off a club's ladder, and puts them back.

A tournament's games are left alone: there the ladder follows the results that the organiser has.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import Select, func, select, union
from sqlalchemy.dialects.postgresql import insert

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.lobby_pb2 import TABLE_STATE_FINISHED
from kozel_lobby.clubs import ladder_store
from kozel_lobby.clubs.schema import clubs, ladder_matches
from kozel_lobby.storage.queries import among
from kozel_lobby.storage.stores import Change
from kozel_lobby.tables.personal_data import FINISHED_TABLE_LIFE
from kozel_lobby.tables.schema import tables

_AT_CLUBS = (
    select(tables.c.id, tables.c.club_id)
    .join_from(tables, clubs, clubs.c.id == tables.c.club_id)
    .where(tables.c.rated, tables.c.tournament_id.is_(None))
)


async def count_again(change: Change, summaries: Sequence[MatchSummary], times: int) -> None:
    """Adds the matches to their clubs' ladders, or with `times` of -1 takes them away."""
    by_id = {summary.match_id: summary for summary in summaries}
    found = union(
        _AT_CLUBS.where(among(tables.c.id, by_id)),
        select(ladder_matches).where(among(ladder_matches.c.match_id, by_id)),
    )
    by_club = defaultdict(list)
    for match_id, club_id in await change.db.execute(found):
        by_club[club_id].append(by_id[match_id])
    for club_id in sorted(by_club):
        await ladder_store.note_results(change.db, club_id, by_club[club_id], times)
        change.notice.changed_pages.append(club_id)
    # An undo must find them even if a release without `keep_clubs_of_old_tables` deletes their tables.
    await _keep(change, _AT_CLUBS.where(among(tables.c.id, by_id)))


async def keep_clubs_of_old_tables(change: Change) -> None:
    """Notes the club of each rated table that is about to be deleted, since the archive does not know it."""
    is_old = tables.c.created_at < func.now() - (FINISHED_TABLE_LIFE - timedelta(days=1))
    old = _AT_CLUBS.where(tables.c.state == TABLE_STATE_FINISHED, is_old)
    # A club that is closing just now is passed over.
    await _keep(change, old.with_for_update(read=True, key_share=True, of=clubs, skip_locked=True))


async def _keep(change: Change, found: Select[str, str]) -> None:
    rows = insert(ladder_matches).from_select(list(ladder_matches.c), found.order_by(tables.c.id))
    await change.db.execute(rows.on_conflict_do_nothing())
