"""A tournament's standings as a CSV or Excel file."""

from typing import NamedTuple

from starlette.responses import Response

from kozel.v1 import tournament_pb2 as pb
from kozel_gateway.http.spreadsheet import Rows, check_kind, spreadsheet


class _Language(NamedTuple):
    sheet: str
    headings: str
    withdrew: str
    absent: str
    apart: str


_LANGUAGES = {
    "en": _Language(
        "Standings",
        "Place|Pair|Player 1|Player 2|Wins|Losses|Buchholz|Head-to-head|Difference|Note",
        "withdrew",
        "did not come",
        "withdrew early: games not counted",
    ),
    "ru": _Language(
        "Таблица",
        "Место|Пара|Игрок 1|Игрок 2|Победы|Поражения|Бухгольц|Личные встречи|Разница очков|Примечание",
        "снялись",
        "не явились",
        "выбыли рано, вне зачёта",
    ),
    "kk": _Language(
        "Кесте",
        "Орын|Жұп|1-ойыншы|2-ойыншы|Жеңіс|Жеңіліс|Бухгольц|Өзара кездесу|Ұпай айырмасы|Ескертпе",
        "шығып кетті",
        "келмеді",
        "ерте шықты, есепке алынбайды",
    ),
}
_BUCHHOLZ, _HEAD_TO_HEAD, _NOTE = 6, 7, 9


def standings_file(tournament: pb.Tournament, language: str, form: str = "csv") -> Response:
    check_kind(language, form)
    words = _LANGUAGES[language]
    rows = _rows(tournament, words)
    return spreadsheet(rows, name=tournament.id, sheet=words.sheet, language=language, form=form)


def _rows(tournament: pb.Tournament, words: _Language) -> Rows:
    rows: Rows = [[*words.headings.split("|")]]
    for row in tournament.standings:
        entry = tournament.entries[row.entry - 1]
        names = [entry.pair.name, *(player.name for player in entry.pair.players), "", ""][:3]
        if row.apart:
            rows.append(["", *names, *[""] * 5, words.apart])
        else:
            notes = {pb.ENTRY_STATE_IN: "", pb.ENTRY_STATE_ABSENT: words.absent}
            counts = [row.wins, row.losses, row.buchholz, row.head_to_head, row.difference]
            rows.append([row.place, *names, *counts, notes.get(entry.state, words.withdrew)])
    unused = {pb.FORMAT_SWISS: [_HEAD_TO_HEAD], pb.FORMAT_ROUND_ROBIN: [_BUCHHOLZ]}.get(
        tournament.settings.format, [_BUCHHOLZ, _HEAD_TO_HEAD]
    )
    if not any(row[_NOTE] for row in rows[1:]):
        unused.append(_NOTE)
    return [[cell for column, cell in enumerate(row) if column not in unused] for row in rows]
