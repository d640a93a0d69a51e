import asyncio

from kozel.v1 import people_pb2 as pb
from tests.community.users import go_offline, long_after_any_outage, pair_up, seated, sql, users
from tests.json_frames import ask, json_socket, next_with
from tests.refusals import reason, refusal
from tests.waiting import eventually


async def test_an_invitation_by_name_is_hinted_at_waits_in_the_inbox_and_makes_a_pair(site):
    async with users(site, 2) as [one, other], json_socket(site.url, other.token) as socket:
        await ask(socket, {"listen": {"inbox": True}}, "inboxChanged")
        sent = await one.invite("PAIR", name=other.name.lower(), pair_name="Қос  тұз")
        assert (await one.invite("PAIR", name=other.name, pair_name="Қос тұз")).id == sent.id
        await next_with(socket, "inboxChanged")
        [invitation] = (await other.inbox()).invitations
        assert await refusal(one.answer(invitation)) == "forbidden"
        await one.invite("FRIEND", name=other.name)
        pair = (await other.answer(invitation)).pair
        assert (await other.answer(invitation)).pair == pair
        assert (pair.name, {player.id for player in pair.players}) == ("Қос тұз", {one.id, other.id})
        assert (await one.call(pb.GetPairRequest(pair_id=pair.id))).pair == pair
        assert list((await other.inbox()).invitations) == list((await one.people()).sent) == []
        assert await refusal(other.invite("PAIR", player_id=one.id)) == "already_paired"


async def test_a_link_pairs_one_of_those_who_open_it_together_and_no_guest(site):
    async with users(site, 5) as [host, *others], users(site, 1, guests=True) as [guest]:
        link = await host.invite("PAIR")
        assert (
            await guest.call(pb.GetInvitationRequest(invitation_id=link.id))
        ).invitation.sender.name == host.name
        assert await refusal(guest.answer(link)) == await refusal(guest.invite("FRIEND")) == "account_needed"
        await guest.answer(link, accept=False)
        outcomes = await asyncio.gather(*(other.answer(link) for other in others), return_exceptions=True)
        assert sorted(getattr(outcome, "name", "pair") for outcome in outcomes) == ["not_found"] * 3 + [
            "pair"
        ]
        assert len((await host.people()).pairs) == 1


async def test_one_may_be_in_several_pairs_and_the_same_two_are_always_the_same_pair(site):
    async with users(site, 3) as [one, second, third]:
        pair, other_pair = await pair_up(one, second), await pair_up(third, one)
        assert await refusal(third.call(pb.RenamePairRequest(pair_id=pair.id, name="Ours"))) == "forbidden"
        assert await refusal(third.call(pb.LeavePairRequest(pair_id=pair.id))) == "forbidden"
        await second.call(pb.RenamePairRequest(pair_id=pair.id, name="Ours"))
        assert [mine.pair.name for mine in (await one.people()).pairs] == ["Ours", ""]
        await second.call(pb.LeavePairRequest(pair_id=pair.id))
        assert [mine.pair.id for mine in (await one.people()).pairs] == [other_pair.id]
        assert (await pair_up(second, one)).id == pair.id


async def test_only_friends_see_who_is_online_and_are_invited_to_a_table(site):
    async with users(site, 3) as [host, friend, stranger]:
        await friend.answer(await host.invite("FRIEND", name=friend.name))

        async def is_online(to):
            return (await to.call(pb.GetPlayerRequest(name=friend.name))).acquaintance.online

        assert not await is_online(host)
        async with json_socket(site.url, friend.token):
            await eventually(lambda: is_online(host))
            assert [(one.player.id, one.online) for one in (await host.people()).people] == [
                (friend.id, True)
            ]
            assert not await is_online(stranger)
        table = await host.open_table()
        assert await refusal(host.invite("TABLE", player_id=stranger.id, table_id=table.id)) == "forbidden"
        assert await refusal(friend.invite("TABLE", player_id=host.id, table_id=table.id)) == "forbidden"
        invitation = await host.invite("TABLE", player_id=friend.id, table_id=table.id)
        assert await refusal(stranger.answer(invitation)) == "not_found"
        for _ in range(2):
            await friend.answer(invitation)
        inbox = await friend.inbox()
        assert ([(one.id, one.your_seat) for one in inbox.tables], list(inbox.invitations)) == (
            [(table.id, 2)],
            [],
        )


async def test_partners_sit_opposite_whichever_seats_are_asked_for_and_play_as_their_pair(site):
    async with users(site, 4) as [host, rival, partner, rivals_partner]:
        ours, theirs = await pair_up(host, partner, "Ours"), await pair_up(rival, rivals_partner)
        table = await host.open_table(pair_id=ours.id)
        assert await refusal(rival.take_seat(table.id, 2)) == "seat_taken"
        assert await refusal(rival.take_seat(table.id, 1, pair_id=ours.id)) == "forbidden"
        await rival.take_seat(table.id, 3, pair_id=theirs.id)
        assert (await partner.take_seat(table.id, 1)).your_seat == 2
        await rivals_partner.answer((await rivals_partner.inbox()).invitations[0])
        async with seated(table.id, [host]) as [seat]:
            assert [one.pair.id for one in seat.view.seats] == [ours.id, theirs.id] * 2
            assert seat.view.seats[0].pair.name == "Ours"


