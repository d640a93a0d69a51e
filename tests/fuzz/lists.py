"""Entry lists: python -m tests.fuzz.lists -max_total_time=600"""

import random

import atheris

from tests.fuzz.running import fuzz

with atheris.instrument_imports(include=["kozel_lobby.tournaments.lists", "kozel_lobby.accounts.texts"]):
    from kozel.v1.entry_list_pb2 import ListColumn, ListGrid
    from kozel_api.refusal import RefusedError
    from kozel_lobby.accounts.names import LONGEST_TITLE
    from kozel_lobby.tournaments.lists.layout import grid_of
    from kozel_lobby.tournaments.lists.reading import read_grid
    from kozel_lobby.tournaments.lists.workbook import is_workbook

from tests.lists import test_chats, test_tables
from tests.lists.samples import WORKBOOKS

# A longer list takes longer, and has nothing that a few rows have not.
LONGEST_TEXT = 400
TOKENS = [
    *'\n;\t,"():«»?❌🤝',
    *(" - ", " и ", "1. ", "1️⃣", "sep=;", "87011234567", "оплатили", "Итого", "Айдар", "Иванов", "\u202e"),
    *("Команда", "Игрок 1", "Игрок 2", "Состав", "Фамилия", "Имя", "№ пары", "Name", "Телефон", "Запасной"),
]


def check(file):
    try:
        grid = grid_of(file)
        rows = read_grid(grid)
    except RefusedError as refusal:
        # Only a file can be at fault, and never the grid that we made of it.
        if not refusal.error.reason:
            raise
        return
    # What the preview showed is what is saved.
    assert read_grid(ListGrid.FromString(grid.SerializeToString())) == rows
    generator = random.Random(file)
    grid.columns[:] = generator.choices(ListColumn.values(), k=len(grid.columns))
    for row in [*rows, *read_grid(grid, take=[row.row for row in grid.rows])]:
        names = [row.pair.name, *(player.name for player in row.pair.players)]
        assert row.fault or (len(names) in (1, 3) and 0 < max(map(len, names)) <= LONGEST_TITLE)


def mutate(file, longest, seed):
    """Keeps most inputs in UTF-8. Raw changes to bytes would try only how Windows-1251 is read."""
    changed = atheris.Mutate(file, longest)
    if is_workbook(changed):
        # Each takes a process, and so as long as a hundred lists.
        return changed if seed % 8 == 0 else b""
    changed = changed[:LONGEST_TEXT]
    return changed if seed % 8 == 0 else changed.decode(errors="ignore").encode()


def seeds():
    lines = [*test_chats.PLAIN, *test_chats.NAMED]
    texts = [*lines, "\n".join(lines[::4]), *(test_tables.saved(text, ";") for text, _ in test_tables.TABLES)]
    yield from (text.encode() for text in texts)
    yield from (texts[-1].encode(encoding) for encoding in ("utf-16", "utf-16-be", "cp1251"))
    yield from (path.read_bytes() for path in WORKBOOKS.iterdir())


if __name__ == "__main__":
    fuzz("lists", check, seeds(), TOKENS, 10_000, mutate)
