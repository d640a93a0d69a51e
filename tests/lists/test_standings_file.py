import csv
import io

import pytest
from python_calamine import CalamineWorkbook

from kozel.v1 import tournament_pb2 as pb
from kozel_gateway.http.standings_file import standings_file


def cells_of(tournament, form):
    file = standings_file(tournament, "en", form).body
    if form == "csv":
        return list(csv.reader(file.decode("utf-8-sig").splitlines()))
    return CalamineWorkbook.from_filelike(io.BytesIO(file)).get_sheet_by_index(0).to_python()


@pytest.mark.parametrize(("language", "delimiter"), [("kk", ";"), ("ru", ";"), ("en", ",")])
def test_standings_keep_kazakh_letters_and_no_name_becomes_a_formula_however_they_are_split(
    language, delimiter
):
    names = ['Әлия "Қ"; Ң', "=1+1", "+7 701", "-2", "@SUM(A1)", "a,=1+1", 'a;"=1+1', " =1"]
    tournament = pb.Tournament(
        settings={"format": "FORMAT_SWISS"},
        entries=[
            {"pair": {"name": name, "players": [{"name": name}] * 2}, "state": "ENTRY_STATE_IN"}
            for name in names
        ],
        standings=[
            {"place": number, "entry": number, "difference": -5} for number in range(1, len(names) + 1)
        ],
    )
    file = standings_file(tournament, language).body
    assert file.startswith(b"\xef\xbb\xbf")
    lines = file.decode("utf-8-sig").splitlines()
    assert list(csv.reader(lines, delimiter=delimiter))[1] == ["1", *[names[0]] * 3, "0", "0", "0", "-5"]
    cells = {cell for split_at in ",;" for row in csv.reader(lines, delimiter=split_at) for cell in row}
    assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))] == ["-5"]


@pytest.mark.parametrize(
    "name", ["6-6", "007", "1/1", "=1+1", "{=1+1}", "http://a.kz", "Әлия & <b>", "_x0041_", "<r>a & b</r>"]
)
def test_in_a_workbook_a_name_is_text_and_a_count_is_a_number(name):
    tournament = pb.Tournament(
        settings={"format": "FORMAT_SWISS"},
        entries=[{"pair": {"name": name}, "state": "ENTRY_STATE_IN"}],
        standings=[{"place": 1, "entry": 1, "wins": 2, "buchholz": 3, "difference": -5}],
    )
    assert cells_of(tournament, "xlsx")[1] == [1, name, "", "", 2, 0, 3, -5]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_both_files_mark_who_withdrew(form):
    states = ["IN", "WITHDRAWN", "REMOVED", "ABSENT", "WITHDRAWN"]
    tournament = pb.Tournament(
        settings={"format": "FORMAT_ROUND_ROBIN"},
        entries=[{"pair": {"name": "Тузы"}, "state": f"ENTRY_STATE_{state}"} for state in states],
        standings=[*({"place": place, "entry": place} for place in range(1, 5)), {"entry": 5, "apart": True}],
    )
    *placed, apart = cells_of(tournament, form)
    assert [row[-1] for row in placed] == ["Note", "", "has left", "has left", "did not come"]
    assert apart == ["", "Тузы", *[""] * 6, "left early, not counted"]


def test_people_who_entered_alone_have_a_name_and_points():
    tournament = pb.Tournament(
        settings={"format": "FORMAT_SWISS", "partners": "PARTNERS_CHANGING"},
        entries=[{"pair": {"players": [{"name": "Әлия"}]}, "state": "ENTRY_STATE_IN"}],
        standings=[
            {"place": 1, "entry": 1, "wins": 3, "losses": 1, "rests": 1, "points": 3.75, "difference": -5}
        ],
    )
    assert cells_of(tournament, "xlsx") == [
        ["Place", "Name", "Points", "Wins", "Losses", "Rounds sat out", "Difference"],
        [1, "Әлия", 3.75, 3, 1, 1, -5],
    ]
    assert standings_file(tournament, "ru").body.decode().splitlines()[1] == "1;Әлия;3,75;3;1;1;-5"