async def test_a_partner_who_declines_frees_the_kept_seat(site):
    async with users(site, 3) as [host, partner, other]:
        table = await host.open_table(pair_id=(await pair_up(host, partner)).id)
        await partner.answer((await partner.inbox()).invitations[0], accept=False)
        assert (await other.take_seat(table.id, 2)).your_seat == 2


async def test_a_seat_at_a_public_table_is_not_kept_for_long(site):
    async with users(site, 2) as [host, partner]:
        table = await host.open_table(pair_id=(await pair_up(host, partner)).id, public=True)
        assert table.places[2].kept_for.id == partner.id
        sql(
            site,
            "UPDATE lobby.invitations SET created_at = now() - interval '2 minutes' WHERE table_id = :id",
            id=table.id,
        )

        async def is_free():
            long_after_any_outage(site)
            return not (await host.table(table.id)).places[2].kept_for.id

        await eventually(is_free)
        assert list((await partner.inbox()).invitations) == []


async def test_a_block_parts_the_pair_and_keeps_invitations_and_public_tables_away(site):
    async with users(site, 2) as [one, pest]:
        await pair_up(one, pest)
        await one.regard(pest, "BLOCKED")
        theirs = await pest.people()
        assert (list(theirs.people), list(theirs.pairs)) == ([], [])
        await pest.invite("FRIEND", name=one.name)
        assert list((await one.inbox()).invitations) == []
        assert await refusal(pest.answer(await one.invite("PAIR"))) == "not_found"
        table = await one.open_table(public=True)
        assert await refusal(pest.take_seat(table.id, 1)) == "forbidden"
        await one.regard(pest, "UNSPECIFIED")
        await pest.take_seat(table.id, 1)
        for person in (one, pest):
            await person.leave_seat(table.id)


async def test_each_link_is_an_invitation_of_its_own(site):
    async with users(site, 3) as [host, *friends]:
        links = [await host.invite("PAIR", pair_name=name) for name in ("First", "Second")]
        pairs = [(await friend.answer(link)).pair for friend, link in zip(friends, links, strict=True)]
        assert [pair.name for pair in pairs] == ["First", "Second"]
        opened_again = pb.GetInvitationRequest(invitation_id=links[0].id)
        assert [await reason(friend.call(opened_again)) for friend in friends] == ["invitation_accepted", ""]


async def test_partners_who_are_no_longer_friends_do_not_see_each_other_online(site):
    async with users(site, 2) as [one, other]:
        pair = await pair_up(one, other)
        await asyncio.gather(one.inbox(), other.inbox())
        assert (await one.people()).pairs[0].partner_online
        await one.regard(other, "MUTED")
        for me, partner in ((one, other), (other, one)):
            mine = await me.people()
            assert (mine.pairs[0].partner_online, mine.pairs[0].presence_hidden) == (False, True)
            assert not any(known.online for known in mine.people)
            assert not (await me.call(pb.GetPlayerRequest(player_id=partner.id))).acquaintance.online
        go_offline(site, other)
        place = await one.queue(pair_id=pair.id)
        assert (place.partner_offline, place.waiting) == (False, 2)


async def test_a_pair_is_not_renamed_over_a_name_that_the_partner_gave_it_meanwhile(site):
    async with users(site, 2) as [one, other]:
        pair = await pair_up(one, other)
        for _ in range(2):
            await other.call(pb.RenamePairRequest(pair_id=pair.id, name="Theirs", old_name=""))
        stale = pb.RenamePairRequest(pair_id=pair.id, name="Mine", old_name="")
        assert await reason(one.call(stale)) == "pair_renamed"
        assert (await one.people()).pairs[0].pair.name == "Theirs"


async def test_a_refused_invitation_names_its_cause(site):
    async with users(site, 3) as [me, blocked, stranger], users(site, 1, guests=True) as [guest]:
        await me.regard(blocked, "BLOCKED")
        mine, theirs = await me.open_table(), await stranger.open_table()
        assert [
            await reason(me.invite("FRIEND", name=me.name)),
            await reason(me.invite("FRIEND", name=blocked.name)),
            await reason(me.invite("FRIEND", player_id=guest.id)),
            await reason(me.invite("TABLE", name=stranger.name, table_id=mine.id)),
            await reason(me.invite("TABLE", name=stranger.name, table_id=theirs.id)),
            await reason(me.answer(await me.invite("FRIEND"))),
        ] == [
            "inviting_yourself",
            "inviting_blocked",
            "inviting_guest",
            "not_a_friend",
            "not_seated_here",
            "own_invitation",
        ]
