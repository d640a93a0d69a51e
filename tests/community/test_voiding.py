"""From a moderator's decision to the players' notices, on a site with two replicas of each service."""

import asyncio
import json

from kozel.v1 import account_pb2, club_pb2, rating_pb2
from kozel.v1 import moderation_pb2 as pb
from kozel.v1 import voiding_pb2 as voiding
from kozel.v1.lobby_pb2 import OpenTableRequest
from kozel_api.refusal import unavailable
from kozel_lobby.storage.rating_client import RatingClient
from kozel_rating.ratings import recompute
from tests.community.club_driver import Club
from tests.community.users import PASSWORD, make_moderator, pair_up, resign, sql, sql_transaction, users
from tests.refusals import reason, refusal
from tests.waiting import eventually


async def play(seats, losers, **options):
    table = (await seats[0].call(OpenTableRequest(rated=True, **options))).table
    for seat, person in enumerate(seats[1:], 1):
        await person.take_seat(table.id, seat)
    await resign(table.id, losers)
    return table.id


async def voiding_request(moderator, **choice):
    preview = await moderator.call(pb.PreviewVoidingRequest(choice=choice))
    request = pb.VoidMatchesRequest(choice=choice, up_to=preview.up_to, reason=2, note="On the phone")
    return preview, request


async def wait_for(moderator, made, state):
    async def has_reached():
        listing = pb.ListVoidingsRequest(player_id=made.player.id, partner_id=made.partner.id)
        found = (await moderator.call(listing)).voidings
        return next((one for one in found if (one.id, one.state) == (made.id, state)), None)

    return await eventually(has_reached)


async def notices(person):
    """Returns what the player has been told, and acknowledges it."""
    told = list((await person.call(account_pb2.GetMeRequest())).sanctions)
    assert (await person.inbox()).has_sanctions == bool(told)
    await person.call(account_pb2.AcknowledgeSanctionsRequest(up_to=told[-1].number if told else 0))
    return told


async def points(person):
    profile = await person.call(rating_pb2.GetProfileRequest(player_id=person.id))
    return profile.charts[0].rating.points if profile.charts else 1500


