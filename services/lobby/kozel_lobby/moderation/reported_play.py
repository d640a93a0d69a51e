"""What a report says of the play that it is about: the match, the move and the player's partner."""

from collections.abc import Sequence

from kozel.v1 import moderation_pb2 as pb
from kozel.v1.lobby_pb2 import Table
from kozel.v1.round_pb2 import MOVER_PLAYER, Move
from kozel.v1.rules_pb2 import Rules
from kozel.v1.table_pb2 import TableView
from kozel_api.refusal import bad_request, not_found

MATCH_REASONS = (pb.REPORT_REASON_CHEATING, pb.REPORT_REASON_SPOILING)


def report_of_match(view: TableView, request: pb.ReportMatchRequest, reporter_id: str) -> pb.Report:
    """Returns the report, without its id and text. Raises a refusal if the request does not fit the match."""
    if request.reason not in MATCH_REASONS:
        raise bad_request("a match is reported for cheating, or for spoiling the game")
    if view.practice:
        raise bad_request("a match against bots cannot be reported")
    seated = [seat.player.id for seat in view.seats]
    if request.seat >= len(seated):
        raise not_found("seat")
    player_id = seated[request.seat]
    if not player_id or player_id == reporter_id:
        raise bad_request("a report is of another player")
    report = pb.Report(reason=request.reason, table_id=view.table_id)
    report.reporter.id, report.player.id = reporter_id, player_id
    report.play.CopyFrom(_play(view.rules, view.rated, seated, report))
    report.play.from_replay = True
    if request.round or request.move:
        report.play.round, report.play.move = request.round, request.move
        report.play.action.CopyFrom(_chosen_move(view, request).action)
    return report


def play_at(table: Table, report: pb.Report) -> pb.ReportedPlay | None:
    """Returns the play that a report made at a table is about, or None if its player has no seat there."""
    seated = [place.player.id for place in table.places]
    return _play(table.rules, table.rated, seated, report) if report.player.id in seated else None


def _play(rules: Rules, rated: bool, seated: Sequence[str], report: pb.Report) -> pb.ReportedPlay:
    seat = seated.index(report.player.id)
    play = pb.ReportedPlay(
        seat=seat, rated=rated, pairs=rules.pairs, reporter_played=report.reporter.id in seated
    )
    if rules.pairs and (partner_id := seated[(seat + 2) % len(seated)]):
        play.partner.id = partner_id
    return play


def _chosen_move(view: TableView, request: pb.ReportMatchRequest) -> Move:
    if not 1 <= request.round <= len(view.rounds):
        raise not_found("round")
    moves = view.rounds[request.round - 1].moves
    if not 1 <= request.move <= len(moves):
        raise not_found("move")
    move = moves[request.move - 1]
    if move.seat != request.seat:
        raise bad_request("another seat made that move")
    if move.by != MOVER_PLAYER:
        raise bad_request("the player did not choose that move: a bot or the server made it")
    return move
