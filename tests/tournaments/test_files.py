"""The entry list that comes in, and the standings that go out."""

import csv
import io

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import RefusedError
from kozel_gateway.standings_file import standings_file
from kozel_lobby.tournaments.entry_list import read_entry_list

PLAYERS = [("", "Айдар", "Марат"), ("", "Ольга", "Серік")]
NAMED = [("Тузы", "Айдар", "Марат"), ("Рыбаки", "Ольга", "Серік")]


def taken(file, **options):
    rows = read_entry_list(file if isinstance(file, bytes) else file.encode(), **options)
    return [(row.pair.name, *(player.name for player in row.pair.players)) for row in rows if not row.fault]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_spreadsheet_is_read_however_it_was_saved(encoding, delimiter):
    rows = [
        "Турнир во дворе, 25 декабря||||",
        "||||",
        "№|Пара|Игрок 1|Игрок 2|Телефон",
        "1|Тузы|Айдар|Марат|+7 701 000",
        "",
        "2| Рыбаки |Ольга|Серік|",
        "||||",
    ]
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(row.split("|") for row in rows)
    assert taken(file.getvalue().encode(encoding)) == NAMED


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Айдар, Марат\nОльга, Серік", PLAYERS),
        ("Список на субботу:\n\n1. Айдар и Марат\n2) Ольга – Серік\n", PLAYERS),
        ("Наш двор\nАйдар / Марат\nОльга + Серік", PLAYERS),
        ("1\tАйдар\tМарат\r2\tОльга\tСерік", PLAYERS),
        ("sep=;\nТузы;Айдар;Марат\nРыбаки;Ольга;Серік\nИтого: 2", NAMED),
        ("Тузы;Айдар, Марат\nРыбаки;Ольга, Серік", NAMED),
        ("Қала;1-ойыншы;2-ойыншы;Жұп\nАлматы;Айдар;Марат;Тузы\nТараз;Ольга;Серік;Рыбаки", NAMED),
        ("Team name,Players\nТузы,Айдар & Марат\nРыбаки,Ольга and Серік", NAMED),
        ("Фамилия 1;Имя 1;Фамилия 2;Имя 2\nКим;Оля;Ли;Ян", [("", "Ким Оля", "Ли Ян")]),
        ("Команда\nТузы\nАли-Баба", [("Тузы",), ("Али-Баба",)]),
        ("Команда мечты\nТузы", [("Команда мечты",), ("Тузы",)]),
        (
            "Пара 1;Айдар;Марат\nПара 2;Ольга;Серік",
            [("Пара 1", "Айдар", "Марат"), ("Пара 2", "Ольга", "Серік")],
        ),
        ('"Тузы" с Абая\n"Рыбаки', [('"Тузы" с Абая',), ('"Рыбаки',)]),
        ("", []),
        ("Пираты;Айдар;Марат\nТузы;Ольга;Серік", [("Пираты", "Айдар", "Марат"), ("Тузы", "Ольга", "Серік")]),
        ("Имя пользователя,Игрок 1,Телефон игрока 1,Игрок 2\na@b.kz,Айдар,87011234567,Марат", PLAYERS[:1]),
        ("1 Айдар - Марат +7 (701) 123-45-67\nРезерв:\n2 Ольга - Серік", PLAYERS),
        ("Команда;Капитан;Напарник\nТузы;Айдар;Марат", NAMED[:1]),
        ("Пара,Игроки\nТузы,Айдар, Марат", NAMED[:1]),
    ],
)
def test_a_list_is_read_as_people_write_it(text, pairs):
    assert taken(text) == pairs


@pytest.mark.parametrize(
    "text",
    [
        "Ольга;Серік\nКим;Ли\nАйдар;Марат;оплатил",
        "Иванов;Иван;Петров;Пётр",
        "№ пары;ФИО\n1;Айдар",
        "Пара;Игрок\nТузы;Айдар",
    ],
)
def test_a_row_that_could_be_misread_is_not_taken_unasked(text):
    assert read_entry_list(text.encode())[-1].fault == pb.ROW_FAULT_DOUBTFUL


def test_each_doubtful_row_is_shown_with_its_reason_and_can_be_taken_after_all():
    file = f"Айдар;Марат\nмарат;айдар\nӘлия;Нұрлан\n12;34\n{'я' * 61};Ян\nОльга;Серік".encode(
        "cp1251", "replace"
    )
    rows = read_entry_list(file, leave=[6])
    assert [(row.row, pb.RowFault.Name(row.fault)[10:]) for row in rows] == [
        (1, "UNSPECIFIED"),
        (2, "REPEAT"),
        (3, "LOST_LETTERS"),
        (4, "NO_NAME"),
        (5, "TOO_LONG"),
        (6, "LEFT_OUT"),
    ]
    assert len(taken(file, take=range(7))) == 4
    assert taken(file, entered=[rows[0].pair]) == PLAYERS[1:]


@pytest.mark.parametrize(
    ("file", "code"),
    [
        (b"PK\3\4\x14\0\6\0", "not_text"),
        (b"\xff\xd8\xff\0\1", "not_text"),
        (b"a" * 300_000, "too_large"),
        (b"a\n" * 2000, "too_many"),
    ],
)
def test_what_is_no_list_is_refused(file, code):
    with pytest.raises(RefusedError, match=code):
        read_entry_list(file)


@pytest.mark.parametrize(("language", "delimiter"), [("kk", ";"), ("ru", ";"), ("en", ",")])
def test_standings_keep_kazakh_letters_and_no_name_becomes_a_formula_however_they_are_split(
    language, delimiter
):
    names = ['Әлия "Қ"; Ң', "=1+1", "+7 701", "-2", "@SUM(A1)", "a,=1+1", 'a;"=1+1', " =1"]
    tournament = pb.Tournament(
        settings={"format": "FORMAT_SWISS"},
        entries=[{"pair": {"name": name, "players": [{"name": name}] * 2}} for name in names],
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
