"""What the organiser can change in the preview."""

import pytest

from kozel.v1 import entry_list_pb2 as pb
from kozel.v1.player_pb2 import Pair
from kozel_api.refusal import RefusedError
from tests.lists.reading import as_grid, marks, taken

FIRST, SECOND = pb.LIST_COLUMN_FIRST_PLAYER, pb.LIST_COLUMN_SECOND_PLAYER
# Binary data that is read as UTF-16 comes out like this.
CHINESE = "\n".join(["阁峄䇬쀉髧", "贄鯡쉋㐁뀃", "䤀崅鄂츇"])


@pytest.mark.parametrize(
    ("text", "columns", "pair"),
    [
        ("Иванов;Иван;Петров;Пётр", [FIRST, FIRST, SECOND, SECOND], "Иванов Иван + Петров Пётр"),
        ("Айдар;Марат;Тузы", [FIRST, SECOND, pb.LIST_COLUMN_PAIR_NAME], "Тузы = Айдар + Марат"),
        ("Айдар и Марат (Алматы)", [FIRST, SECOND, pb.LIST_COLUMN_SKIPPED], "Айдар + Марат"),
        ("Том и Джерри;Алматы", [pb.LIST_COLUMN_PAIR_NAME, pb.LIST_COLUMN_SKIPPED], "Том и Джерри"),
        (
            "Тузы;Айдар\nТузы;Марат",
            [pb.LIST_COLUMN_PAIR_NAME, pb.LIST_COLUMN_ONE_PLAYER],
            "Тузы = Айдар + Марат",
        ),
    ],
)
def test_the_organiser_says_what_each_column_is(text, columns, pair):
    grid = as_grid(text)
    grid.columns[:] = columns
    assert taken(grid) == [pair]


def test_a_marked_row_is_ticked_once_its_cells_are_mended():
    grid = as_grid("1. Айдар - Марат\n2. Ерлан + ищу пару")
    assert list(grid.rows[1].cells) == ["Ерлан", "ищу пару"]
    assert marks(grid) == {2: "NOT_NAMES"}
    grid.rows[1].cells[1] = " Дана\u202e\n"
    assert (taken(grid), marks(grid)) == (["Айдар + Марат", "Ерлан + Дана"], {})


def test_players_paired_by_order_are_taken_at_the_organisers_word():
    grid = as_grid("Айдар\nМарат\nОльга\nСерік")
    grid.columns[:] = [pb.LIST_COLUMN_ONE_PLAYER]
    assert taken(grid, take=[1, 3]) == ["Айдар + Марат", "Ольга + Серік"]
    assert [row.read_with for row in grid.rows] == [0, 1, 0, 3]


def test_each_marked_row_has_its_reason_and_can_be_taken_after_all():
    text = f"Айдар;Марат\nмарат;айдар\nӘлия;Нұрлан\n12;34\n{'я' * 61};Ян\nОльга;Серік"
    file = text.encode("cp1251", "replace")
    assert marks(file, leave=[6]) == {
        2: "REPEAT",
        3: "LOST_LETTERS",
        4: "NO_NAME",
        5: "TOO_LONG",
        6: "LEFT_OUT",
    }
    assert len(taken(file, take=range(7))) == 4
    assert taken(file, entered=[Pair(players=[{"name": "Марат"}, {"name": "Айдар"}])]) == ["Ольга + Серік"]


@pytest.mark.parametrize(
    ("source", "code"),
    [
        (b"\xff\xd8\xff\0\1", "not_text"),
        (b"%PDF-1.7\n", "not_text"),
        (b"%PDF" + CHINESE.encode("utf-16-le"), "not_text"),
        (b"a" * 300_000, "too_large"),
        (b"a\n" * 2000, "too_many"),
        (pb.ListGrid(rows=[{"row": number} for number in range(1, 1026)]), "too_many"),
        (pb.ListGrid(columns=[FIRST] * 31), "bad_request"),
        (pb.ListGrid(columns=[99]), "bad_request"),
        (pb.ListGrid(columns=[FIRST], rows=[{"row": 1, "cells": ["Ким", "Ли"]}]), "bad_request"),
        (pb.ListGrid(rows=[{"row": 1}, {"row": 1}]), "bad_request"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_list_is_refused(source, code):
    with pytest.raises(RefusedError, match=code):
        taken(source)


def test_rows_in_a_script_without_capitals_are_marked():
    assert marks(CHINESE.encode("utf-16")) == dict.fromkeys((1, 2, 3), "NOT_NAMES")


def test_a_full_name_in_a_second_pair_is_marked_and_a_first_name_is_not():
    text = "1. Айдар Сапаров - Марат\n2. Ольга - Сапаров Айдар\n3. Марат - Серік Ким"
    assert marks(text) == {2: "REPEAT"}
    assert marks(text, leave=[1]) == {1: "LEFT_OUT"}
    assert marks(text, take=[2]) == {}
    entered = [Pair(players=[{"name": "Серік Ким"}, {"name": "Дана"}])]
    assert marks(text, entered=entered) == {2: "REPEAT", 3: "REPEAT"}
