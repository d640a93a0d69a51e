"""Writes and reads a match file's `result`. Anybody may have written it, so it is only a claim."""

from typing import Any

from kozel.v1 import archive_pb2, table_pb2
from kozel.v1.table_pb2 import Outcome
from kozel_api.rounds import outcome_of
from kozel_engine import Match, Record, margin

_ENDINGS = {
    "played_out": table_pb2.ENDING_PLAYED_OUT,
    "resigned": table_pb2.ENDING_RESIGNED,
    "abandoned": table_pb2.ENDING_ABANDONED,
    "on_time": table_pb2.ENDING_ON_TIME,
}
_STOPPERS = {"tournament": table_pb2.STOPPER_TOURNAMENT, "operator": table_pb2.STOPPER_OPERATOR}
_ENDING_WORDS = {value: word for word, value in _ENDINGS.items()}
_STOPPER_WORDS = {value: word for word, value in _STOPPERS.items()}
# The endings that cannot be told from a match's moves.
STOPS = (table_pb2.ENDING_RESIGNED, table_pb2.ENDING_ABANDONED, table_pb2.ENDING_ON_TIME)


def result_note(outcome: Outcome) -> dict[str, Any]:
    """Returns the `result` to write in a match file."""
    note: dict[str, Any] = {"ending": _ENDING_WORDS[outcome.ending], "goats": list(outcome.goats)}
    if outcome.stopped_by in _STOPPER_WORDS:
        note["stopped_by"] = _STOPPER_WORDS[outcome.stopped_by]
    if outcome.HasField("awarded_to"):
        note["awarded_to"] = outcome.awarded_to
    return note


def claimed_outcome(record: Record) -> Outcome | None:
    """Returns the outcome that the file claims, ignoring whatever cannot be understood."""
    result = record.notes.get("result")
    if not isinstance(result, dict):
        return None
    sides, named = range(record.rules.sides), result.get("goats")
    claim = Outcome(
        ending=_ENDINGS.get(str(result.get("ending")).strip().lower(), table_pb2.ENDING_UNSPECIFIED),
        goats=[side for side in sides if side in (named if isinstance(named, list) else [named])],
        stopped_by=_STOPPERS.get(str(result.get("stopped_by")), table_pb2.STOPPER_UNSPECIFIED),
        awarded_to=next((side for side in sides if side == result.get("awarded_to")), None),
    )
    return claim if claim.ending or claim.goats else None


def contradiction_in(record: Record, match: Match) -> archive_pb2.Contradiction.ValueType:
    """Returns how the file's result contradicts its moves, if it does."""
    claim, proved = claimed_outcome(record), outcome_of(match)
    if claim is None:
        return archive_pb2.CONTRADICTION_UNSPECIFIED
    if proved:
        if claim.goats and list(claim.goats) != sorted(proved.goats):
            return archive_pb2.CONTRADICTION_OTHER_GOATS
        if claim.ending in STOPS and claim.ending != proved.ending:
            return archive_pb2.CONTRADICTION_FINISHED
    elif claim.ending == table_pb2.ENDING_PLAYED_OUT:
        return archive_pb2.CONTRADICTION_UNFINISHED
    elif claim.ending == table_pb2.ENDING_ON_TIME and not _is_behind(match, list(claim.goats)):
        return archive_pb2.CONTRADICTION_NOT_BEHIND
    return archive_pb2.CONTRADICTION_UNSPECIFIED


def _is_behind(match: Match, goats: list[int]) -> bool:
    """Returns whether a time limit could have made these the goats: between rounds, with the worse score."""
    if match.is_in_round or match.rules.sides != 2:
        return False
    ahead = margin(match.rules, match.standing.score, 0)
    return bool(ahead) and goats in ([], [int(ahead > 0)])
