"""A tournament's standings as a CSV or Excel file."""

from typing import NamedTuple

from starlette.responses import Response

from kozel.v1 import tournament_pb2 as pb
from kozel_gateway.http.spreadsheet import DELETED_PLAYER, Rows, check_kind, spreadsheet


class _Language(NamedTuple):
    sheet: str
    headings: str
    headings_for_people: str
    withdrew: str
    absent: str
    apart: str
    longest_run: str


_LANGUAGES = {
    "en": _Language(
        "Standings",
        "Place|Pair|Player 1|Player 2|Wins|Losses|Buchholz|Head-to-head|Difference|Note",
        "Place|Name|Points|Wins|Losses|Rounds sat out|Difference|Note",
        "withdrew",
        "did not come",
        "withdrew early: games not counted",
        "Most wins in a row",
    ),
    "ru": _Language(
        "Таблица",
        "Место|Пара|Игрок 1|Игрок 2|Победы|Поражения|Бухгольц|Личные встречи|Разница очков|Примечание",
        "Место|Имя|Баллы|Победы|Поражения|Туры отдыха|Разница очков|Примечание",
        "снялись",
        "не явились",
        "выбыли рано, вне зачёта",
        "Побед подряд",
    ),
    "kk": _Language(
        "Кесте",
        "Орын|Жұп|1-ойыншы|2-ойыншы|Жеңіс|Жеңіліс|Бухгольц|Өзара кездесу|Ұпай айырмасы|Ескертпе",
        "Орын|Аты|Балл|Жеңіс|Жеңіліс|Демалған тур|Ұпай айырмасы|Ескертпе",
        "шығып кетті",
        "келмеді",
        "ерте шықты, есепке алынбайды",
        "Қатарынан жеңіс",
    ),
}
_BUCHHOLZ, _HEAD_TO_HEAD, _DIFFERENCE, _NOTE = 6, 7, 8, 9
_POINTS, _RESTS, _NOTE_ON_PERSON = 2, 5, 7


def standings_file(tournament: pb.Tournament, language: str, form: str = "csv") -> Response:
    check_kind(language, form)
    words = _LANGUAGES[language]
    rows = (_rows_of_people if tournament.settings.partners else _rows)(
        tournament, words, DELETED_PLAYER[language]
    )
    if tournament.settings.format == pb.FORMAT_WINNERS_STAY:
        _add_longest_runs(rows, tournament, words)
    return spreadsheet(rows, name=tournament.id, sheet=words.sheet, language=language, form=form)


def _add_longest_runs(rows: Rows, tournament: pb.Tournament, words: _Language) -> None:
    column = rows[0].index(words.headings.split("|")[_DIFFERENCE])
    rows[0].insert(column, words.longest_run)
    for row, placing in zip(rows[1:], tournament.standings, strict=True):
        row.insert(column, placing.longest_run)


def _note_on(entry: pb.Entry, words: _Language) -> str:
    return {pb.ENTRY_STATE_IN: "", pb.ENTRY_STATE_ABSENT: words.absent}.get(entry.state, words.withdrew)


def _names_in(entry: pb.Entry, deleted: str) -> list[str]:
    """A substitution in a pair that had only a name leaves a player who is nobody, and stays blank."""
    return [one.name or (deleted if one.id or one.person_id else "") for one in entry.pair.players]


def _rows_of_people(tournament: pb.Tournament, words: _Language, deleted: str) -> Rows:
    rows: Rows = [[*words.headings_for_people.split("|")]]
    for row in tournament.standings:
        entry = tournament.entries[row.entry - 1]
        name = "".join(_names_in(entry, deleted))
        points = int(row.points) if row.points.is_integer() else round(row.points, 2)
        counts = [row.wins, row.losses, row.rests, row.difference]
        rows.append([row.place, name, points, *counts, _note_on(entry, words)])
    # Only a tournament of rounds has points, and turns to sit out.
    unused = [] if tournament.settings.format == pb.FORMAT_SWISS else [_POINTS, _RESTS]
    if not any(row[_NOTE_ON_PERSON] for row in rows[1:]):
        unused.append(_NOTE_ON_PERSON)
    return [[cell for column, cell in enumerate(row) if column not in unused] for row in rows]


def _rows(tournament: pb.Tournament, words: _Language, deleted: str) -> Rows:
    rows: Rows = [[*words.headings.split("|")]]
    for row in tournament.standings:
        entry = tournament.entries[row.entry - 1]
        names = [entry.pair.name, *_names_in(entry, deleted), "", ""][:3]
        if row.apart:
            rows.append(["", *names, *[""] * 5, words.apart])
        else:
            counts = [row.wins, row.losses, row.buchholz, row.head_to_head, row.difference]
            rows.append([row.place, *names, *counts, _note_on(entry, words)])
    unused = {pb.FORMAT_SWISS: [_HEAD_TO_HEAD], pb.FORMAT_ROUND_ROBIN: [_BUCHHOLZ]}.get(
        tournament.settings.format, [_BUCHHOLZ, _HEAD_TO_HEAD]
    )
    if not any(row[_NOTE] for row in rows[1:]):
        unused.append(_NOTE)
    return [[cell for column, cell in enumerate(row) if column not in unused] for row in rows]
