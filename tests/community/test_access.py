"""Every public method, route and frame, tried by those who should not be let in."""

import asyncio
import inspect
import json
import re
from contextlib import AsyncExitStack
from dataclasses import dataclass, fields

import httpx
import pytest

from kozel.v1 import club_pb2, lobby_pb2, roster_pb2, talk_pb2
from kozel.v1.moderation_pb2 import ModerateRequest
from kozel.v1.socket_pb2 import ClientFrame
from kozel.v1.tournament_pb2 import GetTournamentRequest
from kozel_api.public import PUBLIC_SERVICES
from kozel_client import RefusedError
from kozel_gateway.http import routes
from tests.arrangements.driver import challenge
from tests.club_evenings.evening_driver import EveningDriver, starting_in
from tests.community.access_table import (
    OK,
    OWN_CASE,
    Answers,
    account_rows,
    frame_rows,
    muted_requests,
    other_rows,
    route_rows,
)
from tests.community.tournament_driver import TournamentDriver, organise
from tests.community.users import User, make_moderator, pair_up, resign, sit_down, sql, users
from tests.fair_play.archived import archive_partners
from tests.json_frames import json_socket
from tests.meetings.booking_driver import book
from tests.seasons.season_driver import start_season
from tests.waiting import eventually

PRIVATE_WORDS = "For ourselves alone"


@dataclass
class Belongings:
    """The ids of one owner's pair, link-only club, its table and tournaments, and a private match."""

    owner_id: str
    partner_id: str
    pair_id: str
    club_id: str
    news_id: str
    gathering_id: str
    playing_id: str
    ticket: str
    finished_id: str
    online_id: str
    in_person_id: str
    invitation_id: str
    club_code: str
    booking_id: str
    opponents_id: str
    arrangement_id: str
    season_id: str
    evening_at: int
    calendar_key: str
    person_id: str
    namesake_id: str
    suspect_ids: list[str]
    feeder_id: str

    def secrets(self):
        links = (self.club_id, self.gathering_id, self.playing_id, self.finished_id, self.online_id)
        return (
            *links,
            self.calendar_key,
            self.in_person_id,
            self.invitation_id,
            self.booking_id,
            self.arrangement_id,
            self.season_id,
            self.club_code,
            PRIVATE_WORDS,
            'ticket: "',
            '"ticket"',
        )


async def found_club(owner):
    settings = {"name": "Двор", "admission": "ADMISSION_BY_LINK"}
    return (await owner.call(club_pb2.FoundClubRequest(settings=settings))).club.id


async def build_belongings(site, owner, partner, others):
    pair, club_id = await pair_up(owner, partner), await found_club(owner)
    await owner.call(club_pb2.AnnounceRequest(club_id=club_id, text=PRIVATE_WORDS))
    page = await owner.call(club_pb2.GetClubRequest(club_id=club_id))
    await partner.call(club_pb2.JoinClubRequest(club_id=club_id, code=page.code))
    finished = await sit_down([owner, others[0], partner, others[1]])
    await resign(finished.id, [owner, partner])
    gathering = (await owner.call(lobby_pb2.OpenTableRequest(club_id=club_id))).table
    await owner.call(talk_pb2.SayRequest(table_id=gathering.id, text=PRIVATE_WORDS))
    online = await organise(owner, club_id=club_id, check_in_minutes=10)
    await online.enter(owner, pair)
    added = await owner.call(roster_pb2.AddPeopleRequest(club_id=club_id, names=[PRIVATE_WORDS, "Namesake"]))
    opponents = await pair_up(*others)
    evening = await EveningDriver(None, club_id, owner).set(starting_in(50))
    async with users(site, 4) as strangers:
        await archive_partners(site.postgres_url, [each.id for each in strangers])
    playing = await sit_down(others, rules={"players": 2})
    return Belongings(
        suspect_ids=[strangers[0].id, strangers[2].id],
        feeder_id=strangers[1].id,
        calendar_key=evening.calendar_key,
        person_id=added.people[0].person_id,
        namesake_id=added.people[1].person_id,
        owner_id=owner.id,
        partner_id=partner.id,
        pair_id=pair.id,
        club_id=club_id,
        news_id=page.announcements[0].id,
        gathering_id=gathering.id,
        playing_id=playing.id,
        ticket=playing.ticket,
        finished_id=finished.id,
        online_id=online.id,
        in_person_id=(await organise(owner, in_person=True, club_id=club_id)).id,
        invitation_id=(await others[0].invite("FRIEND", name=owner.name)).id,
        club_code=page.code,
        opponents_id=opponents.id,
        arrangement_id=(await challenge(None, owner, pair, opponents, request_id="the owner's")).id,
        booking_id=(await book(None, owner, club_id=club_id)).id,
        season_id=(await start_season(owner, club_id)).id,
        evening_at=(await owner.call(lobby_pb2.GetSiteRequest())).evening.starts_at.seconds,
    )


