from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, any_, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.moderation_pb2 import (
    MEASURE_KIND_DISMISS,
    MEASURE_KIND_MARK_SEEN,
    MEASURE_KIND_UNMARK_SEEN,
    REPORT_REASON_CHEATING,
    Measure,
    Report,
)
from kozel.v1.player_pb2 import Player
from kozel.v1.voiding_pb2 import Voiding
from kozel_api.refusal import RefusedError, not_found
from kozel_api.times import timestamp
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.schema import players
from kozel_lobby.moderation.reported_play import play_at
from kozel_lobby.moderation.schema import measures, reports, voidings
from kozel_lobby.people import pairs
from kozel_lobby.storage.ids import checked_id
from kozel_lobby.tables import store as tables

REPORT_LIFE = timedelta(days=90)
# Kept from its subject: a dismissal's note could tell who reported them, and a mark tells of a flag.
_IS_SECRET = measures.c.kind.in_([MEASURE_KIND_DISMISS, MEASURE_KIND_MARK_SEEN, MEASURE_KIND_UNMARK_SEEN])


async def add_report(db: AsyncConnection, report: Report) -> bool:
    """Stores the report with its copy of the chat, or returns False for a repeat."""
    for player in _players_in(report):
        player.name, player.face = "", 0
    row = insert(reports).values(
        id=report.id,
        reporter_id=report.reporter.id,
        player_id=report.player.id,
        report=report.SerializeToString(),
    )
    return await db.scalar(row.on_conflict_do_nothing().returning(reports.c.id)) is not None


async def oldest_reports(db: AsyncConnection, reader_id: str, most: int) -> list[Report]:
    """Leaves out those that accuse the reader, who must learn neither of them nor who made them."""
    found = await _reports(db, reports.c.player_id != reader_id, most)
    return [report for report in found if not accuses_partner(report, reader_id)]


def accuses_partner(report: Report, player_id: str) -> bool:
    return report.reason == REPORT_REASON_CHEATING and report.play.partner.id == player_id


async def reports_by(db: AsyncConnection, player_id: str) -> list[Report]:
    """Returns the player's reports, without others' remarks or what only moderators may know."""
    made = await _reports(db, reports.c.reporter_id == player_id, None)
    for report in made:
        for field in ("remarks", "status", "deleted_player"):
            report.ClearField(field)
    return made


async def subject_of_report(db: AsyncConnection, report_id: str) -> str:
    query = select(reports.c.player_id).where(reports.c.id == checked_id(report_id, "open report"))
    player_id: str | None = await db.scalar(query)
    if player_id is None:
        raise _closed()
    return player_id


async def close_report(db: AsyncConnection, report_id: str) -> Report:
    stored = await db.scalar(delete(reports).where(reports.c.id == report_id).returning(reports.c.report))
    if stored is None:
        raise _closed()
    return Report.FromString(stored)


async def keep_name_in_reports(db: AsyncConnection, player: Player) -> None:
    """Copies the player's name into the open reports of them, before the account is deleted."""
    about = select(*reports.c["id", "report"]).where(reports.c.player_id == player.id)
    for report_id, stored in await db.execute(about):
        report = Report.FromString(stored)
        report.deleted_player.CopyFrom(Player(id=player.id, name=player.name, guest=player.guest))
        await db.execute(
            update(reports).where(reports.c.id == report_id).values(report=report.SerializeToString())
        )


async def case_ends_at(db: AsyncConnection, player_id: str) -> datetime:
    """Returns when the player's last mute, ban or open report runs out, or now if there is none."""
    last_report = select(func.max(reports.c.created_at)).where(reports.c.player_id == player_id)
    end = func.greatest(
        func.now(), players.c.muted_until, players.c.banned_until, last_report.scalar_subquery() + REPORT_LIFE
    )
    ends_at: datetime = (await db.execute(select(end).where(players.c.id == player_id))).scalar_one()
    return ends_at


async def log(db: AsyncConnection, measure: Measure) -> int:
    """Adds the measure to the log, and returns its number."""
    row = insert(measures).values(
        kind=measure.kind,
        moderator_id=measure.moderator.id or None,
        subject_id=measure.pair.id or f"{measure.player.id} {measure.partner.id}".strip(),
        hours=measure.hours,
        old_name=measure.old_name,
        new_name=measure.new_name,
        note=measure.note,
        reason=measure.reason,
        longer_stayed=measure.longer_stayed,
        voiding_id=measure.voiding.id or None,
    )
    number: int = (await db.execute(row.returning(measures.c.number))).scalar_one()
    return number


