"""A tournament on a running site, from its organiser's side."""

from dataclasses import dataclass

from kozel.v1 import tournament_pb2 as pb
from tests.community.users import User
from tests.system.playing import play_on
from tests.waiting import eventually

SHORT = {"target": 25, "threshold": 0}


@dataclass
class TournamentDriver:
    organiser: User
    id: str

    async def get(self):
        return (await self.organiser.call(pb.GetTournamentRequest(tournament_id=self.id))).tournament

    async def do(self, by=None, request_id="", **deed):
        request = pb.OrganiseRequest(tournament_id=self.id, deed=deed, request_id=request_id)
        return (await (by or self.organiser).call(request)).tournament

    async def add(self, *people):
        return await self.do(add={"players": [{"name": person.name} for person in people]})

    async def enter(self, person, pair):
        return (await person.call(pb.EnterTournamentRequest(tournament_id=self.id, pair_id=pair.id))).entry

    async def log(self, reader):
        return (await reader.call(pb.ListTournamentLogRequest(tournament_id=self.id))).lines[::-1]

    async def until(self, condition):
        async def holds():
            tournament = await self.get()
            return condition(tournament) and tournament

        return await eventually(holds)

    async def round(self, number):
        """Waits for a round to begin, and returns it."""
        tournament = await self.until(
            lambda now: len(now.rounds) >= number and now.rounds[number - 1].state > pb.ROUND_STATE_PAIRED
        )
        return tournament.rounds[number - 1]


async def organise(organiser, **settings):
    request = pb.CreateTournamentRequest(settings={"name": "Кешкі турнир", "rules": SHORT} | settings)
    return TournamentDriver(organiser, (await organiser.call(request)).tournament.id)


async def answer_call(person):
    """Sits down where the inbox says. Returns None for somebody with a bye."""
    for call in (await person.inbox()).tournament_calls:
        return await person.take_seat(call.table_id, 0)
    return None


async def play_own_match(person):
    if table := await answer_call(person):
        async with person.join(table.id) as seat:
            await play_on(seat)
