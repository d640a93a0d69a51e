"""A club's evening on a running site, with the time in the test's hands."""

from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from kozel.v1 import club_evening_pb2 as pb
from tests.community.tournament_driver import TournamentDriver
from tests.community.users import User, sql, users
from tests.meetings.booking_driver import run_step
from tests.roster.roster_driver import found


def later_week():
    """Returns a week that is ahead, whatever the evening's day and zone."""
    today = datetime.now(UTC).date()
    return (today + timedelta(days=21 - today.weekday())).isoformat()


def starting_in(hours, **settings):
    """Returns the settings of an evening that is so far ahead."""
    start = datetime.now(UTC) + timedelta(hours=hours)
    when = {"weekday": start.isoweekday(), "local_time": f"{start:%H:%M}", "time_zone": "UTC"}
    return {"name": "Кеш", "in_person": True} | when | settings


@dataclass
class EveningDriver:
    site: object
    club_id: str
    owner: User

    async def get(self, reader=None):
        return (await (reader or self.owner).call(pb.GetClubEveningRequest(club_id=self.club_id))).evening

    async def set(self, settings, by=None, **options):
        request = pb.SetClubEveningRequest(club_id=self.club_id, settings=settings, **options)
        return (await (by or self.owner).call(request)).evening

    async def change(self, week, by=None, **to):
        request = pb.ChangeEveningWeekRequest(club_id=self.club_id, week=week.week, **to)
        return (await (by or self.owner).call(request)).evening

    async def attend(self, week, *people, coming=True):
        for person in people:
            answer = await person.call(
                pb.AttendClubEveningRequest(club_id=self.club_id, week=week.week, coming=coming)
            )
        return answer.evening

    async def make(self, week, by=None, **options):
        request = pb.MakeEveningTournamentRequest(club_id=self.club_id, week=week.week, **options)
        return TournamentDriver(self.owner, (await (by or self.owner).call(request)).tournament_id)

    async def remind(self, hours_since=0):
        """Runs the reminders, as if they had last been run so long ago."""
        sql(
            self.site,
            "UPDATE lobby.club_evenings SET reminded_until = reminded_until - :hours * interval '1 hour'"
            " WHERE club_id = :id",
            hours=hours_since,
            id=self.club_id,
        )
        await run_step(self.site, f"club-evening/{self.club_id}")


@asynccontextmanager
async def club_of(site, count):
    """Yields a new club's evening, which is not set yet, and its members, of whom the first is the owner."""
    async with users(site, count) as people:
        club = await found(*people, name="Орбита")
        yield EveningDriver(site, club.id, people[0]), people
