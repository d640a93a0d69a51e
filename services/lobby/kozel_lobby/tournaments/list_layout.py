"""Which rows of an entry list are titles, and which cells of the others are whose names."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kozel.v1.player_pb2 import Pair, Player

_PAIR_HEADING = re.compile(r"\b(пар[аы]|команд[аы]|название|жұп|жұптар|атауы|pairs?|teams?)\b")
_PLAYER_HEADING = re.compile(
    r"\b((игрок|участник|партн[её]р|напарник|капитан|ойыншы|қатысушы|серіктес|player|partner|captain)(и|а|лар|s)?"
    r"|фио|ф\.и\.о|аты|тегі|имя|фамилия|name|surname)\b"
)
_OTHER_HEADING = re.compile(r"тел|phone|mail|почт|пошт|пользоват|user|№|номер|город|рейтинг")
_TITLE = re.compile(r"\b(список|турнир|чемпионат|кубок|тізім|жарыс|tournament|list|entries)|^#")
_TOTAL = re.compile(r"(итого|всего|барлығы|total)\b")
_BETWEEN_PARTNERS = re.compile(r" (?:и|және|мен|бен|пен|and|[-–—]) | ?[/&+,;] ?")
_NUMBERING = re.compile(r"^(?:\d{1,3} ?[.)]|[-–—•*] ) ?")
_TELEPHONE = re.compile(r"\+?\d[\d ()-]{8,18}\d")
_ROWS_BEFORE_HEADING = 6


class Reading(NamedTuple):
    pair: Pair
    is_doubtful: bool


class _Columns(NamedTuple):
    name: int | None
    players: list[int]
    width: int


class Layout:
    def __init__(self, rows: Mapping[int, Sequence[str]]) -> None:
        self._rows = rows
        self._heading = 0
        self._columns: _Columns | None = None
        widths = Counter(map(_width, rows.values()))
        self._width = max(widths, key=lambda width: (widths[width], width), default=0)
        for number in list(rows)[:_ROWS_BEFORE_HEADING]:
            if columns := self._columns_named_by(rows[number]):
                self._heading, self._columns = number, columns
                break

    def titles(self) -> set[int]:
        """With headings, and such lines further down as «Резерв:» or a total."""
        titles, is_top = set(), not self._heading
        for number, cells in self._rows.items():
            words = " ".join(filter(None, cells)).casefold()
            is_top = is_top and bool(
                _TITLE.search(words) or (_width(cells) <= 1 < self._width and not _is_numbered(cells))
            )
            is_heading = number <= self._heading or cells == self._rows.get(self._heading)
            if is_top or is_heading or words.endswith(":") or _TOTAL.match(words):
                titles.add(number)
        return titles

    def read(self, number: int) -> Reading:
        cells = self._rows[number]
        if self._columns and number > self._heading:
            return _by_columns(cells, self._columns)
        pair, is_doubtful = _by_count(cells)
        return Reading(pair, is_doubtful or _width(cells) != self._width)

    def _columns_named_by(self, cells: Sequence[str]) -> _Columns | None:
        words = {
            column: re.sub(r"[\d_]", " ", cell.casefold())
            for column, cell in enumerate(cells)
            if cell and not _OTHER_HEADING.search(cell.casefold())
        }
        names = [column for column, word in words.items() if _PAIR_HEADING.search(word)]
        players = [
            column for column, word in words.items() if _PLAYER_HEADING.search(word) and column not in names
        ]
        headed = names + players
        if not headed:
            return None
        if len(headed) == 1:
            # It may be a title, or a pair called «Команда мечты» or «Пара 1».
            own = cells[headed[0]].casefold().split()
            is_plain = all(_PAIR_HEADING.search(word) or _PLAYER_HEADING.search(word) for word in own)
            if not is_plain or (sum(map(bool, cells)) == 1 and self._width > 1 and not players):
                return None
        return _Columns(names[0] if names else None, players, len(cells))


def _name_in(cell: str) -> str:
    """Without a number before it or a telephone in it. Empty if nothing that could be a name is left."""
    name = _NUMBERING.sub("", _TELEPHONE.sub("", cell)).strip(" ,")
    is_address = "@" in name[1:] and " " not in name and "." in name.rpartition("@")[2]
    return name if re.search(r"[^\W\d_]|\?\?", name) and not is_address else ""


def _is_numbered(cells: Sequence[str]) -> bool:
    return cells[0].isdigit() or bool(_NUMBERING.match(cells[0]))


def _width(cells: Sequence[str]) -> int:
    return max(sum(bool(_name_in(cell)) for cell in cells), len(_by_count(cells).pair.players))


def _by_columns(cells: Sequence[str], columns: _Columns) -> Reading:
    padded = dict(enumerate(cells))
    name = "" if columns.name is None else padded.get(columns.name, "")
    # An unquoted comma between two players makes one cell more than there are headings.
    spilt = range(columns.width, len(cells)) if columns.players == [columns.width - 1] else ()
    players = [_name_in(padded.get(column, "")) for column in (*columns.players, *spilt)]
    if len(players) == 4:
        # A surname and a first name for each.
        players = [" ".join(players[:2]).strip(), " ".join(players[2:]).strip()]
    players = list(filter(None, players))
    pair, is_doubtful = _pair_of(name, players[:2])
    return Reading(
        pair, is_doubtful or len(players) > 2 or (bool(players) and not pair.players and len(cells) > 1)
    )


def _by_count(cells: Sequence[str]) -> Reading:
    named = list(filter(None, map(_name_in, cells)))
    has_name = len(named) > 2 or (len(named) == 2 and len(_BETWEEN_PARTNERS.split(named[1])) == 2)
    pair, is_doubtful = _pair_of(named[0], named[1:3]) if has_name else _pair_of("", named)
    return Reading(pair, is_doubtful or len(named) > 3)


def _pair_of(name: str, players: list[str]) -> Reading:
    if len(players) == 1:
        both = _BETWEEN_PARTNERS.split(re.sub(r"^\d{1,3} ", "", players[0]))
        if len(both) == 2 and all(both):
            players = both
        elif name:
            players = [players[0], ""]
        else:
            name, players = players[0], []
    return Reading(Pair(name=name, players=(Player(name=player) for player in players)), "" in players)
