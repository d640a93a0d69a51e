"""A socket that asks for a page's updates has what a fetch would give its player."""

import asyncio
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from kozel.v1 import club_pb2, people_pb2
from kozel.v1 import tournament_pb2 as pb
from kozel.v1.lobby_pb2 import Hall, OpenTableRequest
from kozel.v1.page_pb2 import PageUpdate
from kozel.v1.socket_pb2 import ClientFrame, ServerFrame
from kozel_api.patches import apply_patch
from tests.community.club_driver import Club
from tests.community.tournament_driver import organise
from tests.community.users import pair_up, users


class Follower:
    def __init__(self, socket, page):
        self.socket, self.page, self.version, self.size = socket, page, b"", 0

    async def listen(self, **listen):
        await self.socket.send(ClientFrame(listen=listen).SerializeToString())

    async def next(self):
        """Takes in the next frame about the page. Returns False if it is a bare hint."""
        async with asyncio.timeout(60):
            while (frame := ServerFrame.FromString(await self.socket.recv())).HasField("heartbeat"):
                pass
        self.size = frame.ByteSize()
        if frame.HasField("hall"):
            self.page = frame.hall
            return True
        if not frame.page_changed.update:
            return False
        update = PageUpdate.FromString(frame.page_changed.update)
        if update.version and not update.from_version:
            self.page.Clear()
        assert update.from_version in (b"", self.version)
        apply_patch(self.page, update.patch)
        self.version = update.version
        return True

    async def until(self, condition):
        while not condition(self.page):
            assert await self.next()
        return self.page


@asynccontextmanager
async def following(site, person, page, **listen):
    headers = {"Authorization": f"Bearer {person.token}"} if person else {}
    url = f"ws{site.url.removeprefix('http')}/ws"
    async with connect(url, subprotocols=["kozel.v1"], additional_headers=headers) as socket:
        follower = Follower(socket, page)
        follower.version = listen.get("page_version", b"")
        await follower.listen(page_updates=True, hall_updates=True, **listen)
        assert await follower.next()
        yield follower


async def test_each_follower_of_a_tournament_has_what_they_would_fetch_and_a_known_page_is_not_resent(site):
    async with users(site, 3) as [owner, deputy, outsider]:
        club = await Club.found(owner, "BY_LINK")
        await club.join(deputy, (await club.page(owner)).code)
        tournament = await organise(owner, in_person=True, club_id=club.id)
        await tournament.do(appoint={"id": deputy.id})
        for name in "ABCD":
            await tournament.do(add={"name": name})
        async with (
            following(site, owner, pb.GetTournamentResponse(), page_id=tournament.id) as owners,
            following(site, deputy, pb.GetTournamentResponse(), page_id=tournament.id) as deputys,
            following(site, None, pb.GetTournamentResponse(), page_id=tournament.id) as public,
        ):
            seen = [
                (one.page.your_authority, one.page.tournament.settings.club_id)
                for one in (owners, deputys, public)
            ]
            assert seen == [(pb.AUTHORITY_FULL, club.id), (pb.AUTHORITY_DEPUTY, club.id), (0, "")]
            await club.leave(deputy)
            await tournament.do(start=True)
            for follower, person in ((owners, owner), (deputys, deputy), (public, outsider)):
                fetched = await person.call(pb.GetTournamentRequest(tournament_id=tournament.id))
                fetched.ClearField("now")
                assert await follower.until(lambda page: page.tournament.rounds) == fetched
        assert deputys.page == public.page
        known = {"page_id": tournament.id, "page_version": public.version}
        async with following(site, None, public.page, **known) as returned:
            assert (returned.page, returned.size < 80) == (fetched, True)


async def test_a_clubs_follower_sees_by_their_present_role_and_is_told_to_fetch_once_it_has_closed(site):
    async with users(site, 2) as [owner, one]:
        club = await Club.found(owner)
        async with following(site, one, club_pb2.GetClubResponse(), page_id=club.id) as follower:
            assert follower.page == await club.page(one)
            await club.join(one)
            page = await follower.until(lambda page: page.members)
            assert (len(page.members), page.code) == (2, "")
            await club.set_role(owner, one, "OFFICER")
            await follower.until(lambda page: page.code)
            tournament = await organise(owner, club_id=club.id)
            assert (await follower.until(lambda page: page.tournaments)).tournaments[0].id == tournament.id
            await club.set_role(owner, one, "REMOVED")
            await owner.call(club_pb2.AnnounceRequest(club_id=club.id, text="Only for members"))
            page = await follower.until(lambda page: page.club.your_role == club_pb2.ROLE_REMOVED)
            assert page == club_pb2.GetClubResponse(club=(await club.page(one)).club)
            await club.leave(owner)
            while await follower.next():
                assert not follower.page.announcements


async def test_a_clubs_cached_page_shows_at_once_a_write_that_is_not_the_clubs_own(site):
    async with users(site, 2) as [owner, one]:
        club = await Club.found(owner, members=[one])

        async def ladders():
            # Calls go to each of the lobby's replicas in turn.
            return [[rung.pair.name for rung in (await club.page(owner)).ladder] for _ in range(2)]

        assert await ladders() == [[], []]
        pair = await pair_up(owner, one)
        assert await ladders() == [[pair.name], [pair.name]]
        await owner.call(people_pb2.RenamePairRequest(pair_id=pair.id, name="Балық"))
        assert await ladders() == [["Балық"], ["Балық"]]


async def test_the_hall_comes_whole_and_then_as_updates(site):
    async with users(site, 2) as people, following(site, None, Hall(), hall=True) as follower:
        for person in people:
            await person.inbox()
            table = (await person.call(OpenTableRequest(public=True))).table
            await follower.until(lambda hall, table=table: table.id in [one.id for one in hall.open_tables])
        assert follower.size < follower.page.ByteSize()
        for person in people:
            await person.leave_seat((await person.inbox()).tables[0].id)
