"""Who may call what. Every row aims at something of one owner's, whom none of the callers has met."""

from typing import NamedTuple

from kozel.v1 import (
    account_pb2,
    archive_pb2,
    arrangement_pb2,
    call_pb2,
    club_evening_pb2,
    club_pb2,
    fair_play_pb2,
    leaderboard_pb2,
    lobby_pb2,
    meeting_pb2,
    moderation_pb2,
    people_pb2,
    picture_pb2,
    pool_pb2,
    progress_pb2,
    puzzle_pb2,
    queue_pb2,
    rating_pb2,
    review_pb2,
    roster_pb2,
    score_sheet_pb2,
    season_pb2,
    talk_pb2,
    telegram_pb2,
    tournament_pb2,
)
from tests.club_evenings.evening_driver import later_week
from tests.community.users import PASSWORD, fresh_name
from tests.meetings.booking_driver import HOUR, in_seconds
from tests.puzzles.solving import first_attempt
from tests.seasons.season_driver import SEASON

OK, OUT = "ok", "not_signed_in"


class Answers(NamedTuple):
    nobody: str
    guest: str
    player: str
    # With the token that they had before the ban.
    banned: str
    # The owner of another club.
    rival: str


def for_sessions(answer):
    return Answers(OUT, answer, answer, OUT, answer)


def for_accounts(answer):
    return for_sessions(answer)._replace(guest="account_needed")


ANYONE = Answers(OK, OK, OK, OK, OK)
SESSIONS, ACCOUNTS = for_sessions(OK), for_accounts(OK)
FORBIDDEN, MEMBERS_ONLY = for_sessions("forbidden"), for_sessions("members_only")
# The owner, though a moderator, is refused these too.
OWN_CASE = for_sessions("forbidden")
SIGNING_IN = Answers("wrong_password", "wrong_password", OK, "banned", OK)
WRONG_PASSWORD = Answers(*["wrong_password"] * 5)
NOT_FOUND = Answers(*["not_found"] * 5)


def account_rows(me, owner):
    """Returns the account methods' rows. Each may end the caller's session, so each gets a new caller."""
    pb = account_pb2
    return [
        (pb.SignInAsGuestRequest(name="Guest"), ANYONE),
        (pb.GetMeRequest(), ANYONE),
        (pb.SignUpRequest(name=fresh_name(), password=PASSWORD), ANYONE),
        (pb.RegisterRequest(name=fresh_name(), password=PASSWORD), FORBIDDEN._replace(guest=OK)),
        (pb.SignInRequest(name=me.name, password=PASSWORD), SIGNING_IN),
        (pb.RecoverRequest(name=me.name, recovery_code=me.code, new_password=PASSWORD * 2), SIGNING_IN),
        (
            pb.RecoverRequest(name=owner.name, recovery_code=me.code, new_password=PASSWORD * 2),
            WRONG_PASSWORD,
        ),
        (pb.ChangePasswordRequest(password=PASSWORD, new_password=PASSWORD * 2), ACCOUNTS),
        (pb.RenewRecoveryCodeRequest(password=PASSWORD), ACCOUNTS),
        (pb.SignOutRequest(everywhere=True), ANYONE),
        (pb.ExportMyDataRequest(), SESSIONS),
        (pb.PrepareDownloadRequest(export=True), SESSIONS),
        (pb.ChooseFaceRequest(face=1), SESSIONS),
        (pb.AcknowledgeSanctionsRequest(up_to=1), SESSIONS),
        (pb.DeleteAccountRequest(password=PASSWORD), SESSIONS),
        (lobby_pb2.PlayOnRequest(match_id="a guess"), for_sessions("not_found")),
        (call_pb2.AddPushSubscriptionRequest(), for_sessions("bad_request")),
        (telegram_pb2.ConfirmTelegramLinkRequest(password=PASSWORD), for_accounts("stale")),
        (score_sheet_pb2.GetTableSheetRequest(code="a guess"), NOT_FOUND),
        (score_sheet_pb2.SaveTableSheetRequest(code="a guess"), NOT_FOUND),
        (score_sheet_pb2.AnswerTableSheetRequest(code="a guess"), NOT_FOUND),
        (telegram_pb2.SignInWithTelegramRequest(code="a guess"), NOT_FOUND),
        (telegram_pb2.CheckTelegramSignInRequest(code="a guess"), NOT_FOUND),
        (telegram_pb2.SetPasswordWithTelegramRequest(code="a guess"), for_sessions("not_found")),
    ]


