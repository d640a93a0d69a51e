from copy import copy

from kozel.v1 import account_pb2
from kozel.v1 import club_pb2 as pb
from kozel.v1.lobby_pb2 import OpenTableRequest
from kozel.v1.moderation_pb2 import ModerateRequest
from kozel.v1.tournament_pb2 import ListTournamentsRequest
from tests.community.club_driver import Club
from tests.community.tournament_driver import organise
from tests.community.users import PASSWORD, make_moderator, pair_up, resign, sql, users
from tests.json_frames import ask, json_socket, next_with
from tests.refusals import refusal
from tests.waiting import eventually


async def test_a_club_admits_openly_by_request_or_by_its_link(site):
    async with users(site, 3) as [owner, one, other], users(site, 1, guests=True) as [guest]:
        open_, asking, closed = [await Club.found(owner, way) for way in ("OPEN", "BY_REQUEST", "BY_LINK")]
        assert [await club.is_listed_for(one) for club in (open_, asking, closed)] == [True, True, False]
        assert await refusal(open_.join(guest)) == "account_needed"
        assert (await open_.join(one), await asking.join(one)) == ("ROLE_MEMBER", "ROLE_APPLICANT")
        assert list((await asking.page(one)).members) == []
        assert await refusal(asking.set_role(owner, other, "MEMBER")) == "not_found"
        await asking.set_role(owner, one, "MEMBER")
        page = await asking.page(one)
        assert (page.club.member_count, page.code) == (2, "")

        code = (await closed.page(owner)).code
        assert await refusal(closed.join(one)) == "members_only"
        assert await closed.join(one, code) == "ROLE_MEMBER"
        await owner.call(pb.EditClubRequest(club_id=closed.id, new_code=True))
        assert await refusal(closed.join(other, code)) == "members_only"


async def test_officers_remove_the_owner_hands_over_and_the_last_to_leave_closes_it(site):
    async with users(site, 3) as [owner, officer, member]:
        club = await Club.found(owner, members=[officer, member])
        assert await refusal(club.set_role(member, officer, "REMOVED")) == "forbidden"
        await club.set_role(owner, officer, "OFFICER")
        for person, role in ((owner, "REMOVED"), (member, "OFFICER"), (officer, "OWNER")):
            assert await refusal(club.set_role(officer, person, role)) == "forbidden"
        await club.set_role(officer, member, "REMOVED")
        await club.leave(member)
        assert await refusal(club.join(member, (await club.page(officer)).code)) == "forbidden"
        assert await refusal(club.leave(owner)) == "hand_over_first"
        for _ in range(2):
            await club.set_role(owner, officer, "OWNER")
        assert (await club.page(owner)).club.your_role == pb.ROLE_OFFICER
        await officer.call(account_pb2.DeleteAccountRequest(password=PASSWORD))
        assert [(one.player.id, one.role) for one in (await club.page(owner)).members] == [
            (owner.id, pb.ROLE_OWNER),
            (member.id, pb.ROLE_REMOVED),
        ]
        await club.leave(owner)
        assert await refusal(club.page(owner)) == "not_found"


async def test_a_clubs_table_is_for_members_who_are_called_to_it_and_its_result_moves_the_ladder(site):
    async with users(site, 6) as [*four, idle, outsider], json_socket(site.url, idle.token) as socket:
        owner = four[0]
        club = await Club.found(owner, members=[*four[1:], idle], rules={"target": 51})
        pairs = [await pair_up(*four[0::2]), await pair_up(*four[1::2]), await pair_up(idle, outsider)]
        await ask(socket, {"listen": {"inbox": True, "pageId": club.id}}, "inboxChanged")
        announcement = pb.AnnounceRequest(club_id=club.id, text="Сенбіде <b>19:00</b>")
        assert await refusal(idle.call(announcement)) == "forbidden"
        await owner.call(announcement)
        page = await club.page(idle)
        assert (
            [one.text for one in page.announcements],
            page.members[0].player.id,
            page.members[0].online,
        ) == ([announcement.text], idle.id, True)

        opening = OpenTableRequest(club_id=club.id, rules=page.club.settings.rules)
        assert await refusal(outsider.call(opening)) == "members_only"
        table = (await owner.call(opening)).table
        assert (table.rules.target, await refusal(outsider.take_seat(table.id, 1))) == (51, "members_only")
        assert await refusal(idle.call(pb.CallClubRequest(table_id=table.id))) == "forbidden"
        await owner.call(pb.CallClubRequest(table_id=table.id))
        await next_with(socket, "inboxChanged")
        calls = [
            [(call.club_name, call.table.id) for call in (await one.inbox()).club_calls]
            for one in (idle, owner, outsider)
        ]
        assert calls == [[(club.name, table.id)], [], []]
        for seat in (1, 2, 3):
            await four[seat].take_seat(table.id, seat)
        assert list((await idle.inbox()).club_calls) == []
        assert [one.id for one in (await club.page(idle)).tables] == [table.id]
        await resign(table.id, four[0::2])
        ladder = (await club.page(idle)).ladder
        assert [(rung.pair.id, rung.wins, rung.losses, rung.rating.points) for rung in ladder] == [
            (pairs[1].id, 1, 0, 1500),
            (pairs[0].id, 0, 1, 1500),
        ]


