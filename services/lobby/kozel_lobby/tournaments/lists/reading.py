"""The pairs in a grid, by what its columns are said to be. A row that is not plainly names is marked."""

import re
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from kozel.v1 import entry_list_pb2 as pb
from kozel.v1 import tournament_pb2 as rows_pb
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.refusal import bad_request
from kozel_lobby.accounts.names import LONGEST_TITLE
from kozel_lobby.tournaments.lists import cells, limits
from kozel_lobby.tournaments.lists.headings import columns_headed, is_heading
from kozel_lobby.tournaments.lists.lines import split_line
from kozel_lobby.tournaments.play.entries import identity_of

_CANNOT_BE_TAKEN = (rows_pb.ROW_FAULT_NO_NAME, rows_pb.ROW_FAULT_TOO_LONG)


@dataclass
class _Reading:
    row: pb.GridRow
    name: str
    number: str
    players: list[str]
    has_unread_words: bool
    is_by_order: bool = False
    # Its players enter alone, one or more to a row.
    is_people: bool = False

    @property
    def pair(self) -> Pair:
        if self.is_people:
            return Pair(players=(Player(name=name) for name in self.players))
        if len(self.players) == 1 and not self.name:
            return Pair(name=self.players[0])
        names = [*self.players, ""][:2] if self.players else []
        return Pair(name=self.name, players=(Player(name=name) for name in names))


def read_grid(
    grid: pb.ListGrid,
    entered: Collection[Pair] = (),
    *,
    leave: Collection[int] = (),
    take: Collection[int] = (),
    as_people: bool = False,
) -> list[rows_pb.ListRow]:
    """Returns each row's pair or fault. It tidies the grid, and fills in `read_with` and `doubt`.

    With `as_people`, a row's pair is the people in it, most often one, who each enter alone.
    Raises a refusal for a grid that is malformed or past the limits.
    """
    _tidy(grid)
    readings = [_read(row, grid.columns) for row in grid.rows]
    if as_people:
        readings = [
            replace(one, name="", players=one.players or [one.name][: bool(one.name)], is_people=True)
            for one in readings
        ]
    elif pb.LIST_COLUMN_ONE_PLAYER in grid.columns:
        readings = _paired(readings, grid.columns)
    entries = [one for one in readings if not one.row.title]
    expects_players = 4 * sum(bool(one.players) for one in entries) >= len(entries)
    seen: set[Hashable] = {key for pair in entered for key in _repeat_keys(pair, as_people)}
    read = []
    for one in readings:
        row, pair = one.row, one.pair
        row.doubt = _doubt_of(one, expects_players)
        fault = _fault_of(pair, row.doubt)
        shown = None if fault in _CANNOT_BE_TAKEN else pair
        if row.title and row.row not in take:
            fault = rows_pb.ROW_FAULT_TITLE
        elif fault not in _CANNOT_BE_TAKEN:
            if row.row in leave:
                fault = rows_pb.ROW_FAULT_LEFT_OUT
            elif row.row in take:
                fault = rows_pb.ROW_FAULT_UNSPECIFIED
            elif not seen.isdisjoint(_repeat_keys(pair, as_people)):
                fault = rows_pb.ROW_FAULT_REPEAT
        if not fault:
            seen.update(_repeat_keys(pair, as_people))
        text = " | ".join(filter(None, row.cells))[: limits.LONGEST_CELL]
        read.append(rows_pb.ListRow(row=row.row, pair=shown, fault=fault, text=text))
    return read


def has_single_names(grid: pb.ListGrid) -> bool:
    """Returns whether a grid that has been read may be of people: a name to a row, and nothing pairs them."""
    headings = (row.cells for row in grid.rows if row.title and is_heading(row.cells))
    of_pairs = {pb.LIST_COLUMN_PAIR_NAME, pb.LIST_COLUMN_PAIR_NUMBER}
    if any(of_pairs.intersection(columns_headed(cells)) for cells in headings):
        return False
    names = [
        len(one.players) + bool(one.name)
        for one in (_read(row, grid.columns) for row in grid.rows if not row.title)
    ]
    return pb.LIST_COLUMN_PAIR_NUMBER not in grid.columns and len(names) > 1 and max(names) == 1


def _repeat_keys(pair: Pair, as_people: bool) -> Iterator[Hashable]:
    """Yields what no other pair may share: its identity, and each player's full name.

    A first name alone is no key in a pair, since many people have the same one.
    """
    yield identity_of(pair)
    for player in pair.players:
        parts = player.name.casefold().split()
        if parts and (as_people or sum(map(cells.has_letters, parts)) > 1):
            yield tuple(sorted(parts))


def _tidy(grid: pb.ListGrid) -> None:
    grid.DiscardUnknownFields()
    limits.check_rows(len(grid.rows))
    limits.check_size(grid.ByteSize(), limits.MAX_GRID_BYTES)
    width = len(grid.columns)
    if width > limits.MAX_COLUMNS or any(len(row.cells) > width for row in grid.rows):
        raise bad_request(f"a grid has up to {limits.MAX_COLUMNS} columns, and no row has more cells")
    if not set(grid.columns) <= set(pb.ListColumn.values()):
        raise bad_request("there is no such kind of column")
    if any(one >= other for one, other in pairwise([0, *(row.row for row in grid.rows)])):
        raise bad_request("a grid's rows are numbered from 1, in rising order")
    for row in grid.rows:
        row.cells[:] = [*map(cells.tidy, row.cells), *[""] * (width - len(row.cells))]
        row.ClearField("read_with")
        row.ClearField("doubt")


