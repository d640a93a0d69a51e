import json

from kozel.v1 import account_pb2 as pb
from kozel.v1 import archive_pb2, club_pb2, talk_pb2
from kozel_lobby.accounts.faces import WOMEN
from kozel_lobby.accounts.rpc import FACE_CHOICES
from tests.community.club_driver import Club
from tests.community.users import PASSWORD, fresh_name, pair_up, resign, seated, sql, users
from tests.json_frames import ask, json_socket, next_with
from tests.refusals import refusal


async def choose(person, face):
    return (await person.call(pb.ChooseFaceRequest(face=face))).player.face


async def face_of(person):
    return (await person.call(pb.GetMeRequest())).player.face


def faces_in(seats):
    return [seat.player.face for seat in seats]


async def test_a_guest_is_given_a_face_and_keeps_it_under_a_new_name(site):
    async with users(site, 2, guests=True) as [new, old]:
        # As an earlier release makes a player.
        sql(site, "UPDATE lobby.players SET face = NULL WHERE id = :id", id=old.id)
        for guest in (new, old):
            given = await face_of(guest)
            registered = await guest.call(pb.RegisterRequest(name=fresh_name("Серік"), password=PASSWORD))
            assert given in WOMEN
            assert registered.player.face == await face_of(guest) == given


async def test_a_choice_is_of_a_face_that_exists_and_is_limited(site):
    async with users(site, 1, guests=True) as [guest]:
        assert [await refusal(choose(guest, face)) for face in (0, 37, 2**32 - 1)] == ["bad_request"] * 3
        for _ in range(FACE_CHOICES.most):
            assert await choose(guest, 36) == 36
        assert await refusal(choose(guest, 1)) == "rate_limited"
        assert await face_of(guest) == 36


async def test_a_chosen_face_reaches_the_table_the_match_and_the_archive_and_goes_with_the_account(site):
    async with users(site, 2) as people:
        host, other = people
        await choose(other, 5)
        table = await host.open_table({"players": 2})
        async with json_socket(site.url, host.token) as socket:
            await ask(socket, {"listen": {"inbox": True, "ownTables": True}}, "inboxChanged")
            await choose(host, 3)
            while (shown := (await next_with(socket, "tableChanged"))["table"])["revision"] == table.revision:
                pass
            assert shown["places"][0]["player"]["face"] == 3
        assert faces_in((await other.take_seat(table.id, 1)).places) == [3, 5]

        await choose(host, 4)
        async with seated(table.id, people) as seats:
            assert faces_in(seats[1].view.seats) == [3, 5]
        await host.call(talk_pb2.SayRequest(table_id=table.id, text="Сәлем"))
        [remark] = (await other.call(talk_pb2.ListRemarksRequest(table_id=table.id))).remarks
        assert remark.speaker.face == 4
        await resign(table.id, [host])

        async def archived():
            [match] = (await other.call(archive_pb2.ListMatchesRequest(player_id=other.id))).matches
            return faces_in(match.seats)

        assert await archived() == [4, 5]
        assert "face" not in await other.fetch_text(f"/matches/{table.id}.json")
        assert json.loads((await host.call(pb.ExportMyDataRequest())).file)["player"]["face"] == 4
        await host.call(pb.DeleteAccountRequest(password=PASSWORD))
        assert await archived() == [0, 5]
        assert sql(site, "SELECT face FROM lobby.players WHERE id = :id", id=host.id) == [(None,)]


async def test_friends_pairs_invitations_and_clubs_show_the_newest_face(site):
    async with users(site, 3) as [one, other, third]:
        await pair_up(one, other)
        club = await Club.found(one, members=[other])
        await one.invite("FRIEND", name=third.name)
        await club.page(other)
        for person, face in ((one, 1), (other, 2), (third, 3)):
            await choose(person, face)
        mine = await one.people()
        assert faces_in(mine.people) == [2]
        assert sorted(player.face for player in mine.pairs[0].pair.players) == [1, 2]
        assert (mine.sent[0].sender.face, mine.sent[0].recipient.face) == (1, 3)
        assert sorted(faces_in((await club.page(other)).members)) == [1, 2]


async def test_only_officers_choose_the_emblem_and_other_edits_keep_it(site):
    async with users(site, 3) as [owner, member, outsider]:
        club = await Club.found(owner, members=[member])

        def edit(by, **changes):
            return by.call(club_pb2.EditClubRequest(club_id=club.id, **changes))

        assert (await club.page(member)).club.emblem == 0
        assert await refusal(edit(member, emblem=2)) == "forbidden"
        await club.set_role(owner, member, "OFFICER")
        assert await refusal(edit(member, emblem=17)) == "bad_request"
        await edit(member, emblem=16)
        await edit(owner, settings={"name": club.name, "about": "Кешке"})
        [listed] = (await outsider.call(club_pb2.ListClubsRequest(search=club.name))).others
        assert listed.emblem == (await club.page(owner)).club.emblem == 16
