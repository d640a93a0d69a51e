"""One of a season's two tables as a CSV or Excel file."""

from typing import NamedTuple

from starlette.responses import Response

from kozel.v1 import season_pb2 as pb
from kozel_api.refusal import not_found
from kozel_gateway.http.spreadsheet import DELETED_PLAYER, Rows, check_kind, spreadsheet


class _Language(NamedTuple):
    sheet: str
    people: str
    pairs: str
    totals: str


_LANGUAGES = {
    "en": _Language(
        "Season", "Place|Player", "Place|Pair|Player 1|Player 2", "Points|Evenings|Dropped, in [ ]"
    ),
    "ru": _Language("Сезон", "Место|Игрок", "Место|Пара|Игрок 1|Игрок 2", "Очки|Вечеров|Не в зачёт, в [ ]"),
    "kk": _Language(
        "Маусым", "Орын|Ойыншы", "Орын|Жұп|1-ойыншы|2-ойыншы", "Ұпай|Кеш саны|Есептен тыс, [ ] ішінде"
    ),
}


def season_file(page: pb.GetSeasonResponse, table: str, language: str, form: str) -> Response:
    if table not in ("people", "pairs"):
        raise not_found("table")
    check_kind(language, form)
    words = _LANGUAGES[language]
    rows = _rows(page, words, DELETED_PLAYER[language], of_pairs=table == "pairs")
    return spreadsheet(
        rows, name=f"{page.season.id}-{table}", sheet=words.sheet, language=language, form=form
    )


def _rows(page: pb.GetSeasonResponse, words: _Language, deleted: str, *, of_pairs: bool) -> Rows:
    table = page.pairs if of_pairs else page.people
    numbers = sorted({score.evening for row in table for score in row.scores})
    evenings = [f"{page.evenings[number].name} ({page.evenings[number].day})" for number in numbers]
    headings = f"{words.pairs if of_pairs else words.people}|{words.totals}".split("|")
    rows: Rows = [[*headings, *evenings]]
    for row in table:
        players = [player.name or deleted for player in row.who.players]
        names = [row.who.name, *players, "", ""][:3] if of_pairs else players
        # A dropped score is text, so that the numbers add up to the points. Excel reads "(5)" as minus 5.
        cells: dict[int, str | int] = {
            score.evening: f"[{score.points}]" if score.dropped else score.points for score in row.scores
        }
        dropped = sum(score.points for score in row.scores if score.dropped)
        totals = [row.points, len(row.scores), dropped]
        rows.append([row.place, *names, *totals, *(cells.get(number, "") for number in numbers)])
    return rows
