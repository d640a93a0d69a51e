"""A verdict for people: the score sheet, and what came of the check."""

from collections.abc import Sequence

from kozel.v1.table_pb2 import ENDING_ON_TIME
from kozel_api.record_notes import noted_seats, noted_stop
from kozel_cli.columns import in_columns
from kozel_engine import Match, Record, SheetLine, Verdict


def describe(file_name: str, verdict: Verdict) -> str:
    lines = ["".join(letter if letter.isprintable() else "?" for letter in file_name)]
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
    return "\n".join(lines)


def _side_names(record: Record) -> list[str]:
    rules = record.rules
    names = [
        seat.player.name or f"{'bot' if seat.bot else 'seat'} {number}"
        for number, seat in enumerate(noted_seats(record.notes, rules))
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


def _ending(record: Record, match: Match) -> str:
    sides = _side_names(record)
    if match.goats:
        return f"The goat: {'; '.join(sides[side] for side in match.goats)}."
    stop = noted_stop(record.notes, record.rules)
    if stop and stop.goats:
        how = "lost at the time limit" if stop.ending == ENDING_ON_TIME else "resigned"
        return f"The match is unfinished; the file says that {sides[stop.goats[0]]} {how}."
    return "The match was abandoned." if stop or match.is_over else "The match is unfinished."
