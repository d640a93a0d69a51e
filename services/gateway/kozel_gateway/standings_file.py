"""A tournament's standings as CSV that a spreadsheet opens rightly."""

import csv
import io
import re

from starlette.responses import Response

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import bad_request

_HEADINGS = {
    "en": (
        "Place",
        "Pair",
        "Player 1",
        "Player 2",
        "Wins",
        "Losses",
        "Buchholz",
        "Head-to-head",
        "Difference",
    ),
    "ru": (
        "Место",
        "Пара",
        "Игрок 1",
        "Игрок 2",
        "Победы",
        "Поражения",
        "Бухгольц",
        "Личные встречи",
        "Разница очков",
    ),
    "kk": (
        "Орын",
        "Жұп",
        "1-ойыншы",
        "2-ойыншы",
        "Жеңіс",
        "Жеңіліс",
        "Бухгольц",
        "Өзара кездесу",
        "Ұпай айырмасы",
    ),
}
# Where the decimal mark is a comma, Excel splits at semicolons.
_DELIMITERS = {"en": ",", "ru": ";", "kk": ";"}
# After a delimiter too, for a spreadsheet that splits at the other one.
_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[=+\-@＝＋－＠])""")


def standings_file(tournament: pb.Tournament, language: str) -> Response:
    if language not in _HEADINGS:
        raise bad_request(f"lang is {', '.join(_HEADINGS)}")
    rows: list[list[str | int]] = [list(_HEADINGS[language])]
    for row in tournament.standings:
        pair = tournament.entries[row.entry - 1].pair
        names = [pair.name, *(player.name for player in pair.players), "", ""][:3]
        texts = (_FORMULA.sub(r"\1'", name) for name in names)
        rows.append([row.place, *texts, row.wins, row.losses, row.buchholz, row.head_to_head, row.difference])
    unused = {pb.FORMAT_SWISS: [7], pb.FORMAT_ROUND_ROBIN: [6]}.get(tournament.settings.format, [6, 7])
    file = io.StringIO()
    csv.writer(file, delimiter=_DELIMITERS[language]).writerows(
        [cell for column, cell in enumerate(cells) if column not in unused] for cells in rows
    )
    disposition = f'attachment; filename="kozel-{tournament.id}.csv"'
    # Without the byte order mark, Excel would read it in a code page that has no Kazakh letters.
    return Response(
        file.getvalue().encode("utf-8-sig"),
        media_type="text/csv",
        headers={"Content-Disposition": disposition},
    )
