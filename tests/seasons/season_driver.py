"""A season on a running site, from an officer's side."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from kozel.v1 import season_pb2 as pb
from tests.community.tournament_driver import organise
from tests.community.users import User


def days_ago(count):
    return (datetime.now(ZoneInfo("Asia/Almaty")) - timedelta(days=count)).date().isoformat()


SEASON = {"name": "Күзгі маусым", "first_day": days_ago(70), "last_day": days_ago(-20)}


@dataclass
class SeasonDriver:
    officer: User
    id: str

    async def page(self, reader=None):
        return await (reader or self.officer).call(pb.GetSeasonRequest(season_id=self.id))

    async def edit(self, **change):
        await self.officer.call(pb.EditSeasonRequest(season_id=self.id, **change))


async def start_season(officer, club_id, request_id="", **settings):
    request = pb.CreateSeasonRequest(club_id=club_id, settings=SEASON | settings, request_id=request_id)
    return SeasonDriver(officer, (await officer.call(request)).season_id)


def name_of(pair):
    return pair.name or "+".join(sorted(player.name for player in pair.players))


def totals(rows):
    return {name_of(row.who): (row.place, row.points) for row in rows}


async def titles(reader, **who):
    found = (await reader.call(pb.ListTitlesRequest(**who))).titles
    return [name_of(title.pair) or "alone" for title in found]


async def round_robin(officer, club_id, pairs, day=None, **settings):
    """Plays an evening in person, at which each pair beats all that come after it in the list."""
    evening = await organise(
        officer, club_id=club_id, in_person=True, format="FORMAT_ROUND_ROBIN", **settings
    )
    for pair in pairs:
        await evening.do(
            add={"name": pair} if isinstance(pair, str) else {"players": [{"name": one} for one in pair]}
        )
    if day:
        await evening.do(held_on=day)
    now = await evening.do(start=True)
    while games := [game for game in now.rounds[-1].games if not game.decision and all(game.entries)]:
        now = await evening.do(
            result={"round": len(now.rounds), "entries": sorted(games[0].entries), "score": [10, 30]}
        )
    return evening
