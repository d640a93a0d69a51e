"""What a row of headings says that the columns are."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from kozel.v1 import entry_list_pb2 as pb
from kozel_lobby.tournaments.lists import words
from kozel_lobby.tournaments.lists.cells import has_letters

_PARTS_OF_NAME = (words.SURNAME, words.PATRONYMIC, words.GIVEN_NAME)
_PERSON = (words.PLAYER, words.CAPTAIN, words.PARTNER, words.WHOLE_NAME, words.SURNAME, words.PATRONYMIC)
_KNOWN = (
    *_PERSON,
    *(words.FIRST, words.SECOND, words.LATER, words.GIVEN_NAME),
    *(words.PAIR, words.PAIR_NAME, words.NUMBER, words.FILLER),
)
_PLAYERS = (pb.LIST_COLUMN_FIRST_PLAYER, pb.LIST_COLUMN_SECOND_PLAYER, pb.LIST_COLUMN_UNSPECIFIED)
_WHOLE = frozenset(_PARTS_OF_NAME)


class _Kind(Enum):
    UNKNOWN = auto()
    OTHER = auto()
    PAIR_NUMBER = auto()
    PAIR = auto()
    PERSON = auto()


class _Heading(NamedTuple):
    kind: _Kind
    # It has no word but those that headings are made of. «Игрок 1» is exact, and «Разряд игрока 1» is not.
    is_exact: bool = True
    player: int | None = None
    parts: frozenset[re.Pattern[str]] = _WHOLE


def is_heading(cells: Sequence[str]) -> bool:
    """Tells a row of headings from a pair such as «Команда А;Капитан Немо;Иван» or «Пара 1;Айдар;Марат»."""
    filled = [(cell, _read(cell)) for cell in cells if cell]
    known = [cell for cell, one in filled if _is_surely_heading(cell, one)]
    naming = [cell for cell, one in filled if one.kind in (_Kind.PAIR, _Kind.PERSON) and cell in known]
    if len(known) == 1:
        return bool(naming) and len(filled) <= 2 and not re.search(r"\d|\b\w\b", naming[0])
    return bool(naming) and sum(has_letters(cell) for cell, _ in filled) <= 3 * len(known)


def columns_headed(cells: Sequence[str]) -> list[pb.ListColumn.ValueType]:
    headings = [_read(cell) for cell in cells]
    columns = [
        pb.LIST_COLUMN_SKIPPED if one.kind is _Kind.OTHER else pb.LIST_COLUMN_UNSPECIFIED for one in headings
    ]

    def of_kind(kind: _Kind) -> list[int]:
        found = [at for at, one in enumerate(headings) if one.kind is kind]
        return sorted(found, key=lambda at: not headings[at].is_exact)

    people, pairs = of_kind(_Kind.PERSON), of_kind(_Kind.PAIR)
    if not pairs and {0, 1} <= {headings[at].player for at in people}:
        # «Name, Player 1, Player 2».
        pairs = [at for at in people[:1] if words.GIVEN_NAME.fullmatch(cells[at])]
    for at in pairs[:1]:
        columns[at] = pb.LIST_COLUMN_PAIR_NAME
    for at in of_kind(_Kind.PAIR_NUMBER)[:1]:
        columns[at] = pb.LIST_COLUMN_PAIR_NUMBER

    taken: list[set[re.Pattern[str]]] = [set(), set(), set()]
    player = 0
    for at in (at for at in people if at not in pairs):
        one = headings[at]
        if one.player is not None:
            player = one.player
        elif not one.is_exact:
            continue
        if one.is_exact:
            while player < 2 and taken[player] & one.parts:
                player += 1
        elif taken[player]:
            continue
        taken[player] |= one.parts
        columns[at] = _PLAYERS[player]

    if all(taken[:2]):
        for at, one in enumerate(headings):
            may_be_third = one.kind is _Kind.PERSON and (one.is_exact or one.player == 2)
            if cells[at] and columns[at] == pb.LIST_COLUMN_UNSPECIFIED and not may_be_third:
                columns[at] = pb.LIST_COLUMN_SKIPPED
    return columns


def _is_surely_heading(cell: str, heading: _Heading) -> bool:
    """Tells an exact heading or a form's question, which unlike «Капитан Немо» is in small letters."""
    is_question = len(cell.split()) > 2 and cell[1:].islower()
    return heading.kind is not _Kind.UNKNOWN and (heading.is_exact or is_question)


def _read(cell: str) -> _Heading:
    text = re.sub(r"(?<=[^\W\d])(?=\d)|_", " ", cell)
    # «Игрок 1 (имя и телефон)» is a player's column.
    main = re.sub(r"\(.*", "", text).strip() or text
    if words.OTHER.search(main) and not (words.WHOLE_NAME.search(main) or words.SURNAME.search(main)):
        return _Heading(_Kind.OTHER)
    rest = main
    for known in _KNOWN:
        rest = known.sub(" ", rest)
    is_exact = not has_letters(rest)
    is_pair = words.PAIR.search(main) or words.PAIR_NAME.search(main)
    is_person = any(kind.search(main) for kind in (words.PLAYER, words.PARTNER, words.WHOLE_NAME)) or (
        any(kind.search(main) for kind in (*_PERSON, words.GIVEN_NAME))
        and (not is_pair or re.search("капитан|captain", main, re.IGNORECASE))
    )
    if words.NUMBER.search(main) and not is_person:
        return _Heading(_Kind.PAIR_NUMBER if is_pair else _Kind.OTHER, is_exact)
    order = ((words.LATER, 2), (words.SECOND, 1), (words.FIRST, 0), (words.PARTNER, 1), (words.CAPTAIN, 0))
    player = next((player for kind, player in order if kind.search(main)), None)
    if not is_person:
        if player is not None and is_exact and len(main) > 3 and not is_pair:
            # «Первый», «Запасной».
            return _Heading(_Kind.PERSON, player=player)
        return _Heading(_Kind.PAIR if is_pair else _Kind.UNKNOWN, is_exact)
    return _Heading(_Kind.PERSON, is_exact, player, _parts_named_by(text))


def _parts_named_by(text: str) -> frozenset[re.Pattern[str]]:
    # «Last name» and «Әкесінің аты» are not given names.
    text = re.sub(r"(last|family|middle|әкесінің) \w+", r"\1", text, flags=re.IGNORECASE)
    parts = frozenset(part for part in _PARTS_OF_NAME if part.search(text))
    return parts if len(parts) == 1 and not words.WHOLE_NAME.search(text) else _WHOLE