def roster_rows(belongings):
    pb, club, evening = roster_pb2, belongings.club_id, belongings.in_person_id
    person, namesake = belongings.person_id, belongings.namesake_id
    return [
        (pb.GetRosterRequest(club_id=club), MEMBERS_ONLY),
        (pb.AddPeopleRequest(club_id=club, names=["Newcomer"]), MEMBERS_ONLY),
        (pb.RenamePersonRequest(person_id=person, name="Renamed"), MEMBERS_ONLY),
        (pb.ClaimPersonRequest(person_id=person), MEMBERS_ONLY),
        (pb.AnswerClaimRequest(person_id=person, player_id=belongings.owner_id), MEMBERS_ONLY),
        (pb.WithdrawClaimRequest(club_id=club), MEMBERS_ONLY),
        (pb.MergePeopleRequest(keep_person_id=person, other_person_id=namesake), MEMBERS_ONLY),
        (pb.SeparatePersonRequest(person_id=namesake), MEMBERS_ONLY),
        (pb.RemovePersonRequest(person_id=namesake), MEMBERS_ONLY),
        (pb.LinkTypedNamesRequest(club_id=club), MEMBERS_ONLY),
        (pb.GetAttendanceRequest(tournament_id=evening), FORBIDDEN),
        (pb.MarkAttendanceRequest(tournament_id=evening, people=[{"person_id": person}]), FORBIDDEN),
    ]


def arrangement_rows(belongings):
    pb, game = arrangement_pb2, {"arrangement_id": belongings.arrangement_id}
    pairs = {"pair_id": belongings.pair_id, "opponent_pair_id": belongings.opponents_id}
    return [
        (pb.ChallengePairRequest(**pairs, request_id="the owner's"), for_accounts("forbidden")),
        (pb.GetArrangementRequest(**game), ANYONE),
        (pb.ProposeTimeRequest(**game, steps_seen=1), FORBIDDEN),
        (pb.AnswerProposalRequest(**game, steps_seen=2), FORBIDDEN),
        (pb.CallOffArrangementRequest(**game), FORBIDDEN),
        (pb.DismissArrangementRequest(**game), SESSIONS),
    ]


def fair_play_rows(belongings):
    pb, two = fair_play_pb2, dict(zip(("player_id", "partner_id"), belongings.suspect_ids, strict=False))
    return [
        (pb.ListFlaggedPartnersRequest(), FORBIDDEN),
        (pb.ListPartnershipsRequest(player_id=belongings.partner_id), FORBIDDEN),
        (pb.GetPartnerEvidenceRequest(**two), FORBIDDEN),
        (pb.MarkPartnersSeenRequest(**two), FORBIDDEN),
        (pb.ListFeedersRequest(), FORBIDDEN),
        (pb.MarkFeederSeenRequest(player_id=belongings.feeder_id), FORBIDDEN),
    ]


