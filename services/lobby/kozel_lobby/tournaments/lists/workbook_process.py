"""A program that prints the cells of the workbook on its standard input, as JSON.

It is a process of its own because calamine lays a sheet out as a rectangle, and aborts when it cannot: a
file of 5 KB with two cells far apart asks for 3 GB. It imports nothing of ours, so as to start quickly.
"""

import io
import json
import resource
import sys
import zipfile
from contextlib import suppress
from itertools import islice

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

MAX_UNPACKED_BYTES = 8_000_000
MAX_MEMORY_BYTES = 96 * 1024 * 1024
TOO_LARGE = 3


def main(most_rows: int, most_columns: int, longest_cell: int) -> None:
    # macOS refuses to limit memory. There only the caller's time limit holds.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    file = sys.stdin.buffer.read()
    if file.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(file)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                sys.exit(TOO_LARGE)
    book = CalamineWorkbook.from_filelike(io.BytesIO(file))
    shown = (one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible)
    sheets = list(islice((sheet for sheet in map(book.get_sheet_by_name, shown) if sheet.start), 2))
    rows: list[tuple[int, list[str]]] = []
    for number, values in enumerate(sheets[0].iter_rows() if sheets else (), 1):
        cells = [_text(value)[:longest_cell] for value in values[:most_columns]]
        if "".join(cells).strip():
            rows.append((number, cells))
            if len(rows) == most_rows:
                break
    name = sheets[0].name[:longest_cell] if len(sheets) > 1 else ""
    sys.stdout.buffer.write(json.dumps([name, rows], ensure_ascii=False).encode())


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


if __name__ == "__main__":
    try:
        main(*map(int, sys.argv[1:]))
    except MemoryError:
        sys.exit(TOO_LARGE)
    except CalamineError as error:
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else 1)
