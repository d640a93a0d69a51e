"""A first guess at a file's grid: which rows are titles, and what each column is."""

import re
from collections import Counter
from collections.abc import Sequence

from kozel.v1 import entry_list_pb2 as pb
from kozel_lobby.tournaments.lists import cells
from kozel_lobby.tournaments.lists.chat import STAMP, grid_of_lines
from kozel_lobby.tournaments.lists.columns import (
    Columns,
    columns_by_content,
    has_key_column,
    holds_both,
    values_at,
)
from kozel_lobby.tournaments.lists.files import Rows, read_file
from kozel_lobby.tournaments.lists.headings import columns_headed, is_heading
from kozel_lobby.tournaments.lists.limits import MAX_GRID_BYTES, check_size
from kozel_lobby.tournaments.lists.lines import split_line
from kozel_lobby.tournaments.lists.titles import is_label, titles_among

_ROWS_BEFORE_HEADINGS = 12
_FIRST, _SECOND = pb.LIST_COLUMN_FIRST_PLAYER, pb.LIST_COLUMN_SECOND_PLAYER


def grid_of(file: bytes) -> pb.ListGrid:
    rows, lines, sheet = read_file(file)
    check_size(sum(len(cell.encode()) for row in rows.values() for cell in row), MAX_GRID_BYTES)
    if headed := _headings_in(rows):
        grid = _grid_under_headings(rows, *headed)
    elif lines is not None and not _commas_make_columns(rows, lines):
        grid = grid_of_lines(lines)
    elif all(sum(map(cells.has_letters, row)) <= 1 for row in rows.values()) and not has_key_column(rows):
        grid = grid_of_lines({number: "\n".join(filter(None, row)) for number, row in rows.items()})
    else:
        grid = _grid_without_headings(rows)
    grid.sheet = sheet
    return grid


def _headings_in(rows: Rows) -> tuple[int, list[str]] | None:
    """Returns the last row of headings, and the headings. «Игрок 1» may stand over «Фамилия» and «Имя»."""
    top = list(rows)[:_ROWS_BEFORE_HEADINGS]
    for number, following in zip(top, [*top[1:], 0], strict=False):
        row, below = rows[number], rows.get(following, [])
        if is_heading(row):
            if not is_heading(below) or below == row:
                return number, row
            if sum(map(bool, row)) > 1:
                return following, [
                    f"{upper} {lower}".strip() for upper, lower in zip(row, below, strict=True)
                ]
        elif _is_numbered(row) and _has_two_players(row):
            break
    return None


def _grid_under_headings(rows: Rows, last: int, headings: list[str]) -> pb.ListGrid:
    above = [row for number, row in rows.items() if number <= last]
    titles = {number for number, row in rows.items() if row in above or is_label(_text(row))}
    entries = {number: row for number, row in rows.items() if number not in titles}
    columns = columns_headed([" ".join(heading.split()) for heading in headings])
    for at, column in enumerate(columns):
        values = values_at(entries, at)
        if column == pb.LIST_COLUMN_PAIR_NAME and values and all(map(_is_number, values)):
            columns[at] = pb.LIST_COLUMN_PAIR_NUMBER
        elif column == pb.LIST_COLUMN_UNSPECIFIED and not any(map(cells.player_in, values)):
            columns[at] = pb.LIST_COLUMN_SKIPPED

    players = [at for at, column in enumerate(columns) if column in (_FIRST, _SECOND)]
    if not players:
        for at, column in enumerate(columns):
            if column == pb.LIST_COLUMN_PAIR_NAME and holds_both(values_at(entries, at)):
                columns[at] = pb.LIST_COLUMN_BOTH_PLAYERS
        if not {pb.LIST_COLUMN_PAIR_NAME, pb.LIST_COLUMN_BOTH_PLAYERS} & set(columns):
            return _grid(rows, columns_by_content(entries, len(columns)), titles)
    elif len({columns[at] for at in players}) == 1:
        beside = players[-1] + 1
        if columns[beside : beside + 1] == [pb.LIST_COLUMN_UNSPECIFIED] and not headings[beside]:
            # «Состав» over two columns.
            columns[players[-1]], columns[beside] = _FIRST, _SECOND
        elif len(players) == 1 and holds_both(values_at(entries, players[0])):
            columns[players[0]] = pb.LIST_COLUMN_BOTH_PLAYERS
        else:
            for at in players:
                columns[at] = pb.LIST_COLUMN_ONE_PLAYER
            if (
                has_key_column(entries)
                and columns[0] == pb.LIST_COLUMN_SKIPPED
                and all(map(_is_number, values_at(entries, 0)))
            ):
                columns[0] = pb.LIST_COLUMN_PAIR_NUMBER
    return _grid(rows, columns, titles)


def _commas_make_columns(rows: Rows, lines: dict[int, str]) -> bool:
    """Returns whether commas separate columns.

    They do in «Тузы,Айдар,Марат», and do not in «Барыс (Айдар, Марат)» or «Айдар - Марат, оплатили».
    """
    widths: Counter[bool] = Counter()
    for number, row in rows.items():
        first = next((cell for cell in row if cells.has_letters(cell)), "")
        if sum(map(bool, row)) > 1:
            is_plain = not (
                re.search(r"[(:«]|^\d+ ", first) or split_line(first).second or STAMP.match(lines[number])
            )
            widths[is_plain] += 1
    return widths[True] > 0 and not widths[False] and 2 * widths[True] >= len(rows)


def _grid_without_headings(rows: Rows) -> pb.ListGrid:
    titles = titles_among(
        {number: _text(row) for number, row in rows.items()},
        set() if has_key_column(rows) else {number for number, row in rows.items() if _is_numbered(row)},
        {number for number, row in rows.items() if sum(map(bool, row)) > 2 or _has_two_players(row)},
    )
    entries = {number: row for number, row in rows.items() if number not in titles}
    return _grid(rows, columns_by_content(entries, max(map(len, rows.values()))), titles)


def _grid(rows: Rows, columns: Columns, titles: set[int]) -> pb.ListGrid:
    def shown(cell: str, column: pb.ListColumn.ValueType) -> str:
        return cells.tidy(cell.replace("\n", " / ") if column == pb.LIST_COLUMN_BOTH_PLAYERS else cell)

    return pb.ListGrid(
        columns=columns,
        rows=(
            pb.GridRow(row=number, cells=map(shown, row, columns), title=number in titles)
            for number, row in rows.items()
        ),
    )


def _text(row: Sequence[str]) -> str:
    return " ".join(filter(None, row))


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[№#]? ?[1-9]\d{0,2}[.)]?", cell))


def _is_numbered(row: Sequence[str]) -> bool:
    return _is_number(row[0]) or bool(cells.NUMBERING.match(row[0]))


def _has_two_players(row: Sequence[str]) -> bool:
    names = [name for cell in row if cells.has_letters(cell) for name in split_line(cell)[1:3]]
    return sum(map(cells.is_plain_player, names)) > 1
