"""What the columns of a list without headings seem to be, by what is in them."""

from collections import Counter
from collections.abc import Sequence

from kozel.v1 import entry_list_pb2 as pb
from kozel_lobby.tournaments.lists import cells, words
from kozel_lobby.tournaments.lists.files import Rows
from kozel_lobby.tournaments.lists.lines import split_line

Columns = list[pb.ListColumn.ValueType]


def columns_by_content(entries: Rows, width: int) -> Columns:
    distinct = {number: list(row) for number, row in enumerate(dict.fromkeys(map(tuple, entries.values())))}
    names = [[cell for cell in values_at(distinct, at) if cells.player_in(cell)] for at in range(width)]
    columns = [pb.LIST_COLUMN_UNSPECIFIED if found else pb.LIST_COLUMN_SKIPPED for found in names]
    # What many rows share, such as a town, is nobody's name.
    varied = [at for at, found in enumerate(names) if 2 * len(set(found)) > len(found)]
    full = [at for at in varied if 2 * len(names[at]) > len(distinct)]
    if has_key_column(distinct):
        key = pb.LIST_COLUMN_PAIR_NAME if names[0] else pb.LIST_COLUMN_PAIR_NUMBER
        found = {0: key} | dict.fromkeys([at for at in full if at][:2], pb.LIST_COLUMN_ONE_PLAYER)
    else:
        found = _players_among({at: names[at] for at in full})
        before = [at for at in varied if at < min(found, default=0)]
        if before and pb.LIST_COLUMN_PAIR_NAME not in found.values():
            found[before[-1]] = pb.LIST_COLUMN_PAIR_NAME
    return [found.get(at, column) for at, column in enumerate(columns)]


def _players_among(names: dict[int, list[str]]) -> dict[int, pb.ListColumn.ValueType]:
    places = list(names)
    if both := [at for at in places[:2] if holds_both(names[at])]:
        return {both[0]: pb.LIST_COLUMN_BOTH_PLAYERS}
    if len(places) < 2:
        return {at: kind_of_only_column(names[at]) for at in places}
    surnames = [sum(bool(words.SURNAME_ENDING.fullmatch(name)) for name in names[at]) for at in places]
    if len(places) == 2 and not min(surnames) and max(surnames) > max(1, len(names[places[0]]) / 2):
        return dict.fromkeys(places, pb.LIST_COLUMN_ONE_PLAYER)
    first, second = places[:2] if _has_people(names[places[0]]) else places[:3][-2:]
    return {first: pb.LIST_COLUMN_FIRST_PLAYER, second: pb.LIST_COLUMN_SECOND_PLAYER}


def kind_of_only_column(names: Sequence[str]) -> pb.ListColumn.ValueType:
    return pb.LIST_COLUMN_ONE_PLAYER if _has_people(names) else pb.LIST_COLUMN_PAIR_NAME


def _has_people(names: Sequence[str]) -> bool:
    people = [name for name in names if words.COMMON_NAME.search(name) or words.SURNAME_ENDING.search(name)]
    return 4 * sum(cells.is_plain_player(cells.player_in(name)) for name in people) > len(names)


def has_key_column(rows: Rows) -> bool:
    """Returns whether the first column has each value for two rows, as with one player to a row."""
    firsts = [row[0] for row in rows.values() if any(row[1:])]
    twice = sum(count for value, count in Counter(firsts).items() if value and count == 2)
    merged = all(firsts[::2]) and not any(firsts[1::2])
    return len(firsts) > 3 and (merged or 3 * twice >= 2 * len(firsts))


def holds_both(values: Sequence[str]) -> bool:
    return 2 * sum(bool(split_line(value).second) for value in values) > len(values)


def values_at(rows: Rows, at: int) -> list[str]:
    return [row[at] for row in rows.values() if row[at]]