def other_rows(me, belongings):
    """Returns the other methods' rows, in an order in which the owner can make all the calls."""
    owner, partner, pair = belongings.owner_id, belongings.partner_id, belongings.pair_id
    club, gathering, finished = belongings.club_id, belongings.gathering_id, belongings.finished_id
    online, in_person, booking = belongings.online_id, belongings.in_person_id, belongings.booking_id
    return [
        (lobby_pb2.GetSiteRequest(), ANYONE),
        (lobby_pb2.GetHallRequest(), ANYONE),
        (lobby_pb2.GetInboxRequest(), SESSIONS),
        (lobby_pb2.ListMyTablesRequest(), SESSIONS),
        (lobby_pb2.GetTableRequest(table_id=belongings.playing_id), ANYONE),
        (lobby_pb2.OpenTableRequest(rated=True), ACCOUNTS),
        (lobby_pb2.OpenTableRequest(club_id=club), MEMBERS_ONLY),
        (lobby_pb2.OpenTableRequest(pair_id=pair), FORBIDDEN),
        (lobby_pb2.TakeSeatRequest(table_id=gathering, seat=1), MEMBERS_ONLY),
        (lobby_pb2.LeaveSeatRequest(table_id=gathering), SESSIONS),
        (lobby_pb2.FreeSeatRequest(table_id=gathering, player_id=partner), FORBIDDEN),
        (lobby_pb2.PlayAgainRequest(table_id=finished), FORBIDDEN),
        (queue_pb2.JoinQueueRequest(rated=True), ACCOUNTS),
        (queue_pb2.JoinQueueRequest(pair_id=pair), FORBIDDEN),
        (queue_pb2.ConfirmMatchRequest(ready_check_id=gathering), SESSIONS),
        (queue_pb2.LeaveQueueRequest(), SESSIONS),
        (pool_pb2.CallMeRequest(table_id=gathering), for_sessions("not_joined")),
        (pool_pb2.DeclineMatchRequest(ready_check_id=gathering), SESSIONS),
        (pool_pb2.AnswerSmallGameRequest(accept=True), SESSIONS),
        (pool_pb2.GetTablePoolRequest(table_id=gathering), SESSIONS),
        (pool_pb2.DismissNotesRequest(), SESSIONS),
        (call_pb2.GetCallSettingsRequest(), ANYONE),
        (call_pb2.ChangeCallSettingsRequest(daily_cap=5), SESSIONS),
        (call_pb2.SetCallLocaleRequest(locale={"language": "kk"}), SESSIONS),
        (call_pb2.SendTestCallRequest(), SESSIONS),
        (call_pb2.RemoveCallAddressRequest(address_id=owner), SESSIONS),
        (call_pb2.RemovePushSubscriptionRequest(), ANYONE),
        (meeting_pb2.BookTableRequest(table={"club_id": club}, starts_at=in_seconds(HOUR)), MEMBERS_ONLY),
        (meeting_pb2.BookTableRequest(table={"rated": True}, starts_at=in_seconds(HOUR)), ACCOUNTS),
        (meeting_pb2.GetBookingRequest(booking_id=booking), ANYONE),
        (meeting_pb2.BookSeatRequest(booking_id=booking), MEMBERS_ONLY),
        (meeting_pb2.FreeBookedSeatRequest(booking_id=booking, player_id=partner), FORBIDDEN),
        (meeting_pb2.BeginEarlyRequest(booking_id=booking), FORBIDDEN),
        (meeting_pb2.MoveBookingRequest(booking_id=booking, starts_at=in_seconds(2 * HOUR)), FORBIDDEN),
        (meeting_pb2.CancelBookingRequest(booking_id=booking), FORBIDDEN),
        *arrangement_rows(belongings),
        (meeting_pb2.GetEveningRequest(), ANYONE),
        (meeting_pb2.AttendEveningRequest(starts_at={"seconds": belongings.evening_at or 0}), SESSIONS),
        (talk_pb2.SayRequest(table_id=gathering, text="Hello"), FORBIDDEN),
        (talk_pb2.ListRemarksRequest(table_id=gathering), FORBIDDEN),
        (club_pb2.FoundClubRequest(settings={"name": "Ours", "admission": "ADMISSION_BY_LINK"}), ACCOUNTS),
        (club_pb2.GetClubRequest(club_id=club), ANYONE),
        (club_pb2.ListClubsRequest(), ANYONE),
        (club_pb2.JoinClubRequest(club_id=club, code="a guess"), for_accounts("members_only")),
        (club_pb2.EditClubRequest(club_id=club, new_code=True), MEMBERS_ONLY),
        (club_pb2.EditClubRequest(club_id=club, emblem=1), MEMBERS_ONLY),
        (club_pb2.SetRoleRequest(club_id=club, player_id=partner, role="ROLE_OFFICER"), MEMBERS_ONLY),
        (club_pb2.AnnounceRequest(club_id=club, text="Hello"), MEMBERS_ONLY),
        (club_pb2.DeleteAnnouncementRequest(club_id=club, announcement_id=belongings.news_id), MEMBERS_ONLY),
        (
            club_evening_pb2.SetClubEveningRequest(
                club_id=club, settings={"name": "Ours", "weekday": 4, "local_time": "19:00"}
            ),
            MEMBERS_ONLY,
        ),
        (club_evening_pb2.GetClubEveningRequest(club_id=club), MEMBERS_ONLY),
        (club_evening_pb2.ChangeEveningWeekRequest(club_id=club, week=later_week()), MEMBERS_ONLY),
        (club_evening_pb2.AttendClubEveningRequest(club_id=club, week=later_week()), MEMBERS_ONLY),
        (club_evening_pb2.MakeEveningTournamentRequest(club_id=club, week=later_week()), MEMBERS_ONLY),
        (club_evening_pb2.GetEveningCalendarRequest(calendar_key=belongings.calendar_key), ANYONE),
        (club_pb2.CallClubRequest(table_id=gathering), FORBIDDEN),
        *roster_rows(belongings),
        (telegram_pb2.GetTelegramRequest(), ANYONE),
        (telegram_pb2.StartTelegramLinkRequest(), SESSIONS),
        (telegram_pb2.UnlinkTelegramRequest(), SESSIONS),
        (telegram_pb2.GetTelegramGroupRequest(club_id=club), MEMBERS_ONLY),
        (telegram_pb2.StartTelegramGroupLinkRequest(club_id=club), MEMBERS_ONLY),
        (telegram_pb2.SetTelegramGroupLanguageRequest(club_id=club), MEMBERS_ONLY),
        (telegram_pb2.UnlinkTelegramGroupRequest(club_id=club), MEMBERS_ONLY),
        (club_pb2.LeaveClubRequest(club_id=club), SESSIONS),
        (
            tournament_pb2.CreateTournamentRequest(settings={"name": "Ours", "club_id": club}),
            for_accounts("members_only"),
        ),
        (
            tournament_pb2.CreateTournamentRequest(copy_of=in_person, copy_entries=True),
            for_accounts("forbidden"),
        ),
        (tournament_pb2.GetTournamentRequest(tournament_id=online), ANYONE),
        (tournament_pb2.ListTournamentLogRequest(tournament_id=online), ANYONE),
        (tournament_pb2.ListTournamentsRequest(), ANYONE),
        (tournament_pb2.ListTournamentsRequest(club_id=club), Answers(*["members_only"] * 5)),
        (
            tournament_pb2.EnterTournamentRequest(tournament_id=online, pair_id=pair),
            for_accounts("forbidden"),
        ),
        (
            tournament_pb2.EnterTournamentRequest(tournament_id=online, pair_id=me.pair_id),
            for_accounts("members_only"),
        ),
        (tournament_pb2.CheckInEntryRequest(tournament_id=online), for_sessions("not_found")),
        (tournament_pb2.WithdrawEntryRequest(tournament_id=online), SESSIONS),
        (tournament_pb2.OrganiseRequest(tournament_id=online, deed={"cancel": True}), FORBIDDEN),
        (tournament_pb2.ImportEntriesRequest(tournament_id=in_person, file=b"A;B", save=True), FORBIDDEN),
        (season_pb2.CreateSeasonRequest(club_id=club, settings=SEASON), MEMBERS_ONLY),
        (season_pb2.GetSeasonRequest(season_id=belongings.season_id), ANYONE),
        (season_pb2.ListSeasonsRequest(club_id=club), Answers(*["members_only"] * 5)),
        (season_pb2.EditSeasonRequest(season_id=belongings.season_id, leave_out=online), MEMBERS_ONLY),
        (season_pb2.DeleteSeasonRequest(season_id=belongings.season_id), MEMBERS_ONLY),
        (season_pb2.ListTitlesRequest(player_id=owner), ANYONE),
        (season_pb2.ListTitlesRequest(pair_id=pair), ANYONE),
        (score_sheet_pb2.ListTableCodesRequest(tournament_id=in_person, replace=True), FORBIDDEN),
        (archive_pb2.ListMatchesRequest(), SESSIONS),
        (archive_pb2.ListMatchesRequest(player_id=owner), ANYONE),
        (archive_pb2.ListMatchesRequest(pair_id=pair), ANYONE),
        (archive_pb2.GetMatchRequest(match_id=finished), ANYONE),
        (archive_pb2.CheckRecordRequest(file=b"{}"), ANYONE),
        (picture_pb2.PreparePictureRequest(jpeg=b"\xff\xd8\xff"), ANYONE),
        (review_pb2.GetReviewRequest(match_id=finished), ANYONE),
        (puzzle_pb2.GetPuzzleRequest(), ANYONE),
        (puzzle_pb2.GetSolverRequest(), ANYONE),
        (first_attempt(), ANYONE),
        (progress_pb2.GetProgressRequest(), SESSIONS),
        (progress_pb2.GetProgressRequest(player_id=owner), ANYONE),
        (progress_pb2.GetMatchAccuracyRequest(match_id=finished), ANYONE),
        (progress_pb2.ListAccuraciesRequest(), SESSIONS),
        (progress_pb2.ShowProgressRequest(), SESSIONS),
        (rating_pb2.GetLeaderboardRequest(), ANYONE),
        (leaderboard_pb2.FindLeadersRequest(search="Әлия"), ANYONE),
        (leaderboard_pb2.FindLeadersRequest(club_id=club), Answers(*["members_only"] * 5)),
        (rating_pb2.GetProfileRequest(player_id=owner), ANYONE),
        (moderation_pb2.ReportPlayerRequest(player_id=partner, reason=1, table_id=finished), FORBIDDEN),
        (moderation_pb2.ReportMatchRequest(match_id=finished, reason=2), SESSIONS),
        *fair_play_rows(belongings),
        (moderation_pb2.ListReportsRequest(), FORBIDDEN),
        (moderation_pb2.ListMeasuresRequest(), FORBIDDEN),
        (
            moderation_pb2.PreviewVoidingRequest(choice={"player_id": partner, "opponent_ids": [pair]}),
            FORBIDDEN,
        ),
        (moderation_pb2.ListVoidingsRequest(player_id=partner), FORBIDDEN),
        (
            moderation_pb2.VoidMatchesRequest(choice={"player_id": partner, "partner_id": owner}, up_to=1),
            OWN_CASE,
        ),
        (moderation_pb2.UndoVoidingRequest(voiding_id=finished), OWN_CASE),
        (moderation_pb2.ModerateRequest(kind="MEASURE_KIND_RENAME", pair_id=pair, new_name="X"), FORBIDDEN),
        (people_pb2.GetPlayerRequest(player_id=owner), ANYONE),
        (people_pb2.GetPairRequest(pair_id=pair), ANYONE),
        (people_pb2.ListMyPeopleRequest(), SESSIONS),
        (people_pb2.GetInvitationRequest(invitation_id=belongings.invitation_id), ANYONE),
        (
            people_pb2.InviteRequest(kind="INVITATION_KIND_TABLE", table_id=gathering, player_id=partner),
            for_accounts("forbidden"),
        ),
        (
            people_pb2.AnswerInvitationRequest(invitation_id=belongings.invitation_id, accept=True),
            for_sessions("not_found"),
        ),
        (people_pb2.SetRegardRequest(player_id=owner, regard="REGARD_BLOCKED"), SESSIONS),
        (people_pb2.RenamePairRequest(pair_id=pair, name="Ours"), FORBIDDEN),
        (people_pb2.LeavePairRequest(pair_id=pair), FORBIDDEN),
    ]


