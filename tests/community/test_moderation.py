"""What a second report, a second measure or a deletion must not undo, and what the player is told."""

import json

import pytest

from kozel.v1 import account_pb2, club_pb2, season_pb2, talk_pb2, tournament_pb2
from kozel.v1 import moderation_pb2 as pb
from kozel_client import Client, RefusedError
from tests.community.moderating import ModeratorView, report
from tests.community.users import PASSWORD, fresh_name, make_moderator, pair_up, sit_down, users
from tests.refusals import refusal

CENTURY = 876_000


async def sanctions_of(person):
    return (await person.call(account_pb2.GetMeRequest())).sanctions


@pytest.mark.parametrize(("kind", "field"), [("BAN", "banned_until"), ("MUTE", "muted_until")])
async def test_only_a_moderator_who_has_seen_a_sanction_can_shorten_it(site, kind, field):
    async with users(site, 4, guests=True) as [moderator, rude, *reporters]:
        case = ModeratorView(site, moderator, rude)
        for reporter in reporters:
            await report(reporter, rude)
        first, second = await case.reports()
        await case.take(kind, hours=CENTURY, report_id=first.id)
        answer = await case.take(kind, hours=24, report_id=second.id)
        assert await case.days_left(field) == 36_500
        assert answer.longer_stayed
        assert await case.reports() == []

        for hours in (24, 0):
            assert await refusal(case.take(kind, hours=hours, seen=second.status)) == "stale"
        await report(reporters[0], rude)
        [third] = await case.reports()
        assert await refusal(case.take("DISMISS", seen=second.status, report_id=third.id)) == "stale"
        await case.take(kind, hours=24, seen=third.status, report_id=third.id)
        assert await case.days_left(field) == 1


async def test_a_second_report_leaves_the_first_and_a_repeat_adds_nothing(site):
    async with users(site, 3, guests=True) as [moderator, rude, reporter]:
        case = ModeratorView(site, moderator, rude)
        await report(reporter, rude, "CHEATING", text="Signals")
        for _ in range(2):
            await report(reporter, rude, "NAME")
        reports = await case.reports()
        assert [(one.reason, one.text) for one in reports] == [
            (pb.REPORT_REASON_CHEATING, "Signals"),
            (pb.REPORT_REASON_NAME, ""),
        ]
        for one in reports:
            await case.take("DISMISS", report_id=one.id)


async def test_deleting_an_account_escapes_neither_a_report_nor_a_mute(site):
    async with (
        users(site, 3) as [rude, muted, blameless],
        users(site, 4, guests=True) as [moderator, reporter, one, other],
    ):
        case, table = ModeratorView(site, moderator, rude), await sit_down([rude, reporter])
        await rude.call(talk_pb2.SayRequest(table_id=table.id, text="Something rude"))
        await report(reporter, rude, table_id=table.id)
        await ModeratorView(site, moderator, muted).take("MUTE", hours=24)
        for person in (rude, muted, blameless):
            await person.call(account_pb2.DeleteAccountRequest(password=PASSWORD))

        [open_report] = await case.reports()
        assert (open_report.deleted_player.name, open_report.remarks[0].text) == (rude.name, "Something rude")
        for name in (rude.name, muted.name):
            assert await refusal(one.register(name, PASSWORD)) == "name_taken"
            assert await refusal(one.sign_in(name, PASSWORD)) == "wrong_password"
        await other.register(blameless.name, PASSWORD)

        await case.take("BAN", hours=24, report_id=open_report.id)
        assert await refusal(one.register(rude.name, PASSWORD)) == "name_taken"
        await case.take("BAN", hours=0)
        await one.register(rude.name, PASSWORD)


async def test_every_name_that_a_moderator_took_away_signs_its_owner_in_and_stays_taken(site):
    async with (
        users(site, 1) as [owner],
        users(site, 2, guests=True) as [moderator, other],
        Client(site.url) as phone,
    ):
        case, names = (
            ModeratorView(site, moderator, owner),
            [owner.name, *(fresh_name("Player") for _ in range(3))],
        )
        for name in names[1:]:
            await case.take("RENAME", new_name=name)
        assert [(await phone.sign_in(name, PASSWORD)).id for name in names] == [owner.id] * 4
        assert await refusal(case.take("RENAME", new_name=fresh_name(), seen={"name": names[0]})) == "stale"
        await owner.call(account_pb2.DeleteAccountRequest(password=PASSWORD))
        assert [await refusal(other.register(name, PASSWORD)) for name in names[:3]] == ["name_taken"] * 3