def _read(row: pb.GridRow, columns: Collection[pb.ListColumn.ValueType]) -> _Reading:
    def under(kind: pb.ListColumn.ValueType) -> list[str]:
        return [cell for cell, column in zip(row.cells, columns, strict=True) if cell and column == kind]

    name = " ".join(filter(None, map(cells.pair_name_in, under(pb.LIST_COLUMN_PAIR_NAME))))
    unread = any(
        cells.player_in(cell) or cells.CROSSED_OUT.search(cell) for cell in under(pb.LIST_COLUMN_UNSPECIFIED)
    )
    kinds = (pb.LIST_COLUMN_FIRST_PLAYER, pb.LIST_COLUMN_SECOND_PLAYER, pb.LIST_COLUMN_ONE_PLAYER)
    players = [" ".join(filter(None, map(cells.player_in, under(kind)))) for kind in kinds]
    players = list(filter(None, players))
    both = under(pb.LIST_COLUMN_BOTH_PLAYERS)
    # Both may be in one player's column; but «Иванов, Иван» is one.
    if len(players) == 1 and not both and "," not in players[0] and split_line(players[0]).second:
        players, both = [], players
    for line in map(split_line, both):
        players += filter(None, (line.first, line.second))
        unread |= bool(line.unread or (name and line.name))
        name = name or line.name
    return _Reading(row, name, " ".join(under(pb.LIST_COLUMN_PAIR_NUMBER)), players, unread)


def _paired(readings: list[_Reading], columns: Collection[pb.ListColumn.ValueType]) -> list[_Reading]:
    """Gathers the players of each pair on its first row."""
    people = [one for one in readings if one.players and not one.row.title]
    by_order = not {pb.LIST_COLUMN_PAIR_NAME, pb.LIST_COLUMN_PAIR_NUMBER} & set(columns)
    # Two pairs may have one name, and a pair's name may be only on the first of its rows.
    numbers = [one.number for one in people if one.number]
    by_number = len(set(numbers)) < len(numbers) or not any(one.name for one in people)
    keys = [one.number if by_number else one.name.casefold() for one in people]
    # A cell merged over two rows has its text in the upper one.
    is_merged = len(set(keys) - {""}) == sum(map(bool, keys))
    firsts: dict[str, _Reading] = {}
    above = None
    for one, key in zip(people, keys, strict=True):
        first = firsts.setdefault(key, one) if key else one
        follows = not key and above and (by_order or (is_merged and (above.name or above.number)))
        if follows and above and len(above.players) == len(one.players) == 1:
            first = above
        if first is not one:
            first.players += one.players
            first.name = first.name or one.name
            first.has_unread_words |= one.has_unread_words
            first.is_by_order = by_order
            one.row.read_with = first.row.row
        above = first
    return [one for one in readings if not one.row.read_with]


def _doubt_of(one: _Reading, expects_players: bool) -> pb.ListDoubt.ValueType:
    is_plain_name = not one.name or cells.is_plain_pair_name(one.name, has_players=bool(one.players))
    # Numbers may tell namesakes apart, but after only one name a number is more likely a note.
    numbered = sum(name[-1].isdigit() for name in one.players)
    are_plain = all(map(cells.is_plain_player, one.players)) and numbered in (0, len(one.players))
    doubts = {
        pb.LIST_DOUBT_MORE_PLAYERS: len(one.players) > 2 and not one.is_people,
        pb.LIST_DOUBT_NOT_NAMES: not (is_plain_name and are_plain),
        pb.LIST_DOUBT_ONE_PLAYER: len(one.players) == 1 and not one.is_people,
        pb.LIST_DOUBT_NO_PLAYERS: expects_players and not one.players,
        pb.LIST_DOUBT_UNREAD_WORDS: one.has_unread_words,
        pb.LIST_DOUBT_PAIRED_BY_ORDER: one.is_by_order,
    }
    return next((doubt for doubt, holds in doubts.items() if holds), pb.LIST_DOUBT_UNSPECIFIED)


def _fault_of(pair: Pair, doubt: pb.ListDoubt.ValueType) -> rows_pb.RowFault.ValueType:
    names = [pair.name, *(player.name for player in pair.players)]
    if not any(names):
        return rows_pb.ROW_FAULT_NO_NAME
    if max(map(len, names)) > LONGEST_TITLE:
        return rows_pb.ROW_FAULT_TOO_LONG
    if any(re.search(r"\?\w|\ufffd", name) for name in names) or "??" in pair.name:
        return rows_pb.ROW_FAULT_LOST_LETTERS
    return rows_pb.ROW_FAULT_DOUBTFUL if doubt else rows_pb.ROW_FAULT_UNSPECIFIED
