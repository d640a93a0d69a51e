from hashlib import sha256

from kozel.internal.v1 import lobby_pb2 as internal
from kozel.v1 import account_pb2
from kozel.v1 import moderation_pb2 as pb
from kozel_api.paging import page_of, place_of
from kozel_api.refusal import bad_request, forbidden
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.callers import signed_in_moderator, signed_in_person
from kozel_lobby.accounts.texts import clean_line
from kozel_lobby.chat import store as chat
from kozel_lobby.moderation import store, unread
from kozel_lobby.moderation.reported_play import play_at, report_of_match
from kozel_lobby.moderation.sanctions import LONGEST_NOTE, Sanctions
from kozel_lobby.moderation.voiding import store as voidings
from kozel_lobby.storage.ids import RequestIds
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import seating
from kozel_lobby.tables import store as tables
from kozel_runtime.rpc.metadata import Context, signed_in

PAGE_SIZE = 50
REPORTS = RateLimit("reports", 10, 86_400, reason="too_many_reports")


class ModerationService:
    """ModerationService but for voiding, with the methods AcknowledgeSanctions and SetModerator of others."""

    def __init__(self, stores: Stores, sanctions: Sanctions, rating: RatingClient, ids: RequestIds) -> None:
        self._stores = stores
        self._rating = rating
        self._sanctions = sanctions
        self._ids = ids

    async def ReportPlayer(
        self, request: pb.ReportPlayerRequest, context: Context
    ) -> pb.ReportPlayerResponse:
        player_id = signed_in(context).player_id
        if (
            not request.reason
            or request.reason not in pb.ReportReason.values()
            or request.player_id == player_id
        ):
            raise bad_request("a report is of another player, and has a reason")
        report = pb.Report(
            reason=request.reason, text=clean_line(request.text, LONGEST_NOTE), table_id=request.table_id
        )
        async with (
            self._stores.rate_limits.reserve(REPORTS, player_id) as charge,
            self._stores.transaction() as db,
        ):
            report.reporter.id = (await accounts.get_caller(db, player_id)).id
            report.player.id = (await accounts.get_person(db, request.player_id)).id
            if request.table_id:
                table = await tables.get_table(db, request.table_id)
                seated = seating.seated_ids(table)
                report.remarks.extend(await chat.remarks_at(db, request.table_id))
                was_there = report.player.id in (*seated, *(remark.speaker.id for remark in report.remarks))
                if player_id not in seated or not was_there:
                    raise forbidden("the two did not sit at that table", reason="report_of_another_table")
                if report.reason == pb.REPORT_REASON_CHEATING and (play := play_at(table, report)):
                    report.play.CopyFrom(play)
            report.id = self._ids.of("report", player_id, _content_hash(report))
            if await store.add_report(db, report):
                charge()
        return pb.ReportPlayerResponse()

    async def ReportMatch(self, request: pb.ReportMatchRequest, context: Context) -> pb.ReportMatchResponse:
        player_id = signed_in(context).player_id
        text = clean_line(request.text, LONGEST_NOTE)
        report = report_of_match(await self._rating.replay(request.match_id), request, player_id)
        report.text = text
        async with (
            self._stores.rate_limits.reserve(REPORTS, player_id) as charge,
            self._stores.transaction() as db,
        ):
            await accounts.get_caller(db, player_id)
            await accounts.get_person(db, report.player.id)
            # An onlooker cannot have a table's talk, which they never saw, put before a moderator.
            if report.play.reporter_played:
                report.remarks.extend(await chat.remarks_at(db, report.table_id))
            report.id = self._ids.of("report", player_id, _content_hash(report))
            if await store.add_report(db, report):
                charge()
        return pb.ReportMatchResponse()

    async def ListReports(self, request: pb.ListReportsRequest, context: Context) -> pb.ListReportsResponse:
        me = await signed_in_moderator(self._stores, context)
        async with self._stores.transaction() as db:
            return pb.ListReportsResponse(reports=await store.oldest_reports(db, me.id, PAGE_SIZE))

    async def Moderate(self, request: pb.ModerateRequest, context: Context) -> pb.ModerateResponse:
        measure = await self._sanctions.apply(await signed_in_moderator(self._stores, context), request)
        return pb.ModerateResponse(longer_stayed=measure.longer_stayed)

    async def ListMeasures(
        self, request: pb.ListMeasuresRequest, context: Context
    ) -> pb.ListMeasuresResponse:
        me = await signed_in_moderator(self._stores, context)
        async with self._stores.transaction() as db:
            found = await store.measures_before(db, me.id, place_of(request.page_token), PAGE_SIZE + 1)
            measures, token = page_of(found, PAGE_SIZE)
            await voidings.fill_in(db, [one.voiding for one in measures if one.voiding.id], me.id)
        return pb.ListMeasuresResponse(measures=measures, next_page_token=token)

    async def AcknowledgeSanctions(
        self, request: account_pb2.AcknowledgeSanctionsRequest, context: Context
    ) -> account_pb2.AcknowledgeSanctionsResponse:
        me = await signed_in_person(self._stores, context)
        async with self._stores.change() as change:
            await unread.acknowledge(change, me.id, request.up_to)
        return account_pb2.AcknowledgeSanctionsResponse()

    async def SetModerator(
        self, request: internal.SetModeratorRequest, context: Context
    ) -> internal.SetModeratorResponse:
        return internal.SetModeratorResponse(
            player=await self._sanctions.set_moderator(request.name, on=request.on)
        )


def _content_hash(report: pb.Report) -> str:
    """Hashes a report, so that it is a repeat only if the same and the player has said nothing since."""
    said = [remark.number for remark in report.remarks if remark.speaker.id == report.player.id]
    content = (report.player.id, report.table_id, report.reason, report.text, said[-1:])
    move = (report.play.round, report.play.move) if report.play.round else ()
    return sha256(repr(content + move).encode()).hexdigest()
