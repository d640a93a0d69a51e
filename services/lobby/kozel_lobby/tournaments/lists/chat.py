"""The grid of a list that has a pair to a line, and no columns."""

import re
from collections.abc import Mapping

from kozel.v1 import entry_list_pb2 as pb
from kozel_lobby.tournaments.lists import cells
from kozel_lobby.tournaments.lists.columns import has_key_column, kind_of_only_column
from kozel_lobby.tournaments.lists.lines import Line, split_line
from kozel_lobby.tournaments.lists.titles import titles_among

# What a messenger puts before each message that is copied: its time, and who sent it.
STAMP = re.compile(r"(?:\[[\d\s.,/:APM]{5,30}\]|[\d./]{5,10}, \d\d?:\d\d(?: [AP]M)? -) (?:[^:]{1,40}: )?")
_COUNTED = re.compile(
    r"(?:(?:пара|команда|жұп|pair|team) ?[№#]? ?\d{1,4}|\d{1,4}[ -]*(?:я |ші |шы )?(?:пара|команда|жұп))"
    r"(?: ?[-–—:.)])? (?=\S)",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"\d{1,4}(?:(?: ?[-–—:,\n] ?| )(?=\D)|$)")
# These are the indexes of a Line's fields.
_NAME, _FIRST, _SECOND, _UNREAD = range(4)
_COLUMNS = (
    pb.LIST_COLUMN_PAIR_NAME,
    pb.LIST_COLUMN_FIRST_PLAYER,
    pb.LIST_COLUMN_SECOND_PLAYER,
    pb.LIST_COLUMN_UNSPECIFIED,
    pb.LIST_COLUMN_SKIPPED,
)


def grid_of_lines(typed: Mapping[int, str]) -> pb.ListGrid:
    texts = {number: _after(STAMP, text) for number, text in typed.items()}
    # Only where other lines begin with a number too is «7 ветров» not a pair's name.
    with_numbers = sum(text[:1].isdigit() for text in texts.values())
    numberings = [_COUNTED, cells.NUMBERING]
    if with_numbers > 1 or 2 * with_numbers >= len(texts):
        numberings.append(_BARE_NUMBER)
    numbered = set()
    for number, text in texts.items():
        for form in (text, cells.without_emoji(text).lstrip("*_")):
            if found := next(filter(None, (kind.match(form) for kind in numberings)), None):
                texts[number] = form[found.end() :]
                numbered.add(number)
                break
    # A list to sign up in has numbers for its free places.
    texts = {number: text for number, text in texts.items() if text.strip() or number not in numbered}

    lines = {number: split_line(text) for number, text in texts.items()}
    pairs = {number for number, line in lines.items() if _is_plain(line)}
    titles = titles_among(texts, numbered, pairs)
    entries = [line for number, line in lines.items() if number not in titles]
    if not any(line.second for line in entries):
        rows = {number: [text] for number, text in texts.items()}
        columns = [kind_of_only_column([line.first for line in entries])]
        # A number on every other line: the partner is on the line below.
        if partners := {
            number for number in titles if number - 1 in numbered and cells.is_plain_player(texts[number])
        }:
            columns, titles = [pb.LIST_COLUMN_ONE_PLAYER], titles - partners
    else:
        used = [
            at for at in range(len(_COLUMNS)) if at in (_FIRST, _SECOND) or any(line[at] for line in entries)
        ]
        rows = {}
        for number, line in lines.items():
            fits = not any(line[at] for at in (_NAME, _UNREAD) if at not in used)
            if not (line.second and fits) or (number in titles and number not in pairs):
                line = Line(first=texts[number])
            rows[number] = [line[at] for at in used]
        columns = [_COLUMNS[at] for at in used]
        # «Барыс - Айдар», «Барыс - Марат».
        if _NAME not in used and has_key_column(
            dict(enumerate(map(list, dict.fromkeys(line[1:3] for line in entries))))
        ):
            columns[:2] = pb.LIST_COLUMN_PAIR_NAME, pb.LIST_COLUMN_ONE_PLAYER
    return pb.ListGrid(
        columns=columns,
        rows=(
            pb.GridRow(row=number, cells=map(cells.tidy, row), title=number in titles)
            for number, row in rows.items()
        ),
    )


def _after(start: re.Pattern[str], text: str) -> str:
    found = start.match(text)
    return text[found.end() :] if found else text


def _is_plain(line: Line) -> bool:
    return cells.is_plain_player(line.first) and cells.is_plain_player(line.second)
