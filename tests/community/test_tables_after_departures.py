"""What tables, the queue and invitations do when somebody goes, and what they tell of a club."""

from kozel.v1 import club_pb2, people_pb2
from kozel.v1 import lobby_pb2 as pb
from kozel_engine import Rules
from tests.community.tournament_driver import organise
from tests.community.users import ban, pair_up, places, resign, sit_down, users
from tests.refusals import reason, refusal
from tests.waiting import eventually


async def club_of(owner, *members, admission="ADMISSION_BY_LINK"):
    founded = await owner.call(club_pb2.FoundClubRequest(settings={"name": "Двор", "admission": admission}))
    code = (await owner.call(club_pb2.GetClubRequest(club_id=founded.club.id))).code
    for member in members:
        await member.call(club_pb2.JoinClubRequest(club_id=founded.club.id, code=code))
    return founded.club.id


async def club_table(host, club_id, **options):
    return (await host.call(pb.OpenTableRequest(club_id=club_id, **options))).table


async def test_whoever_leaves_a_club_loses_their_seats_there_and_a_closed_club_has_no_tables(site):
    async with users(site, 3) as [owner, removed, leaver]:
        club_id = await club_of(owner, removed, leaver)
        pair = await pair_up(owner, leaver)
        played = await club_table(owner, club_id, rules={"players": 2})
        await removed.take_seat(played.id, 1)
        await resign(played.id, [owner])
        table, elsewhere = await club_table(owner, club_id, pair_id=pair.id), await removed.open_table()
        await removed.take_seat(table.id, 1)
        invited_to = await club_table(owner, club_id)
        await owner.invite("TABLE", player_id=leaver.id, table_id=invited_to.id)

        await owner.call(club_pb2.SetRoleRequest(club_id=club_id, player_id=removed.id, role="ROLE_REMOVED"))
        await leaver.call(club_pb2.LeaveClubRequest(club_id=club_id))
        assert await places(owner, table) == [owner.id, "", "", ""]
        assert [one.id for one in await removed.my_tables()] == [elsewhere.id]
        assert list((await leaver.inbox()).invitations) == []
        assert await places(owner, await owner.play_again(played.id)) == [owner.id, ""]
        assert await reason(owner.take_seat(table.id, 0, pair_id=pair.id)) == "partner_not_member"
        invitation = owner.invite("TABLE", player_id=leaver.id, table_id=table.id)
        assert await reason(invitation) == "friend_not_member"

        await owner.call(club_pb2.LeaveClubRequest(club_id=club_id))
        assert await owner.my_tables() == []
        assert await reason(owner.play_again(played.id)) == "club_gone"


async def test_a_banned_player_has_no_seat_kept_no_open_invitation_and_is_not_called_offline(site):
    async with users(site, 3) as [me, banned, other]:
        pair = await pair_up(me, banned)
        played = await sit_down([me, banned], rules=Rules(players=2))
        await resign(played.id, [me])
        link = await banned.invite("FRIEND")
        await banned.invite("PAIR", name=other.name)
        await banned.inbox()
        assert (await me.people()).people[0].online
        await ban(site, banned)
        assert not (await me.people()).people[0].online
        assert not (await me.call(people_pb2.GetPlayerRequest(player_id=banned.id))).acquaintance.online
        assert list((await other.inbox()).invitations) == []
        assert await refusal(other.answer(link)) == "not_found"
        assert await places(me, await me.play_again(played.id)) == [me.id, ""]
        assert (await me.people()).pairs[0].partner_banned
        assert await reason(me.queue(pair_id=pair.id)) == "partner_banned"
        assert await reason(me.open_table(pair_id=pair.id)) == "partner_banned"


async def test_a_seat_is_kept_for_a_partner_only_while_the_two_are_a_pair(site):
    async with users(site, 2) as [host, partner]:
        pair = await pair_up(host, partner)
        table = await host.open_table(pair_id=pair.id)
        await partner.call(people_pb2.LeavePairRequest(pair_id=pair.id))
        assert await places(host, table) == [host.id, "", "", ""]
        assert list((await partner.inbox()).invitations) == []
        assert await reason(host.queue(pair_id=pair.id)) == "pair_parted"


async def test_an_invitation_to_a_table_ends_when_its_sender_stands_up(site):
    async with users(site, 3) as [host, sender, friend]:
        await friend.answer(await sender.invite("FRIEND", name=friend.name))
        table = await sit_down([host, sender])
        await sender.invite("TABLE", player_id=friend.id, table_id=table.id)
        await sender.leave_seat(table.id)
        assert list((await friend.inbox()).invitations) == []


async def test_no_table_tells_an_outsider_of_a_club_that_admits_by_link(site):
    async with users(site, 5) as [*four, outsider]:
        owner = four[0]
        hidden, listed = await club_of(owner, *four[1:]), await club_of(owner, admission="ADMISSION_OPEN")
        tables = [await club_table(owner, club_id) for club_id in (hidden, listed)]
        assert [(await owner.table(table.id)).club_id for table in tables] == [hidden, listed]
        shown = [await outsider.table(table.id) for table in tables]
        assert [(table.club_id, table.members_only) for table in shown] == [("", True), (listed, True)]

        event = await organise(owner, club_id=hidden, break_seconds=0)
        for pair in (four[:2], four[2:]):
            await event.do(add={"players": [{"id": one.id} for one in pair]})
        [game] = (await event.do(start=True)).rounds[0].games
        for person in four:
            await person.take_seat(game.table_id, 0)
        later = await outsider.open_table(public=True)

        async def fresh_hall():
            hall = str(await outsider.call(pb.GetHallRequest()))
            return later.id in hall and hall

        hall = await eventually(fresh_hall)
        assert (hidden in hall, event.id in hall) == (False, False)
        assert hidden not in str(await outsider.table(game.table_id))
        await outsider.leave_seat(later.id)
        await event.do(cancel=True)
