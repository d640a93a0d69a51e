import io
import zipfile
from datetime import date

import pytest
import xlsxwriter

from kozel_api.refusal import RefusedError
from tests.lists.reading import as_grid, marks, taken
from tests.lists.samples import WORKBOOKS


def workbook(cells):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "default_date_format": "d-m"}) as book:
        sheet = book.add_worksheet()
        for place, values in cells.items():
            sheet.write_row(place, values)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("form", ["xlsx", "xls", "ods"])
def test_the_first_sheet_with_cells_is_read_and_its_rows_keep_their_numbers(form):
    grid = as_grid((WORKBOOKS / f"list.{form}").read_bytes())
    assert taken(grid) == ["Тузы = Әлия Сейтқазы + Нұрлан", "6-6 = Ольга Ким + Серік"]
    assert (grid.sheet, marks(grid)) == ("Суббота", {2: "TITLE", 4: "TITLE"})
    assert list(grid.rows[2].cells) == ["1", "Тузы", "Әлия Сейтқазы", "87011234560"]


def test_a_name_that_the_spreadsheet_has_turned_into_a_date_is_marked():
    file = workbook({"A1": ["Пара", "Игрок 1", "Игрок 2"], "A2": [date(2026, 6, 6), "Ким", "Ли"]})
    assert marks(file) == {1: "TITLE", 2: "NOT_NAMES"}


def test_a_column_of_lines_from_a_chat_is_read_as_the_chat():
    assert taken(workbook({"C3": ["1. Барыс (Айдар, Марат)"]})) == ["Барыс = Айдар + Марат"]


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (lambda: workbook({"A1": ["Ким"], "XFD1048576": ["Ли"]}), "workbook_too_large"),
        (lambda: workbook({"A1": ["Ким"], "CV100000": ["Ли"]}), "workbook_too_large"),
        (lambda: zipped({"xl/workbook.xml": " " * 8_000_001}), "workbook_too_large"),
        (lambda: workbook({f"A{row}": ["Ким"] for row in range(1, 1026)}), "list_too_long"),
        (lambda: zipped({"word/document.xml": "<a/>"}), "workbook_unreadable"),
        (lambda: (WORKBOOKS / "list.xlsx").read_bytes()[:3000], "workbook_unreadable"),
        (lambda: (WORKBOOKS / "list.xls").read_bytes()[:600], "workbook_unreadable"),
    ],
    ids=["far corners", "ten million cells", "unpacks large", "long", "a document", "cut xlsx", "cut xls"],
)
def test_a_workbook_that_is_too_costly_or_damaged_is_refused(file, reason):
    with pytest.raises(RefusedError) as refusal:
        as_grid(file())
    assert refusal.value.error.reason == reason