async def test_a_clubs_tournament_is_made_by_an_officer_and_entered_by_members(site):
    async with users(site, 3) as [owner, member, outsider]:
        club = await Club.found(owner, members=[member])
        assert await refusal(organise(member, club_id=club.id)) == "forbidden"
        tournament = await organise(owner, club_id=club.id)
        assert await refusal(tournament.enter(member, await pair_up(member, outsider))) == "members_only"
        assert [one.id for one in (await member.call(ListTournamentsRequest(club_id=club.id))).others] == [
            tournament.id
        ]
        assert await refusal(outsider.call(ListTournamentsRequest(club_id=club.id))) == "members_only"
        await tournament.enter(member, await pair_up(member, owner))
        assert (await tournament.get()).club_name == club.name


async def test_a_late_answer_to_an_applicant_does_not_undo_another_officers(site):
    async with users(site, 3) as [owner, officer, applicant], json_socket(site.url, officer.token) as socket:
        club = await Club.found(owner, "BY_REQUEST")
        await club.join(officer, (await club.page(owner)).code)
        await club.set_role(owner, officer, "OFFICER")

        async def waiting():
            inboxes = [await one.inbox() for one in (owner, officer, applicant)]
            return [[(one.club_name, one.count) for one in inbox.club_applicants] for inbox in inboxes]

        await ask(socket, {"listen": {"inbox": True}}, "inboxChanged")
        await club.join(applicant)
        await next_with(socket, "inboxChanged")
        assert await waiting() == [[(club.name, 1)], [(club.name, 1)], []]

        for by in (owner, officer):
            await club.set_role(by, applicant, "MEMBER", seen="ROLE_APPLICANT")
        turning_down = club.set_role(officer, applicant, "UNSPECIFIED", seen="ROLE_APPLICANT")
        assert await refusal(turning_down) == "stale"
        assert (await club.page(applicant)).club.your_role == pb.ROLE_MEMBER
        assert await waiting() == [[], [], []]


async def test_two_open_forms_keep_each_others_changes_and_line_breaks(site):
    async with users(site, 1) as [owner]:
        club = await Club.found(owner)
        seen = (await club.page(owner)).club.settings

        async def save(**changes):
            settings = copy(seen)
            settings.MergeFrom(pb.ClubSettings(**changes))
            await owner.call(pb.EditClubRequest(club_id=club.id, settings=settings, seen=seen))

        await save(admission=pb.ADMISSION_BY_LINK)
        for _ in range(2):
            await save(about="По пятницам.\r\n\r\n\r\n  Чай  свой.\r\n")
        assert await refusal(save(about="По субботам.")) == "stale"
        await owner.call(pb.AnnounceRequest(club_id=club.id, text="Сенбі:\n1. Жеребе\n2. Ойын"))

        page = await club.page(owner)
        assert page.club.settings.admission == pb.ADMISSION_BY_LINK
        assert page.club.settings.about == "По пятницам.\n\nЧай свой."
        assert page.announcements[0].text == "Сенбі:\n1. Жеребе\n2. Ойын"


async def test_a_club_passes_from_an_owner_banned_for_long_to_somebody_who_is_not(site):
    async with users(site, 4) as [moderator, owner, officer, member]:
        make_moderator(site, moderator)
        club = await Club.found(owner, members=[officer, member])
        await club.set_role(owner, officer, "OFFICER")

        async def ban(person, days):
            await moderator.call(
                ModerateRequest(kind="MEASURE_KIND_BAN", player_id=person.id, hours=24 * days)
            )
            return [one.player.id for one in (await club.page(member)).members if one.role == pb.ROLE_OWNER]

        assert await ban(officer, 1) == [owner.id]
        assert await ban(owner, 30) == [owner.id]
        assert await ban(owner, 365) == [member.id]


async def test_a_departure_that_a_crash_left_unfinished_is_followed_up(site):
    async with users(site, 2) as [owner, member]:
        club = await Club.found(owner, members=[member])
        sql(site, "UPDATE lobby.players SET banned_until = '2999-01-01' WHERE id = :id", id=owner.id)
        left = "INSERT INTO lobby.departures (kind, ids, retry_at) VALUES ('Banned', ARRAY[:id], now())"
        sql(site, left, id=owner.id)
        await eventually(
            lambda: not sql(site, "SELECT FROM lobby.departures WHERE :id = ANY(ids)", id=owner.id)
        )
        assert (await club.page(member)).club.your_role == pb.ROLE_OWNER