async def as_the_owner_sees_it(owner, belongings):
    tournaments = (
        GetTournamentRequest(tournament_id=id_) for id_ in (belongings.online_id, belongings.in_person_id)
    )
    pages = [
        await owner.call(club_pb2.GetClubRequest(club_id=belongings.club_id)),
        await owner.call(talk_pb2.ListRemarksRequest(table_id=belongings.gathering_id)),
        await owner.call(roster_pb2.GetRosterRequest(club_id=belongings.club_id)),
        await owner.people(),
        await owner.inbox(),
        *[(await owner.call(request)).tournament for request in tournaments],
    ]
    return sorted(line for page in pages for line in str(page).splitlines() if "online" not in line)


class Outsiders:
    def __init__(self, site, closing, moderator):
        self._site, self._closing, self._moderator = site, closing, moderator

    async def new(self, kind, *, paired=False):
        if kind == "nobody":
            return await self._closing.enter_async_context(User(self._site.url))
        is_guest = kind == "guest"
        me, *partner = await self._closing.enter_async_context(users(self._site, 1 + paired, guests=is_guest))
        if partner and not is_guest:
            me.pair_id = (await pair_up(me, *partner)).id
        if kind == "rival" and paired:
            await found_club(me)
        if kind == "banned":
            await self._moderator.call(ModerateRequest(kind="MEASURE_KIND_BAN", player_id=me.id, hours=1))

            async def every_gateway_has_heard():
                return not any(await asyncio.gather(*(me.me() for _ in range(4))))

            await eventually(every_gateway_has_heard)
        return me


async def removed_officer(outsiders, owner, belongings):
    """Returns somebody who was an officer of the club, and a deputy in its tournaments."""
    me, club = await outsiders.new("player", paired=True), {"club_id": belongings.club_id}
    await me.call(club_pb2.JoinClubRequest(**club, code=belongings.club_code))
    await owner.call(club_pb2.SetRoleRequest(**club, player_id=me.id, role="ROLE_OFFICER"))
    for tournament_id in (belongings.online_id, belongings.in_person_id):
        await TournamentDriver(owner, tournament_id).do(appoint={"id": me.id})
    await owner.call(club_pb2.SetRoleRequest(**club, player_id=me.id, role="ROLE_REMOVED"))
    return me


def leaks(answer, request, secrets):
    return [secret for secret in secrets if secret in answer and secret not in str(request)]


async def wrong_routes(site, belongings):
    async with httpx.AsyncClient(base_url=site.url, timeout=60) as web:
        for paths in route_rows(belongings).values():
            for path, status in paths.items():
                answer = await web.get(path)
                if (leaked := leaks(answer.text, path, belongings.secrets())) or answer.status_code != status:
                    yield f"{path} got {answer.status_code}, and leaks {leaked}"


