"""An arrangement on a running site, with the time in the test's hands."""

from dataclasses import dataclass
from datetime import timedelta

from kozel.v1 import arrangement_pb2 as pb
from kozel.v1.tournament_pb2 import Tournament, TournamentSummary
from tests.community.users import long_after_any_outage, sql
from tests.meetings.booking_driver import HOUR, in_seconds, run_step


@dataclass
class ArrangementDriver:
    site: object
    id: str

    async def seen_by(self, person):
        return (await person.call(pb.GetArrangementRequest(arrangement_id=self.id))).arrangement

    async def propose(self, person, seconds_ahead=None):
        return await self._send(
            person, pb.ProposeTimeRequest, starts_at=seconds_ahead and in_seconds(seconds_ahead)
        )

    async def answer(self, person, accept=True):
        return await self._send(person, pb.AnswerProposalRequest, accept=accept)

    async def call_off(self, person):
        return await self._send(person, pb.CallOffArrangementRequest)

    async def step(self, seconds=None):
        """Moves its times back, by default until its next step is due, and waits until a lobby has looked."""
        [(stored, ahead)] = sql(
            self.site,
            "SELECT arrangement, due_at - now() FROM lobby.arrangements JOIN lobby.reminders ON occasion = id"
            " WHERE id = :id",
            id=self.id,
        )
        # A deadline goes by the gateways' last pulse, which is some seconds old.
        record = pb.Arrangement.FromString(stored)
        by = timedelta(seconds=seconds) if seconds else ahead + timedelta(seconds=30)
        for message in (record, record.proposal, *record.steps):
            for field, time in message.ListFields():
                if field.name in ("at", "starts_at", "waits_until"):
                    time.seconds -= int(by.total_seconds())
        sql(
            self.site,
            "UPDATE lobby.arrangements SET arrangement = :stored, advanced_at = advanced_at - :by"
            " WHERE id = :id",
            id=self.id,
            stored=record.SerializeToString(),
            by=by,
        )
        long_after_any_outage(self.site)
        await run_step(self.site, self.id)

    async def miss(self, reader):
        """Lets its table's wait run out, and returns the step that notes it."""
        while (seen := await self.seen_by(reader)).table_id:
            await self.step()
        return seen.steps[-1]

    async def _send(self, person, request, **fields):
        seen = len((await self.seen_by(person)).steps)
        return (await person.call(request(arrangement_id=self.id, steps_seen=seen, **fields))).arrangement


async def challenge(site, person, pair, opponents, seconds_ahead=HOUR, **terms):
    starts_at = seconds_ahead and in_seconds(seconds_ahead)
    request = pb.ChallengePairRequest(
        pair_id=pair.id, opponent_pair_id=opponents.id, starts_at=starts_at, **terms
    )
    return ArrangementDriver(site, (await person.call(request)).arrangement.id)


async def pass_deadline(site, tournament_id):
    """Puts a league's deadline a minute ago, and runs the nudge and the deadline's own step."""
    await run_step(site, f"league:{tournament_id}")
    past = in_seconds(-60)["seconds"]
    [(stored, summary)] = sql(
        site, "SELECT tournament, summary FROM lobby.tournaments WHERE id = :id", id=tournament_id
    )
    tournament = Tournament.FromString(stored)
    tournament.rounds[-1].deadline.seconds = past
    for game in tournament.rounds[-1].games:
        for (stored,) in sql(
            site, "SELECT arrangement FROM lobby.arrangements WHERE id = :id", id=game.arrangement_id
        ):
            record = pb.Arrangement.FromString(stored)
            record.league.deadline.seconds = past
            change = "UPDATE lobby.arrangements SET arrangement = :stored WHERE id = :id"
            sql(site, change, id=record.id, stored=record.SerializeToString())
    sql(
        site,
        "UPDATE lobby.tournaments SET tournament = :stored, summary = :summary, version = version + 1"
        " WHERE id = :id",
        id=tournament_id,
        stored=tournament.SerializeToString(),
        # Of two encodings joined, the later's fields win.
        summary=summary + TournamentSummary(deadline={"seconds": past}).SerializeToString(),
    )
    await run_step(site, f"league:{tournament_id}")
