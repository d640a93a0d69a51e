from sqlalchemy import ColumnElement, delete, select, true
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.moderation_pb2 import Measure, Report
from kozel_api.refusal import not_found
from kozel_api.times import timestamp
from kozel_lobby.accounts import store as accounts
from kozel_lobby.ids import checked_id
from kozel_lobby.moderation.schema import measures, reports
from kozel_lobby.people import pairs


async def add_report(db: AsyncConnection, report: Report) -> None:
    """It keeps the talk as it was, so that leaving the table takes no evidence away."""
    for player in (report.reporter, report.player, *(remark.speaker for remark in report.remarks)):
        player.name = ""
    values = {
        "reporter_id": report.reporter.id,
        "player_id": report.player.id,
        "report": report.SerializeToString(),
    }
    await db.execute(
        insert(reports)
        .values(id=report.id, **values)
        .on_conflict_do_update(index_elements=["id"], set_=values)
    )


async def oldest_reports(db: AsyncConnection, most: int) -> list[Report]:
    return await _reports(db, true(), most)


async def reports_by(db: AsyncConnection, player_id: str, most: int) -> list[Report]:
    """Without the talk, which is other people's."""
    made = await _reports(db, reports.c.reporter_id == player_id, most)
    for report in made:
        del report.remarks[:]
    return made


async def close_report(db: AsyncConnection, report_id: str) -> str:
    """Returns whom it was about."""
    row = delete(reports).where(reports.c.id == checked_id(report_id, "open report"))
    player_id: str | None = await db.scalar(row.returning(reports.c.player_id))
    if player_id is None:
        raise not_found("open report")
    return player_id


async def log(db: AsyncConnection, measure: Measure) -> None:
    await db.execute(
        insert(measures).values(
            kind=measure.kind,
            moderator_id=measure.moderator.id or None,
            subject_id=measure.player.id or measure.pair.id,
            hours=measure.hours,
            old_name=measure.old_name,
            new_name=measure.new_name,
            note=measure.note,
        )
    )


async def measures_before(db: AsyncConnection, number: int | None, most: int) -> dict[int, Measure]:
    return await _measures(db, true() if number is None else measures.c.number < number, most)


async def measures_against(db: AsyncConnection, player_id: str, most: int) -> list[Measure]:
    """Without who took them."""
    taken = list((await _measures(db, measures.c.subject_id == player_id, most)).values())
    for measure in taken:
        measure.ClearField("moderator")
    return taken


async def _reports(db: AsyncConnection, which: ColumnElement[bool], most: int) -> list[Report]:
    found = []
    for stored, at in await db.execute(
        select(*reports.c["report", "created_at"]).where(which).order_by(reports.c.created_at).limit(most)
    ):
        found.append(Report.FromString(stored))
        found[-1].at.FromDatetime(at)
    nameless = [
        player
        for one in found
        for player in (one.reporter, one.player, *(remark.speaker for remark in one.remarks))
    ]
    players = await accounts.find_players(db, {player.id for player in nameless})
    for player in nameless:
        player.CopyFrom(players[player.id])
    for remark in (remark for one in found for remark in one.remarks if not remark.speaker.name):
        remark.ClearField("said")
    return found


async def _measures(db: AsyncConnection, which: ColumnElement[bool], most: int) -> dict[int, Measure]:
    rows = (
        await db.execute(select(measures).where(which).order_by(measures.c.number.desc()).limit(most))
    ).all()
    ids = {one for row in rows for one in (row.moderator_id, row.subject_id) if one}
    players, found_pairs = await accounts.find_players(db, ids), await pairs.find_pairs(db, ids)
    return {
        row.number: Measure(
            kind=row.kind,
            moderator=players.get(row.moderator_id),
            player=players.get(row.subject_id),
            pair=found_pairs.get(row.subject_id),
            hours=row.hours,
            old_name=row.old_name,
            new_name=row.new_name,
            note=row.note,
            at=timestamp(row.created_at),
        )
        for row in rows
    }