async def wrong_frames(site, stranger, belongings):
    for frame, expected in frame_rows(belongings):
        async with json_socket(site.url, stranger.token) as socket:
            await socket.send(json.dumps(frame))
            answer = await socket.recv()
            while "heartbeat" in answer and "ping" not in frame:
                answer = await socket.recv()
        if expected not in answer or leaks(answer, frame, belongings.secrets()):
            yield f"{frame} got {answer}"


async def answer_to(person, request, secrets=()):
    try:
        response = str(await person.call(request))
    except RefusedError as refusal:
        return refusal.name
    # Whoever has a tournament's link is told which club to ask for a place.
    if isinstance(request, GetTournamentRequest):
        response = re.sub(r'club_id: "\w+"', "", response)
    leaked = leaks(response, request, secrets)
    return f"leaks {leaked}" if leaked else OK


def test_every_public_method_route_and_frame_has_a_row():
    nobody, nothing = User("http://127.0.0.1"), Belongings(*[""] * len(fields(Belongings)))
    rows = account_rows(nobody, nobody) + other_rows(nobody, nothing)
    assert {request.DESCRIPTOR.full_name for request, _ in rows} == {
        method.input_type.full_name for service in PUBLIC_SERVICES for method in service.methods
    }
    assert route_rows(nothing).keys() == set(
        re.findall(r'@(?:readable|app\.\w+)\("(.+?)"', inspect.getsource(routes))
    )
    assert {kind for frame, _ in frame_rows(nothing) for kind in frame} == set(
        ClientFrame.DESCRIPTOR.fields_by_name
    )


# It makes hundreds of calls, which on a busy machine takes minutes.
@pytest.mark.timeout(600)
async def test_outsiders_are_refused_learn_no_secret_and_change_nothing(site):
    wrong = []

    async def try_row(kind, person, request, expected, secrets=()):
        if (answer := await answer_to(person, request, secrets)) != expected:
            wrong.append(f"{kind}: {request.DESCRIPTOR.name} got {answer}, not {expected}")

    async with users(site, 4) as [owner, partner, *others], AsyncExitStack() as closing:
        make_moderator(site, owner)
        belongings, outsiders = (
            await build_belongings(site, owner, partner, others),
            Outsiders(site, closing, owner),
        )
        removed = await removed_officer(outsiders, owner, belongings)
        before = await as_the_owner_sees_it(owner, belongings)
        for kind in Answers._fields:
            for number in range(len(account_rows(owner, owner))):
                me = await outsiders.new(kind)
                request, answers = account_rows(me, owner)[number]
                await try_row(kind, me, request, getattr(answers, kind), belongings.secrets())
            me = await outsiders.new(kind, paired=True)
            for request, answers in other_rows(me, belongings):
                await try_row(kind, me, request, getattr(answers, kind), belongings.secrets())
        wrong += [fault async for fault in wrong_routes(site, belongings)]
        wrong += [fault async for fault in wrong_frames(site, removed, belongings)]
        # They are a stranger again, but for the links that they have known, and cannot come back.
        for request, answers in other_rows(removed, belongings):
            expected = "forbidden" if isinstance(request, club_pb2.JoinClubRequest) else answers.player
            await try_row("removed", removed, request, expected, (belongings.club_code, PRIVATE_WORDS))
        mute = "UPDATE lobby.players SET muted_until = now() + :hours * interval '1 hour' WHERE id = :id"
        sql(site, mute, hours=1, id=owner.id)
        for request in muted_requests(belongings):
            await try_row("the muted owner", owner, request, "muted")
        sql(site, mute, hours=0, id=owner.id)
        assert await as_the_owner_sees_it(owner, belongings) == before

        # It was who asked, and not the request, that was at fault.
        owner.pair_id = belongings.pair_id
        for request, answers in other_rows(owner, belongings):
            if OK not in answers and answers is not OWN_CASE:
                await try_row("the owner", owner, request, OK)
    assert wrong == []
