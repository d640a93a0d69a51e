"""What the holder of a table's code may do: keep that table's sheet, and confirm or dispute it."""

from kozel.v1 import score_sheet_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_NO_WINNER, ERROR_CODE_TOO_EARLY
from kozel.v1.tournament_pb2 import AUTHORITY_DEPUTY, ROUND_STATE_PAIRED, Deed, TypedResult
from kozel_api.refusal import RefusedError, bad_request, forbidden, stale
from kozel_api.rules import rules_from_proto
from kozel_engine import margin
from kozel_lobby.score_sheets.scoring import Tally, tally_of
from kozel_lobby.score_sheets.table_games import TableGame, game_named
from kozel_lobby.tournaments.play import organiser_actions
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.play.games import entries_of
from kozel_lobby.tournaments.play.typed_results import MAX_SCORE

_DEVICE_LENGTHS = range(16, 65)
# This keeps anybody from using up a sheet's revisions.
_MAX_REVISION_STEP = 10_000


def save(event: Event, table: int, request: pb.SaveTableSheetRequest) -> None:
    """Replaces the game's sheet, and gives the game its running score."""
    at, sent = _open_game(event, table, request.game_id), request.sheet
    stored, keeper = at.game.sheet, _keeper(event, at, request.device)
    if stored.keeper == keeper:
        # The device may not have heard that its last change was saved, and changes may arrive out of order.
        if sent.revision <= stored.revision:
            return
    elif request.seen_revision != stored.revision:
        raise _sheet_changed()
    if not 0 < sent.revision - stored.revision <= _MAX_REVISION_STEP:
        raise bad_request(f"the revision is 1 to {_MAX_REVISION_STEP} above the stored one")
    sent.DiscardUnknownFields()
    tally = tally_of(rules_from_proto(event.settings.rules), sent.rounds)
    if max(tally.standing.score) > MAX_SCORE:
        raise bad_request(f"a score is at most {MAX_SCORE}")
    winner = _winner(event, tally, stopped=sent.stopped)
    stored.CopyFrom(
        pb.Sheet(
            rounds=sent.rounds,
            stopped=sent.stopped,
            revision=sent.revision,
            state=pb.SHEET_STATE_IN_PLAY if winner is None else pb.SHEET_STATE_FINISHED,
            winner=winner or 0,
            keeper=keeper,
            entries=entries_of(at.game),
        )
    )
    at.game.score[:] = tally.standing.score


def answer(event: Event, table: int, request: pb.AnswerTableSheetRequest) -> None:
    """Makes a finished sheet the game's result, or marks it as disputed."""
    at = _open_game(event, table, request.game_id)
    sheet, keeper = at.game.sheet, _keeper(event, at, request.device)
    if request.seen_revision != sheet.revision:
        raise _sheet_changed()
    if sheet.state not in (pb.SHEET_STATE_FINISHED, pb.SHEET_STATE_DISPUTED):
        raise RefusedError(ERROR_CODE_TOO_EARLY, "the match is not over", reason="sheet_not_finished")
    if not request.agree:
        sheet.state = pb.SHEET_STATE_DISPUTED
    elif keeper == sheet.keeper:
        raise forbidden("the device that kept the sheet cannot confirm it", reason="sheet_is_yours")
    elif event.round.state == ROUND_STATE_PAIRED:
        # A typed result would start the round, at every table.
        raise RefusedError(ERROR_CODE_TOO_EARLY, "the round has not started", reason="sheet_before_round")
    else:
        _record(event, table, at)


def _record(event: Event, table: int, at: TableGame) -> None:
    game, lines = at.game, len(event.log)
    winner = game.entries[game.sheet.winner]
    result = TypedResult(round=at.round, game=at.place, entries=game.entries, score=game.score, winner=winner)
    organiser_actions.apply(event, Deed(result=result), "", authority=AUTHORITY_DEPUTY)
    next(line for line in event.log[lines:] if line.deed.HasField("result")).confirmed_at_table = table


def _open_game(event: Event, table: int, game_id: str) -> TableGame:
    at = game_named(event.tournament, table, game_id)
    if at is None:
        raise stale("this game is no longer at this table", reason="sheet_game_gone")
    if at.game.decision:
        raise stale("the game has its result", reason="sheet_has_result")
    event.check_not_over()
    return at


def _winner(event: Event, tally: Tally, *, stopped: bool) -> int | None:
    """Returns the side that has won, or None while the match goes on."""
    if tally.goats:
        return 1 - tally.goats[0]
    if not stopped:
        return None
    if not event.settings.round_minutes:
        raise forbidden("the round has no time limit", reason="sheet_no_time_limit")
    ahead = margin(rules_from_proto(event.settings.rules), tally.standing.score, 0)
    if not ahead:
        raise RefusedError(ERROR_CODE_NO_WINNER, "the scores are equal: play another round")
    return int(ahead < 0)


def _keeper(event: Event, at: TableGame, device: str) -> bytes:
    if len(device) not in _DEVICE_LENGTHS:
        raise bad_request(f"device has {_DEVICE_LENGTHS[0]} to {_DEVICE_LENGTHS[-1]} characters")
    return at.keeper(event.tournament, device)


def _sheet_changed() -> RefusedError:
    return stale("the sheet has been changed on another device", reason="sheet_changed")
