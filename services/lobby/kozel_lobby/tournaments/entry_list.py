"""Reads a list of pairs as an organiser has it: pasted from a chat, or saved from a spreadsheet."""

import csv
import io
import re
from collections.abc import Collection, Hashable

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_TEXT, ERROR_CODE_TOO_LARGE
from kozel.v1.player_pb2 import Pair
from kozel_api.refusal import RefusedError, too_many
from kozel_lobby.names import LONGEST_TITLE
from kozel_lobby.texts import clean_line
from kozel_lobby.tournaments.list_layout import Layout
from kozel_lobby.tournaments.play.entries import MAX_ENTRIES, identity_of

MAX_BYTES = 256 * 1024
_LONGEST_TEXT, _MOST_COLUMNS = 200, 30
_CANNOT_BE_TAKEN = (pb.ROW_FAULT_NO_NAME, pb.ROW_FAULT_TOO_LONG)


def read_entry_list(
    file: bytes, entered: Collection[Pair] = (), *, leave: Collection[int] = (), take: Collection[int] = ()
) -> list[pb.ListRow]:
    rows = _rows(_text(file))
    layout = Layout(rows)
    titles = layout.titles()
    seen: set[Hashable] = set(map(identity_of, entered))
    read = []
    for number, cells in rows.items():
        pair, is_doubtful = layout.read(number)
        fault = _fault_of(pair, is_doubtful)
        if number in titles and number not in take:
            fault = pb.ROW_FAULT_TITLE
        elif fault not in _CANNOT_BE_TAKEN:
            if number in leave:
                fault = pb.ROW_FAULT_LEFT_OUT
            elif number in take:
                fault = pb.ROW_FAULT_UNSPECIFIED
            elif identity_of(pair) in seen:
                fault = pb.ROW_FAULT_REPEAT
        if not fault:
            seen.add(identity_of(pair))
        text = " | ".join(filter(None, cells))[:_LONGEST_TEXT]
        read.append(
            pb.ListRow(row=number, pair=None if fault in _CANNOT_BE_TAKEN else pair, fault=fault, text=text)
        )
    return read


def _text(file: bytes) -> str:
    if len(file) > MAX_BYTES:
        raise RefusedError(ERROR_CODE_TOO_LARGE, f"the list is over {MAX_BYTES} bytes")
    if file[:2] in (b"\xff\xfe", b"\xfe\xff"):
        encodings = ["utf-16"]
    elif b"\0" in file:
        # Spaces and line ends have their zero byte second in little-endian.
        encodings = ["utf-16-le" if file[1::2].count(0) > file[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1251"]
    for encoding in encodings:
        try:
            text = file.decode(encoding)
        except UnicodeError:
            continue
        if not re.search(r"[\x00-\x08]", text) and not file.startswith(
            (b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF")
        ):
            return text
    raise RefusedError(
        ERROR_CODE_NOT_TEXT, "this is not text: save the sheet as CSV, or copy and paste its cells"
    )


def _rows(text: str) -> dict[int, list[str]]:
    """By number, without the blank ones. The delimiter is the one that most lines have."""
    lines = [line for line in re.sub(r'"[^"\n]*"', "", text).splitlines() if line.strip()]
    shares = {mark: sum(mark in line for line in lines) for mark in "\t;,"}
    delimiter = next(
        (mark for mark in "\t;" if shares[mark] >= len(lines) / 2), max(shares, key=shares.__getitem__)
    )
    try:
        table = list(
            csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
        )
    except csv.Error:
        # Typed by hand, with quotation marks that are only part of a name.
        table = [line.split(delimiter) for line in text.splitlines()]
    filled = {
        number: cells[:_MOST_COLUMNS] for number, cells in enumerate(table, 1) if "".join(cells).strip()
    }
    if len(filled) > MAX_ENTRIES:
        raise too_many(MAX_ENTRIES, "rows")
    rows = {
        number: [clean_line(cell[:_LONGEST_TEXT], MAX_BYTES) for cell in cells]
        for number, cells in filled.items()
    }
    return {
        number: cells
        for number, cells in rows.items()
        if any(cells) and not cells[0].lower().startswith("sep=")
    }


def _fault_of(pair: Pair, is_doubtful: bool) -> pb.RowFault.ValueType:
    names = [pair.name, *(player.name for player in pair.players)]
    if not any(names):
        return pb.ROW_FAULT_NO_NAME
    if max(map(len, names)) > LONGEST_TITLE:
        return pb.ROW_FAULT_TOO_LONG
    if (
        re.search(r"\?[\w?]", pair.name)
        or any("?" in name for name in names[1:])
        or "\ufffd" in "".join(names)
    ):
        return pb.ROW_FAULT_LOST_LETTERS
    return pb.ROW_FAULT_DOUBTFUL if is_doubtful else pb.ROW_FAULT_UNSPECIFIED
