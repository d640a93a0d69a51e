"""A club and its roster on a running site, from its owner's side."""

from dataclasses import dataclass

from kozel.v1 import club_pb2, tournament_pb2
from kozel.v1 import roster_pb2 as pb
from tests.community.tournament_driver import TournamentDriver, organise
from tests.community.users import User, sql


@dataclass
class RosterDriver:
    owner: User
    id: str

    async def roster(self, reader=None):
        return await (reader or self.owner).call(pb.GetRosterRequest(club_id=self.id))

    async def people(self):
        return {person.player.name: person for person in (await self.roster()).people}

    async def add(self, *names):
        added = await self.owner.call(pb.AddPeopleRequest(club_id=self.id, names=names))
        return [person.person_id for person in added.people]

    async def join(self, *people):
        for person in people:
            await person.call(club_pb2.JoinClubRequest(club_id=self.id))

    async def answer(self, person_id, claimant, **options):
        await self.owner.call(pb.AnswerClaimRequest(person_id=person_id, player_id=claimant.id, **options))

    async def merge(self, kept, other, **options):
        await self.owner.call(pb.MergePeopleRequest(keep_person_id=kept, other_person_id=other, **options))

    async def evening(self, *pairs, **settings):
        settings = {"club_id": self.id, "in_person": True, "break_seconds": 600} | settings
        evening = await organise(self.owner, **settings)
        for pair in pairs:
            await evening.do(add=typed(*pair))
        return evening

    def adopt(self, site, evening):
        """Makes a tournament with typed names the club's, as a release without rosters stored them."""
        where = "WHERE id = :id"
        [[stored, summary]] = sql(
            site, f"SELECT tournament, summary FROM lobby.tournaments {where}", id=evening.id
        )
        # A second copy of a message's field is merged into the first.
        settings = {"club_id": self.id}
        sql(
            site,
            f"UPDATE lobby.tournaments SET club_id = :club, tournament = :stored, summary = :summary,"
            f" version = version + 1 {where}",
            id=evening.id,
            club=self.id,
            stored=stored + tournament_pb2.Tournament(settings=settings).SerializeToString(),
            summary=summary + tournament_pb2.TournamentSummary(settings=settings).SerializeToString(),
        )


async def found(owner, *members, name="Двор"):
    club = RosterDriver(owner, (await owner.call(club_pb2.FoundClubRequest(settings={"name": name}))).club.id)
    await club.join(*members)
    return club


def typed(one, other, name=""):
    return {"name": name, "players": [{"name": one}, {"name": other}]}


def by_id(*person_ids):
    return [{"person_id": one} for one in person_ids]


async def mark(evening: TournamentDriver, by=None, **changes):
    await (by or evening.organiser).call(pb.MarkAttendanceRequest(tournament_id=evening.id, **changes))


async def attendees(evening: TournamentDriver):
    answer = await evening.organiser.call(pb.GetAttendanceRequest(tournament_id=evening.id))
    return {one.person.name: one for one in answer.attendees}


async def names_in(evening: TournamentDriver):
    entries = (await evening.get()).entries
    return [
        [one.name for one in entry.pair.players]
        for entry in entries
        if entry.state == tournament_pb2.ENTRY_STATE_IN
    ]


async def play_round(evening: TournamentDriver):
    """Begins the next round, in which each game's first side wins."""
    tournament = await evening.get()
    while not tournament.rounds or tournament.rounds[-1].state == tournament_pb2.ROUND_STATE_PAIRED:
        tournament = await evening.do(start=True)
    for game in tournament.rounds[-1].games:
        if not game.decision:
            result = {"round": len(tournament.rounds), "entries": game.entries, "winner": game.entries[0]}
            await evening.do(result=result | {"score": [0, 30]})