def muted_requests(belongings):
    """Returns each way to put words before others. The owner, once muted, is refused them all."""
    club, in_person, rude = belongings.club_id, belongings.in_person_id, "Rude words"
    evening = {"name": rude, "weekday": 4, "local_time": "19:00"}
    return [
        talk_pb2.SayRequest(table_id=belongings.gathering_id, text=rude),
        people_pb2.RenamePairRequest(pair_id=belongings.pair_id, name=rude),
        club_pb2.FoundClubRequest(settings={"name": rude}),
        club_pb2.EditClubRequest(club_id=club, settings={"name": rude}),
        club_pb2.AnnounceRequest(club_id=club, text=rude),
        club_evening_pb2.SetClubEveningRequest(club_id=club, settings=evening),
        club_evening_pb2.MakeEveningTournamentRequest(
            club_id=club, week=later_week(), settings={"name": rude}
        ),
        season_pb2.CreateSeasonRequest(club_id=club, settings=SEASON),
        season_pb2.EditSeasonRequest(season_id=belongings.season_id, settings=SEASON | {"name": rude}),
        roster_pb2.AddPeopleRequest(club_id=club, names=[rude]),
        roster_pb2.RenamePersonRequest(person_id=belongings.person_id, name=rude),
        roster_pb2.MarkAttendanceRequest(tournament_id=in_person, people=[{"name": rude}]),
        tournament_pb2.CreateTournamentRequest(settings={"name": rude}),
        tournament_pb2.OrganiseRequest(tournament_id=in_person, deed={"settings": {"name": rude}}),
        tournament_pb2.OrganiseRequest(tournament_id=in_person, deed={"add": {"name": rude}}),
        tournament_pb2.ImportEntriesRequest(tournament_id=in_person, file=b"Rude;Words", save=True),
    ]


