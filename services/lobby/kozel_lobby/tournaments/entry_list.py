"""Reads a list of pairs as an organiser has it: pasted from a chat, or saved from a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_TEXT, ERROR_CODE_TOO_LARGE
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.refusal import RefusedError, too_many
from kozel_lobby.names import LONGEST_TITLE
from kozel_lobby.texts import clean_line
from kozel_lobby.tournaments.play.entries import MAX_ENTRIES, identity_of

MAX_BYTES = 256 * 1024
_LONGEST_TEXT = 200
_PAIR_HEADING = re.compile(r"(пар[аы]|команд[аы]|название|жұп|жұптар|атауы|pairs?|teams?)\b")
_PLAYER_HEADING = re.compile(
    r"(игрок|участник|партн[её]р|напарник|ойыншы|қатысушы|серіктес|player|partner)(и|лар|s)?\b|(фио|ф\.и\.о|аты|тегі|имя|фамилия|name|surname)\b"
)
_TITLE = re.compile(r"\b(список|турнир|чемпионат|кубок|тізім|жарыс|tournament|list|entries)|:$|^#")
_BETWEEN_PARTNERS = re.compile(r"\s+(?:и|және|мен|бен|пен|and|[-–—])\s+|\s*[/&+,;]\s*")
_NUMBERING = re.compile(r"^(?:\d+\s*[.)]|[-–—•*]\s)\s*")
_CANNOT_BE_TAKEN = (pb.ROW_FAULT_NO_NAME, pb.ROW_FAULT_TOO_LONG)


class _Columns(NamedTuple):
    name: int | None
    players: list[int]


def read_entry_list(
    file: bytes, entered: Collection[Pair] = (), *, leave: Collection[int] = (), take: Collection[int] = ()
) -> list[pb.ListRow]:
    rows = _rows(_text(file))
    if len(rows) > MAX_ENTRIES:
        raise too_many(MAX_ENTRIES, "rows")
    heading, columns = _heading(rows)
    titles = _titles(rows, heading)
    seen: set[Hashable] = set(map(identity_of, entered))
    read = []
    for number, cells in rows.items():
        pair = _pair_in(cells, columns if number > heading else None)
        fault = _fault_of(pair)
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
    rows = {
        number: [clean_line(cell[:1000], 10_000) for cell in cells] for number, cells in enumerate(table, 1)
    }
    return {
        number: cells
        for number, cells in rows.items()
        if any(cells) and not cells[0].lower().startswith("sep=")
    }


def _heading(rows: dict[int, list[str]]) -> tuple[int, _Columns | None]:
    """The number of the row that names the columns, or 0."""
    for number, cells in list(rows.items())[:6]:
        words = [re.sub(r"[\d_]", " ", cell.casefold()) for cell in cells]
        names = [column for column, word in enumerate(words) if _PAIR_HEADING.search(word)]
        players = [
            column
            for column, word in enumerate(words)
            if _PLAYER_HEADING.search(word) and column not in names
        ]
        if (names or players) and not _is_only_like_a_heading(number, rows, names + players):
            return number, _Columns(names[0] if names else None, players)
    return 0, None


def _is_only_like_a_heading(number: int, rows: dict[int, list[str]], headed: list[int]) -> bool:
    """As a title is, over wider rows; or a pair called «Команда мечты», which has players beside it."""
    own = _named(rows[number])
    if len(own) == 1:
        return _usual_width(rows) > 1 or (
            len(own[0].split()) > 1
            and not all(
                _PAIR_HEADING.search(word) or _PLAYER_HEADING.search(word)
                for word in own[0].casefold().split()
            )
        )
    return (
        len(headed) == 1
        and len(rows[number][headed[0]].split()) > 1
        and not re.search("назван|атау|name", rows[number][headed[0]].casefold())
    )


def _titles(rows: dict[int, list[str]], heading: int) -> set[int]:
    titles = {number for number in rows if number <= heading or (heading and rows[number] == rows[heading])}
    is_wide = _usual_width(rows) > 1
    for number, cells in () if heading else rows.items():
        named = _named(cells)
        is_alone = len(named) <= 1 and (is_wide and not _pair_in(cells, None).players)
        if not (is_alone or _TITLE.search(" ".join(filter(None, cells)).casefold())):
            break
        titles.add(number)
    # Such as a total.
    return titles | {
        number
        for number, cells in rows.items()
        if re.match(r"(итого|всего|барлығы|total)\b", " ".join(_named(cells)).casefold())
    }


def _usual_width(rows: dict[int, list[str]]) -> int:
    widths = Counter(max(len(_named(cells)), len(_pair_in(cells, None).players)) for cells in rows.values())
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _named(cells: Sequence[str]) -> list[str]:
    """The cells that could be names: no number, telephone or address."""
    return [
        cell
        for cell in cells
        if re.search(r"[^\W\d_]|\?\?", cell) and not re.fullmatch(r"\S+@\S+\.\S+", cell)
    ]


def _pair_in(cells: Sequence[str], columns: _Columns | None) -> Pair:
    if columns:
        padded = dict(enumerate(cells))
        name = "" if columns.name is None else padded.get(columns.name, "")
        players = [padded.get(column, "") for column in columns.players]
        if len(players) == 4:
            # A surname and a first name for each.
            players = [" ".join(players[:2]).strip(), " ".join(players[2:]).strip()]
        players = list(filter(None, players[:2]))
    else:
        named = [_NUMBERING.sub("", cell) for cell in _named(cells)]
        has_name = len(named) > 2 or (len(named) == 2 and len(_BETWEEN_PARTNERS.split(named[1])) == 2)
        name, players = (named[0], named[1:3]) if has_name else ("", named)
    if len(players) == 1:
        both = _BETWEEN_PARTNERS.split(players[0])
        if len(both) == 2 and all(both):
            players = both
        elif not name:
            name, players = players[0], []
        else:
            players.append("")
    return Pair(name=name, players=(Player(name=player) for player in players))


def _fault_of(pair: Pair) -> pb.RowFault.ValueType:
    names = [pair.name, *(player.name for player in pair.players)]
    if not any(names):
        return pb.ROW_FAULT_NO_NAME
    if max(map(len, names)) > LONGEST_TITLE:
        return pb.ROW_FAULT_TOO_LONG
    if any(re.search(r"\?[\w?]|\ufffd", name) for name in names) or any("?" in name for name in names[1:]):
        return pb.ROW_FAULT_LOST_LETTERS
    return pb.ROW_FAULT_UNSPECIFIED