async def test_a_moderator_changes_the_texts_of_a_club_a_season_and_a_tournament_that_is_over(site):
    async with users(site, 1) as [owner], users(site, 1, guests=True) as [moderator]:
        make_moderator(site, moderator)
        rude = {"name": "Rude"}
        club = (await owner.call(club_pb2.FoundClubRequest(settings=rude | {"about": "Worse"}))).club
        days = {"first_day": "2026-01-01", "last_day": "2026-03-01"}
        season = await owner.call(season_pb2.CreateSeasonRequest(club_id=club.id, settings=rude | days))
        made = await owner.call(tournament_pb2.CreateTournamentRequest(settings=rude | {"in_person": True}))
        tournament = {"tournament_id": made.tournament.id}
        await owner.call(tournament_pb2.OrganiseRequest(**tournament, deed={"cancel": True}))

        for whom in ({"club_id": club.id}, {"season_id": season.season_id}, tournament):
            request = pb.ModerateRequest(kind=pb.MEASURE_KIND_RETITLE, new_name="Mild", seen=rude, **whom)
            await moderator.call(request)
            assert await refusal(moderator.call(request)) == "stale"
        removal = {"kind": pb.MEASURE_KIND_REMOVE_ABOUT}
        assert await refusal(moderator.call(pb.ModerateRequest(**removal, **tournament))) == "bad_request"
        await moderator.call(pb.ModerateRequest(**removal, club_id=club.id))

        shown = [
            (await owner.call(club_pb2.GetClubRequest(club_id=club.id))).club.settings,
            (await owner.call(season_pb2.GetSeasonRequest(season_id=season.season_id))).season.settings,
            (await owner.call(tournament_pb2.GetTournamentRequest(**tournament))).tournament.settings,
        ]
        assert ([one.name for one in shown], shown[0].about) == (["Mild"] * 3, "")
        told = [(one.old_name, one.new_name) for one in await sanctions_of(owner)]
        assert told == [*[("Rude", "Mild")] * 3, ("Worse", "")]


async def test_a_player_is_told_what_was_done_and_why_but_not_the_note_or_who_reported(site):
    async with users(site, 2) as [rude, partner], users(site, 2, guests=True) as [moderator, reporter]:
        case, pair, new_name = (
            ModeratorView(site, moderator, rude),
            await pair_up(rude, partner, "Rude"),
            fresh_name(),
        )
        await report(reporter, rude)
        [open_report] = await case.reports()
        await case.take("MUTE", hours=2, report_id=open_report.id, note=f"{reporter.name} complained")
        await case.take("RENAME", new_name=new_name)
        await case.take("RENAME", pair_id=pair.id)

        assert (await rude.inbox()).has_sanctions
        mute, *renames = told = await sanctions_of(rude)
        me = await rude.call(account_pb2.GetMeRequest())
        assert (mute.reason, mute.until) == (pb.REPORT_REASON_ABUSE, me.muted_until)
        assert [(one.old_name, one.new_name, one.of_pair) for one in renames] == [
            (rude.name, new_name, False),
            ("Rude", "", True),
        ]
        assert await sanctions_of(partner) == renames[1:]
        export = json.loads((await rude.call(account_pb2.ExportMyDataRequest())).file)
        assert len(export["measures"]) == 2
        hidden = (reporter.name, reporter.id, moderator.id)
        assert [secret for secret in hidden if secret in f"{told}{export}"] == []
        await rude.call(account_pb2.AcknowledgeSanctionsRequest(up_to=renames[0].number))
        assert await sanctions_of(rude) == renames[1:]

        await case.take("BAN", hours=24, reason="REPORT_REASON_CHEATING")
        answer = await rude.call(account_pb2.GetMeRequest())
        assert not answer.HasField("player")
        assert [(one.kind, one.reason) for one in answer.sanctions] == [
            (pb.MEASURE_KIND_BAN, pb.REPORT_REASON_CHEATING)
        ]
        with pytest.raises(RefusedError) as raised:
            await rude.sign_in(new_name, PASSWORD)
        assert raised.value.error.reason == "banned_for_cheating"
        await case.take("BAN", hours=0)
        assert await sanctions_of(rude) == []
