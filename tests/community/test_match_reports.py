"""Reports of a finished match, and the partner that a report of cheating names."""

from kozel.v1 import account_pb2, talk_pb2
from kozel.v1 import moderation_pb2 as pb
from tests.community.moderating import ModeratorView, report
from tests.community.users import resign, sit_down, sql, users
from tests.refusals import reason, refusal


def report_match(reporter, match_id, seat, **options):
    return reporter.call(
        pb.ReportMatchRequest(match_id=match_id, seat=seat, reason=pb.REPORT_REASON_CHEATING, **options)
    )


async def test_a_match_is_reported_once_by_a_player_or_an_onlooker_within_the_limit(site):
    async with users(site, 6, guests=True) as [moderator, onlooker, *four]:
        suspect, victim, partner, other = four
        case, table = ModeratorView(site, moderator, suspect), await sit_down(four)
        await suspect.call(talk_pb2.SayRequest(table_id=table.id, text="I have the sixes"))
        assert await refusal(report_match(victim, table.id, 0)) == "not_found"
        await resign(table.id, [victim, other])
        assert await refusal(report_match(victim, "no\0match", 0)) == "not_found"
        assert await refusal(report_match(victim, table.id, 0, text="x" * 501)) == "bad_request"

        for reporter in (victim, victim, onlooker):
            assert await report_match(reporter, table.id, 0) == pb.ReportMatchResponse()
        played, watched = await case.reports()
        assert (played.play.partner.name, played.play.reporter_played) == (partner.name, True)
        assert [remark.text for remark in played.remarks] == ["I have the sixes"]
        assert (watched.play.reporter_played, len(watched.remarks)) == (False, 0)

        for number in range(9):
            await report_match(victim, table.id, 0, text=f"{number}")
        assert await reason(report_match(victim, table.id, 0, text="More")) == "too_many_reports"
        await report_match(victim, table.id, 0)

        for accused in (suspect, partner):
            assert await ModeratorView(site, accused, suspect).reports() == []
        close = pb.ModerateRequest(kind=pb.MEASURE_KIND_DISMISS, report_id=played.id)
        assert await reason(partner.call(close)) == "report_of_yourself"

        await partner.call(account_pb2.DeleteAccountRequest())
        assert await reason(report_match(onlooker, table.id, 2)) == "player_deleted"
        reports = await case.reports()
        assert [(one.play.partner.id, one.play.partner.name) for one in reports] == [(partner.id, "")] * 11
        for one in reports:
            await case.take("DISMISS", report_id=one.id)
        for reader, expected in ((moderator, 11), (suspect, 0)):
            log = (await reader.call(pb.ListMeasuresRequest())).measures
            dismissed = [one.player.id for one in log if one.kind == pb.MEASURE_KIND_DISMISS]
            assert dismissed.count(suspect.id) == expected


async def test_a_report_of_cheating_at_a_table_names_the_partner_even_if_stored_without_one(site):
    async with users(site, 5, guests=True) as [moderator, *four]:
        suspect, victim, partner, other = four
        case, table = ModeratorView(site, moderator, suspect), await sit_down(four)
        await report(victim, suspect, "CHEATING", table_id=table.id)
        [made] = await case.reports()
        assert (made.play.partner.name, made.play.from_replay) == (partner.name, False)

        earlier = pb.Report()
        earlier.CopyFrom(made)
        earlier.ClearField("play")
        stored = earlier.SerializeToString()
        sql(site, "UPDATE lobby.reports SET report = :stored WHERE id = :id", stored=stored, id=made.id)
        assert await case.reports() == [made]
        await case.take("DISMISS", report_id=made.id)
        await resign(table.id, [victim, other])