async def test_a_voiding_is_logged_told_once_and_undone(site):
    async with users(site, 8) as [cheat, victim, partner, friend, winner, leaver, moderator, second]:
        for one in (moderator, second, friend):
            make_moderator(site, one)
        club = await Club.found(cheat, members=[victim, partner, friend])
        await pair_up(cheat, partner)
        pair = await pair_up(victim, friend, "Соседи")
        four = [cheat, victim, partner, friend]
        old, _ = [await play(four, [victim, friend], club_id=club.id) for _ in range(2)]
        await play([cheat, winner, partner, leaver], [cheat, partner])
        sql(site, "UPDATE lobby.tables SET created_at = now() - interval '31 days' WHERE id = :id", id=old)
        await site.run_lobby_jobs()
        assert not sql(site, "SELECT id FROM lobby.tables WHERE id = :id", id=old)
        await leaver.call(account_pb2.DeleteAccountRequest(password=PASSWORD))

        async def ladder():
            page = await cheat.call(club_pb2.GetClubRequest(club_id=club.id))
            return sorted((rung.wins, rung.losses) for rung in page.ladder)

        async def ladder_is(records):
            return await ladder() == records

        lost, won = await points(victim), await points(winner)
        choice = {"player_id": cheat.id, "partner_id": partner.id}
        preview, request = await voiding_request(moderator, **choice)
        assert (preview.matches, preview.other_players, preview.own_case) == (3, 4, False)
        assert (await voiding_request(friend, **choice))[0].own_case
        assert await reason(friend.call(request)) == "own_matches"

        request.request_id = "one tap"
        with sql_transaction(site, f"SELECT pg_advisory_xact_lock({recompute._LOCK})"):
            first, again = await asyncio.gather(moderator.call(request), moderator.call(request))
            made = first.voiding
            assert (made, made.state) == (again.voiding, voiding.VOIDING_STATE_VOIDING)
            assert await reason(second.call(request)) == "nothing_to_void"
            undo = pb.UndoVoidingRequest(voiding_id=made.id)
            assert await reason(second.call(undo)) == "voiding_under_way"
            assert (await points(victim), await notices(victim)) == (lost, [])
        done = await wait_for(moderator, made, voiding.VOIDING_STATE_VOIDED)
        assert (done.matches, done.others_told, done.others_gained) == (3, 3, 2)

        exported = json.loads((await victim.call(account_pb2.ExportMyDataRequest())).file)
        assert (len(exported["ratingNotices"]), exported["measures"]) == (1, [])
        [told] = await notices(victim)
        own, of_pair = told.ratings.shifts
        assert (told.kind, told.reason, told.ratings.matches) == (pb.MEASURE_KIND_VOID, 0, 2)
        assert (own.before, own.after, await points(victim)) == (lost, 1500, 1500)
        assert (of_pair.pair.id, of_pair.pair.name, of_pair.after) == (pair.id, "Соседи", 1500)
        assert not told.ratings.against_you
        assert cheat.id not in str(told)
        [told] = await notices(winner)
        assert [(shift.before, shift.after) for shift in told.ratings.shifts] == [(won, 1500)]
        assert lost < 1500 < won
        for one in (cheat, partner):
            [told] = await notices(one)
            assert (told.ratings.against_you, told.reason, told.ratings.matches) == (True, 2, 3)
            [measure] = json.loads((await one.call(account_pb2.ExportMyDataRequest())).file)["measures"]
            assert {key for key, value in measure.items() if value} == {"kind", "reason", "at"}
        assert await notices(victim) == []
        await eventually(lambda: ladder_is([(0, 0), (0, 0)]))

        assert await reason(friend.call(undo)) == "own_matches"
        await asyncio.gather(second.call(undo), second.call(undo))
        await wait_for(moderator, made, voiding.VOIDING_STATE_UNDONE)
        [told] = await notices(victim)
        assert (told.kind, told.ratings.shifts[0].after) == (pb.MEASURE_KIND_UNDO_VOID, lost)
        assert await points(victim) == lost
        await eventually(lambda: ladder_is([(0, 2), (2, 0)]))
        log = (await moderator.call(pb.ListMeasuresRequest())).measures
        assert [(one.kind, one.moderator.id, one.note) for one in log if one.voiding.id == made.id] == [
            (pb.MEASURE_KIND_UNDO_VOID, second.id, ""),
            (pb.MEASURE_KIND_VOID, moderator.id, "On the phone"),
        ]

        await winner.call(account_pb2.DeleteAccountRequest(password=PASSWORD))
        assert not sql(site, "SELECT number FROM lobby.rating_notices WHERE player_id = :id", id=winner.id)
        # As an older release erases a player.
        sql(site, "UPDATE lobby.players SET name = '', name_key = NULL WHERE id = :id", id=partner.id)
        await site.run_lobby_jobs()
        kept = "SELECT number FROM lobby.rating_notices WHERE player_id IN (:one, :other)"
        assert not sql(site, kept, one=partner.id, other=leaver.id)


async def test_a_feeders_matches_are_voided_though_answers_are_lost_and_a_winner_is_banned(site, monkeypatch):
    ask, lost = RatingClient.apply_voiding, set()

    async def lose_the_first_answer_of_each_kind(*request, **options):
        effect = await ask(*request, **options)
        if (effect is None) not in lost:
            lost.add(effect is None)
            raise unavailable("the rating service")
        return effect

    monkeypatch.setattr(RatingClient, "apply_voiding", lose_the_first_answer_of_each_kind)
    async with users(site, 6) as [feeder, winner, bystander, helper, stranger, moderator]:
        make_moderator(site, moderator)
        await play([feeder, winner, bystander, helper], [feeder, bystander])
        for bad in ({}, {"partner_id": feeder.id}, {"partner_id": winner.id, "opponent_ids": [helper.id]}):
            assert await refusal(voiding_request(moderator, player_id=feeder.id, **bad)) == "bad_request"
        own = voiding_request(moderator, player_id=feeder.id, opponent_ids=[moderator.id])
        assert await reason(own) == "own_matches"
        _, request = await voiding_request(
            moderator, player_id=feeder.id, opponent_ids=[winner.id, stranger.id]
        )
        make_moderator(site, winner)
        assert await reason(moderator.call(request)) == "subject_is_moderator"
        sql(site, "UPDATE lobby.players SET moderator = false WHERE id = :id", id=winner.id)
        banned = "UPDATE lobby.players SET banned_until = now() + :hours * interval '1 hour' WHERE id = :id"
        sql(site, banned, id=winner.id, hours=1)
        made = (await moderator.call(request)).voiding
        assert [one.id for one in made.opponents] == [winner.id]
        await wait_for(moderator, made, voiding.VOIDING_STATE_VOIDED)
        assert lost == {True, False}
        sql(site, banned, id=winner.id, hours=-1)
        told = [await notices(one) for one in (feeder, winner, bystander, helper, stranger)]
        assert [[one.ratings.against_you for one in each] for each in told] == [
            [True],
            [True],
            [False],
            [False],
            [],
        ]
