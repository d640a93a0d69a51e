"""Entry lists that several tests read."""

from pathlib import Path

# Saved by LibreOffice: an empty sheet, the list from cell B2 with merged cells, and another sheet.
WORKBOOKS = Path(__file__).parent / "workbooks"

NINE = ["Айдар", "Марат", "Ольга", "Серік", "Ерлан", "Дана", "Бота", "Тимур", "Гүлнар"]