def route_rows(belongings):
    """Returns paths with their statuses, by route. No route but the API's looks at a session."""
    finished, season = belongings.finished_id, belongings.season_id
    previews = (
        f"/t/{belongings.gathering_id}",
        f"/b/{belongings.booking_id}",
        f"/i/{belongings.invitation_id}",
        f"/clubs/{belongings.club_id}",
        f"/tournaments/{belongings.online_id}",
        f"/seasons/{season}",
        f"/matches/{finished}",
    )
    return {
        "/api/{path:path}": {"/api/kozel.v1.AccountService/ExportMyData": 405},
        "/matches/{match_id}.json": {
            f"/matches/{finished}.json": 200,
            f"/matches/{belongings.playing_id}.json": 404,
        },
        "/tournaments/{tournament_id}/standings.{form}": {
            f"/tournaments/{belongings.online_id}/standings.csv": 200
        },
        "/seasons/{season_id}/{table}.{form}": {f"/seasons/{season}/people.csv": 200},
        "/calendar/{name}.ics": {
            f"/calendar/{belongings.booking_id}.ics": 200,
            f"/calendar/club-{belongings.calendar_key}.ics": 200,
            f"/calendar/club-{belongings.club_id}-{belongings.owner_id}-{finished}.ics": 404,
        },
        "/downloads/{token}/{name}": {
            f"/downloads/{belongings.owner_id}/kozel-my-data.json": 404,
            f"/downloads/{belongings.owner_id}/kozel.jpg": 404,
        },
        "/healthz": {"/healthz": 200},
        "/readyz": {"/readyz": 200},
        "/metrics": {"/metrics": 404},
        "/{path:path}": dict.fromkeys(previews, 200),
    }


def frame_rows(belongings):
    """Returns each kind of frame on a stranger's socket, with a part of the frame that answers it."""
    return [
        ({"join": {"ticket": belongings.ticket}}, "ERROR_CODE_BAD_TICKET"),
        ({"watch": {"tableId": belongings.playing_id}}, "ERROR_CODE_NOT_FOUND"),
        ({"command": {"id": "1", "resign": True}}, "ERROR_CODE_NOT_JOINED"),
        ({"follow": {"tableId": belongings.gathering_id}}, "tableChanged"),
        ({"listen": {"pageId": belongings.club_id}}, "pageChanged"),
        ({"ping": {}}, "heartbeat"),
    ]
