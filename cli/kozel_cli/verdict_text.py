"""Writes a verdict as text: the score sheet, and what came of the check."""

from collections.abc import Iterable, Sequence

from kozel.v1 import archive_pb2, table_pb2
from kozel_api.claims import claimed_outcome, contradiction_in
from kozel_api.record_notes import noted_seats
from kozel_cli.printing import in_columns, printable
from kozel_engine import Match, Record, SheetLine, Verdict

_CONTRADICTIONS = {
    archive_pb2.CONTRADICTION_OTHER_GOATS: "the moves give another goat",
    archive_pb2.CONTRADICTION_FINISHED: "the moves play the match to its end",
    archive_pb2.CONTRADICTION_UNFINISHED: "the moves stop before the match's end",
    archive_pb2.CONTRADICTION_NOT_BEHIND: "the moves do not leave that side behind at the end of a round",
}


def describe(file_name: str, verdict: Verdict) -> str:
    lines = [printable(file_name)]
    record, match = verdict.record, verdict.match
    if record and match and match.score_sheet:
        lines += _sheet(match, _side_names(record))
    if verdict.fault:
        lines.append(f"NOT OK ({verdict.fault.code}): {verdict.fault}")
    elif record and match:
        deals = (
            "every deal follows from the shuffle"
            if record.shuffle
            else "there is no shuffle to check the deals by"
        )
        lines.append(f"OK: the moves are legal, and {deals}. {_ending(record, match)}")
        if record.standing:
            score = ":".join(map(str, record.standing.score))
            lines.append(f"The file says that play began at {score}, which its moves do not prove.")
        lines += filter(None, [remark_on(verdict)])
    return "\n".join(lines)


def _side_names(record: Record) -> list[str]:
    rules = record.rules
    # As the site names them, in web/src/match/names.ts.
    names = [
        seat.player.name or f"{'Bot' if seat.bot else 'Player'} {number}"
        for number, seat in enumerate(noted_seats(record.notes, rules), 1)
    ]
    return [" + ".join(names[seat] for seat in rules.seats_of(side)) for side in range(rules.sides)]


def _sheet(match: Match, sides: Sequence[str]) -> list[str]:
    rows = [["round", "end", "hands", *sides, "eggs"]]
    rows += (_row(number, line) for number, line in enumerate(match.score_sheet, 1))
    return [f"  {line}" for line in in_columns(rows)]


def _row(number: int, line: SheetLine) -> list[str]:
    after = line.after
    scores = (
        f"{score} ({hanging} hanging)" if hanging else str(score)
        for score, hanging in zip(after.score, after.hanging, strict=True)
    )
    end = f"{line.end}, {line.knockout.replace('_', ' ')}" if line.knockout else line.end
    return [str(number), end, " ".join(f"{worth:2}" for worth in line.worth), *scores, str(after.eggs or "")]


def remark_on(verdict: Verdict) -> str:
    """Returns a sentence if the file is in order but its `result` contradicts its moves, or else ""."""
    record, match = verdict.record, verdict.match
    if verdict.fault or not record or not match or not (contradiction := contradiction_in(record, match)):
        return ""
    reason = _CONTRADICTIONS[contradiction]
    return f"The file's result contradicts its moves: it says that {_claim(record)}, but {reason}."


def _ending(record: Record, match: Match) -> str:
    if match.goats:
        return f"The goat: {_names(record, match.goats)}."
    if match.is_over:
        return "The match was abandoned."
    if claimed_outcome(record) and not contradiction_in(record, match):
        return f"The match is unfinished; the file says that {_claim(record)}."
    return "The match is unfinished."


def _claim(record: Record) -> str:
    claim = claimed_outcome(record)
    assert claim
    goats = _names(record, claim.goats) or "a side"
    if claim.ending == table_pb2.ENDING_RESIGNED:
        return f"{goats} resigned"
    if claim.ending == table_pb2.ENDING_ON_TIME:
        return f"{goats} lost at the time limit"
    if claim.ending != table_pb2.ENDING_ABANDONED:
        return f"{goats} lost"
    if claim.HasField("awarded_to"):
        return f"it was stopped, and awarded to {_names(record, [claim.awarded_to])}"
    return "it was stopped" if claim.stopped_by else "it was abandoned"


def _names(record: Record, sides: Iterable[int]) -> str:
    return "; ".join(map(_side_names(record).__getitem__, sides))