async def measures_before(
    db: AsyncConnection, reader_id: str, number: int | None, most: int
) -> dict[int, Measure]:
    """Leaves out the dismissed reports of the reader, and the marks on their case."""
    shown = ~(_IS_SECRET & measures.c.subject_id.contains(reader_id, autoescape=True))
    return await _measures(db, shown if number is None else shown & (measures.c.number < number), most)


async def measures_against(db: AsyncConnection, player_id: str) -> list[Measure]:
    """Returns the measures against a player, without moderators, notes or dismissed reports.

    Those could tell who reported them. A voiding does not say whom else it was against.
    """
    theirs = (measures.c.subject_id == player_id) & ~_IS_SECRET
    is_named = (voidings.c.partner_id == player_id) | (any_(voidings.c.opponent_ids) == player_id)
    theirs |= measures.c.voiding_id.in_(select(voidings.c.id).where(is_named))
    taken = list((await _measures(db, theirs, None)).values())
    for measure in taken:
        measure.ClearField("moderator")
        measure.ClearField("note")
        if measure.HasField("voiding"):
            measure.ClearField("voiding")
            measure.ClearField("player")
    return taken


def _closed() -> RefusedError:
    return not_found("open report", reason="report_closed")


async def _reports(db: AsyncConnection, which: ColumnElement[bool], most: int | None) -> list[Report]:
    found = []
    for stored, at in await db.execute(
        select(*reports.c["report", "created_at"]).where(which).order_by(reports.c.created_at).limit(most)
    ):
        found.append(Report.FromString(stored))
        found[-1].at.FromDatetime(at)
    await _add_plays(db, found)
    nameless = [player for one in found for player in _players_in(one)]
    people = await accounts.find_people(db, {player.id for player in nameless})
    for player in nameless:
        player.CopyFrom(people[player.id].player)
    for report in found:
        report.status.CopyFrom(people[report.player.id].status)
        for remark in report.remarks:
            if remark.speaker.id == report.deleted_player.id:
                remark.speaker.CopyFrom(report.deleted_player)
            elif not remark.speaker.name:
                remark.ClearField("said")
    return found


def _players_in(report: Report) -> list[Player]:
    partner = [report.play.partner] if report.play.partner.id else []
    return [report.reporter, report.player, *partner, *(remark.speaker for remark in report.remarks)]


async def _add_plays(db: AsyncConnection, found: list[Report]) -> None:
    """Completes the reports of cheating that an earlier release stored, while their tables are kept."""
    lacking = [
        one
        for one in found
        if one.reason == REPORT_REASON_CHEATING and one.table_id and not one.HasField("play")
    ]
    if not lacking:
        return
    kept = {table.id: table for table in await tables.find_tables(db, {one.table_id for one in lacking})}
    for report in lacking:
        if report.table_id in kept and (play := play_at(kept[report.table_id], report)):
            report.play.CopyFrom(play)


async def _measures(db: AsyncConnection, which: ColumnElement[bool], most: int | None) -> dict[int, Measure]:
    rows = (
        await db.execute(select(measures).where(which).order_by(measures.c.number.desc()).limit(most))
    ).all()
    ids = {one for row in rows for one in (row.moderator_id, *row.subject_id.split()) if one}
    named, found_pairs = await accounts.find_players(db, ids), await pairs.find_pairs(db, ids)
    return {
        row.number: Measure(
            kind=row.kind,
            moderator=named.get(row.moderator_id),
            player=named.get(row.subject_id.partition(" ")[0]),
            partner=named.get(row.subject_id.partition(" ")[2]),
            pair=found_pairs.get(row.subject_id),
            hours=row.hours,
            old_name=row.old_name,
            new_name=row.new_name,
            note=row.note,
            reason=row.reason,
            longer_stayed=row.longer_stayed,
            voiding=Voiding(id=row.voiding_id) if row.voiding_id else None,
            at=timestamp(row.created_at),
        )
        for row in rows
    }
