"""Rows as a CSV or Excel file, in which no text can become a formula."""

import csv
import io
import re

import xlsxwriter  # type: ignore[import-untyped]
from starlette.responses import Response

from kozel_api.refusal import bad_request, not_found

Rows = list[list[str | int | float]]

DELETED_PLAYER = {"en": "Deleted player", "ru": "Удалённый игрок", "kk": "Жойылған ойыншы"}
# Where the decimal mark is a comma, Excel splits at semicolons.
_DELIMITERS = {"en": ",", "ru": ";", "kk": ";"}
# It matches after a delimiter too, since a spreadsheet may split at the other delimiter.
_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[=+\-@＝＋－＠])""")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def check_kind(language: str, form: str) -> None:
    """Raises NOT_FOUND for an unknown form, and BAD_REQUEST for an unknown language."""
    if form not in ("csv", "xlsx"):
        raise not_found("kind of file")
    if language not in _DELIMITERS:
        raise bad_request(f"lang is {', '.join(_DELIMITERS)}")


def spreadsheet(rows: Rows, *, name: str, sheet: str, language: str, form: str) -> Response:
    """Returns the file to download. Its first row is the headings."""
    return Response(
        _csv(rows, _DELIMITERS[language]) if form == "csv" else _xlsx(rows, sheet),
        media_type="text/csv" if form == "csv" else _XLSX,
        headers={"Content-Disposition": f'attachment; filename="kozel-{name}.{form}"'},
    )


def _csv(rows: Rows, delimiter: str) -> bytes:
    file = io.StringIO()
    mark = "," if delimiter == ";" else "."
    csv.writer(file, delimiter=delimiter).writerows(
        [
            _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else str(cell).replace(".", mark)
            for cell in row
        ]
        for row in rows
    )
    # Without the byte order mark, Excel would read it in a code page that has no Kazakh letters.
    return file.getvalue().encode("utf-8-sig")


def _xlsx(rows: Rows, title: str) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet(title)
        # "@" keeps a name text when its cell is edited, too.
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        count = book.add_format({"align": "left"})
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, int | float):
                    sheet.write_number(number, column, cell, count)
                elif cell:
                    sheet.write_string(number, column, cell, text if number else bold)
        for column, cells in enumerate(zip(*rows, strict=True)):
            sheet.set_column(column, column, 3 + max(len(str(cell)) for cell in cells))
        sheet.freeze_panes(1, 0)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
    return file.getvalue()
