"""From a file's bytes to rows of cells."""

import csv
import io
import re
from typing import NamedTuple

from kozel.v1.errors_pb2 import ERROR_CODE_NOT_TEXT
from kozel_api.refusal import RefusedError
from kozel_api.text_files import text_of
from kozel_lobby.tournaments.lists.cells import tidy
from kozel_lobby.tournaments.lists.limits import LONGEST_CELL, MAX_BYTES, MAX_COLUMNS, check_rows, check_size
from kozel_lobby.tournaments.lists.workbook import is_workbook, read_workbook

Rows = dict[int, list[str]]


class Contents(NamedTuple):
    # The rows that are not blank, by number, and all of one length. A cell keeps its line breaks.
    rows: Rows
    # The whole lines, if the text has few tabs and semicolons, since its commas may be only punctuation.
    lines: dict[int, str] | None = None
    sheet: str = ""


def read_file(file: bytes) -> Contents:
    """Returns the rows of a text file or a workbook. Raises NOT_TEXT, TOO_LARGE or TOO_MANY."""
    check_size(len(file), MAX_BYTES)
    if is_workbook(file):
        sheet, cells = read_workbook(file)
        return Contents(_even(cells), sheet=tidy(sheet))
    # A document is known by its bytes, since its binary parts may decode as UTF-16.
    text = None if file.startswith((b"%PDF", b"{\\rtf")) else text_of(file)
    if text is None:
        raise RefusedError(
            ERROR_CODE_NOT_TEXT,
            "this is neither text nor a workbook: copy and paste the list",
            reason="list_unreadable",
        )
    text = re.sub(r"\Asep=.", "", text.lstrip("\ufeff"))
    bare = [line for line in re.sub(r'"[^"]*"', '""', text).splitlines() if line.strip()]
    shares = {mark: sum(mark in line for line in bare) for mark in "\t;"}
    delimiter = max(shares, key=shares.__getitem__)
    if 2 * shares[delimiter] >= len(bare):
        return Contents(_even(_records(text, delimiter)))
    records = _records(text, ",")
    return Contents(_even(records), {number: _line_of(cells) for number, cells in records.items()})


def _records(text: str, delimiter: str) -> Rows:
    try:
        table = list(
            csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
        )
    except csv.Error:
        # It was typed by hand, with quotation marks that are only part of a name.
        table = [line.split(delimiter) for line in text.splitlines()]
    filled = {number: cells[:MAX_COLUMNS] for number, cells in enumerate(table, 1) if "".join(cells).strip()}
    check_rows(len(filled))
    return filled


def _line_of(cells: list[str]) -> str:
    return _cell(", ".join(filter(None, cells)).replace("\t", "\n"))


def _even(rows: Rows) -> Rows:
    width = max(map(len, rows.values()), default=0)
    even = {number: [*map(_cell, cells), *[""] * (width - len(cells))] for number, cells in rows.items()}
    used = [at for at in range(width) if any(cells[at] for cells in even.values())]
    return {number: [cells[at] for at in used] for number, cells in even.items() if any(cells)}


def _cell(typed: str) -> str:
    return "\n".join(filter(None, map(tidy, typed.strip()[:LONGEST_CELL].splitlines())))
