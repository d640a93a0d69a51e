"""A club's evening, as its page, a calendar and the first page show it."""

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import club_evening_pb2 as pb
from kozel.v1.club_pb2 import ROLE_OFFICER
from kozel.v1.plan_pb2 import NextClubEvening
from kozel_api.times import timestamp
from kozel_lobby.club_evenings import store, week_tournaments
from kozel_lobby.club_evenings.store import Evening
from kozel_lobby.tournaments.store import summary_of

MAX_NAMED = 200


def times_of(evening: Evening) -> pb.ClubEvening:
    """Returns the evening's settings and weeks, without any person's name."""
    schedule, now = evening.schedule, evening.now
    return pb.ClubEvening(
        club_id=evening.club_id,
        club_name=evening.club_name,
        settings=schedule.settings,
        sequence=evening.sequence,
        today=now.astimezone(schedule.zone).date().isoformat(),
        weeks=[
            pb.EveningWeek(
                week=one.week.isoformat(),
                starts_at=timestamp(one.starts_at),
                local_start=schedule.local(one.starts_at),
                skipped=one.skipped,
                moved=one.moved,
                is_on=not one.skipped and one.starts_at <= now,
                tournament_id=one.tournament.id if one.tournament else "",
            )
            for one in schedule.ahead(now)
        ],
    )


async def page_of(db: AsyncConnection, evening: Evening, reader_id: str, role: int) -> pb.ClubEvening:
    page, ahead = times_of(evening), [one.week for one in evening.schedule.ahead(evening.now)]
    coming = await store.coming(db, evening, ahead)
    for week, shown in zip(ahead, page.weeks, strict=True):
        shown.coming_count = len(coming[week])
        shown.coming.extend(coming[week][:MAX_NAMED])
        shown.you_are_coming = any(player.id == reader_id for player in coming[week])
    if last := await week_tournaments.last_of(db, evening):
        page.last.CopyFrom(summary_of(last))
        page.last.held_at.CopyFrom(last.held_at)
    page.you_may_change = role >= ROLE_OFFICER
    page.you_may_make_tournament = week_tournaments.may_make(role, last, reader_id)
    return page


async def next_for(db: AsyncConnection, player_id: str) -> list[NextClubEvening]:
    """Returns the next evening of each of the player's clubs. It may be a skipped one."""
    evenings = [
        (evening, evening.schedule.ahead(evening.now)[0]) for evening in await store.of_player(db, player_id)
    ]
    counts = await store.counts(db, [evening.occasion(one.week) for evening, one in evenings], player_id)
    return [
        NextClubEvening(
            club_id=evening.club_id,
            club_name=evening.club_name,
            name=evening.schedule.settings.name,
            starts_at=timestamp(one.starts_at),
            skipped=one.skipped,
            moved=one.moved,
            coming=counts[evening.occasion(one.week)].coming,
            you_are_coming=counts[evening.occasion(one.week)].has_reader,
            tournament_id=one.tournament.id if one.tournament else "",
        )
        for evening, one in sorted(evenings, key=lambda both: both[1].starts_at)
    ]
