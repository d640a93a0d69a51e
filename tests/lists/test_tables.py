"""Lists with columns, as spreadsheets and forms save them."""

import csv
import io

import pytest

from tests.lists.reading import marks, taken

PLAYERS = ["Айдар + Марат", "Ольга + Серік"]
NAMED = ["Тузы = Айдар + Марат", "Рыбаки = Ольга + Серік"]
WITH_SURNAMES = ["Тузы = Ким Айдар + Ли Марат", "Рыбаки = Пак Ольга + Цой Серік"]


def saved(text, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(row.split("|") for row in text.split("\n"))
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_spreadsheet_is_read_however_it_was_saved(encoding, delimiter):
    text = """Турнир во дворе, 25 декабря||||
||||
№|Пара|Игрок 1|Игрок 2|Телефон
1|Тузы|Айдар|Марат|+7 701 000

2| Рыбаки |Ольга|Серік|
||||"""
    assert taken(saved(text, delimiter).encode(encoding)) == NAMED


@pytest.mark.parametrize(
    "headings",
    [
        "Жұптың аты|1-ойыншы|2-ойыншы",
        "Команданың атауы|Бірінші ойыншының аты-жөні|Екінші ойыншының аты-жөні",
        "Название команды|Первый игрок команды|Второй игрок команды",
        "Команда|Капитан команды|Напарник",
        "Команда|Игрок|Игрок",
        "Команда|Первый|Второй",
        "Команда|Состав команды|",
        "Название|ФИО участника №1|ФИО участника №2",
        "Как называется ваша команда?|Как зовут первого игрока?|Как зовут второго игрока?",
        "Team name|Your name|Partner's name",
        "Name|Player 1|Player 2",
        "team_name|player1|player2",
    ],
)
@pytest.mark.parametrize("delimiter", ",;")
def test_headings_say_what_the_columns_are(headings, delimiter):
    text = saved(f"{headings}\nТузы|Айдар|Марат\nРыбаки|Ольга|Серік", delimiter)
    assert (taken(text), marks(text)) == (NAMED, {1: "TITLE"})


TABLES = [
    ("Команда|Состав команды\nТузы|Айдар, Марат\nРыбаки|Ольга и Серік", NAMED),
    ("Team name|Players\nТузы|Айдар & Марат\nРыбаки|Ольга and Серік", NAMED),
    ("№|Пара\n1|Айдар и Марат\n2|Ольга / Серік", PLAYERS),
    ("Пара|Игрок 1|Игрок 2\n1|Айдар|Марат\n2|Ольга|Серік", PLAYERS),
    (
        "Team|Player 1 Name|Player 1 Skill|Player 2 Name|Player 2 Skill\n"
        "Тузы|Айдар|Expert|Марат|Novice\nРыбаки|Ольга|Novice|Серік|Expert",
        NAMED,
    ),
    ("Разряд игрока 1|Игрок 1|Player 2 Handicap|Игрок 2\nКМС|Айдар|Low|Марат", PLAYERS[:1]),
    ("Имя пользователя|Игрок 1|Телефон игрока 1|Игрок 2\na@b.kz|Айдар|87011234567|Марат", PLAYERS[:1]),
    (
        "Отметка времени|Название команды|Игрок 1 (имя и телефон)|Игрок 2|Откуда вы о нас узнали?\n"
        "25.12.2026 19:03:11|Тузы 🔥|Айдар 87011234567|Марат (оплатил)|От Друзей",
        NAMED[:1],
    ),
    ("Қала|2-ойыншы|1-ойыншы|Жұп\nАлматы|Марат|Айдар|Тузы\nТараз|Серік|Ольга|Рыбаки", NAMED),
    ("Фамилия 1|Имя 1|Фамилия 2|Имя 2\nКим|Оля|Ли|Ян", ["Ким Оля + Ли Ян"]),
    ("Команда|Игрок 1||Игрок 2|\n|Фамилия|Имя|Фамилия|Имя\nТузы|Ким|Айдар|Ли|Марат", WITH_SURNAMES[:1]),
    ("Команда\nТузы\nАли-Баба", ["Тузы", "Али-Баба"]),
    (
        "Пара|Игрок 1|Игрок 2\n6-6|Айдар|Марат\n007|Ольга|Серік",
        [f"6-6 = {PLAYERS[0]}", f"007 = {PLAYERS[1]}"],
    ),
    ("Пара|Игрок 1|Игрок 2\nТузы|Айдар|Марат\nПара|Игрок 1|Игрок 2\nРыбаки|Ольга|Серік\nИтого|2|", NAMED),
    # No headings.
    ("1|Айдар|Марат\n2|Ольга|Серік", PLAYERS),
    ("1|Айдар и Марат\n2|Ольга - Серік", PLAYERS),
    ("Айдар|Марат|оплатил\nОльга|Серік|", PLAYERS),
    ("Тузы|Айдар, Марат\nРыбаки|Ольга, Серік", NAMED),
    ("Тузы|Айдар|Марат|87011234567\nРыбаки|Ольга|Серік|\nИтого: 2", NAMED),
    ("Пара 1|Айдар|Марат\nПара 2|Ольга|Серік", [f"Пара 1 = {PLAYERS[0]}", f"Пара 2 = {PLAYERS[1]}"]),
    ("Тузы|Айдар|Марат\n|Иван|Олег\nРыбаки|Ольга|Серік", [NAMED[0], "Иван + Олег", NAMED[1]]),
    (
        "Тузы|Айдар|Марат\nКоманда А|Капитан Немо|Иван\nРыбаки|Ольга|Серік",
        [NAMED[0], "Команда А = Капитан Немо + Иван", NAMED[1]],
    ),
    ("Команда А|Капитан Немо|Иван\nТузы|Айдар|Марат", ["Команда А = Капитан Немо + Иван", NAMED[0]]),
    # One player to a row.
    (
        "Команда|Фамилия|Имя\nТузы|Ким|Айдар\nТузы|Ли|Марат\nРыбаки|Пак|Ольга\nРыбаки|Цой|Серік",
        WITH_SURNAMES,
    ),
    ("№|ФИО|Команда\n1|Айдар|Тузы\n2|Ольга|Рыбаки\n3|Марат|тузы\n4|Серік|Рыбаки", NAMED),
    ("Команда|Игрок\nТузы|Айдар\n|Марат\nРыбаки|Ольга\n|Серік", NAMED),
    ("№ пары|ФИО\n1|Айдар\n1|Марат\n2|Ольга\n2|Серік", PLAYERS),
    ("№|Участник\n1|Айдар\n|Марат\n2|Ольга\n|Серік", PLAYERS),
    ("Тузы|Айдар\nТузы|Марат\nРыбаки|Ольга\nРыбаки|Серік", NAMED),
    ("1|Айдар\n1|Марат\n2|Ольга\n2|Серік", PLAYERS),
]


@pytest.mark.parametrize(("text", "pairs"), TABLES)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_table_is_read_as_people_lay_it_out(text, pairs, delimiter):
    assert taken(saved(text, delimiter)) == pairs


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("sep=;\nТузы;Айдар;Марат\rРыбаки;Ольга;Серік", NAMED),
        ("Пара,Игроки\nТузы,Айдар, Марат", NAMED[:1]),
        ("Пара,Игрок 1,Игрок 2\nТузы,Айдар\0,Марат\nРыбаки,Ольга,Серік", NAMED),
        ('Команда;Состав\nТузы;"Айдар\nМарат"', NAMED[:1]),
    ],
)
def test_a_table_typed_by_hand_is_read(text, pairs):
    assert taken(text) == pairs


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Иванов;Иван;Петров;Пётр", {1: "UNREAD_WORDS"}),
        ("Айдар;Марат\nКим;Ли\nРыбаки;Ольга;Серік", {3: "UNREAD_WORDS"}),
        ("Айдар;Марат;Алматы\nОльга;Серік;Алматы", {1: "UNREAD_WORDS", 2: "UNREAD_WORDS"}),
        ("Тузы;Айдар;Марат\nРыбаки;Ольга;Серік\nКим;Ли", {3: "ONE_PLAYER"}),
        ("Игрок 1;Игрок 2;Игрок 3\nАйдар;Марат;\nКим;Ли;Ян", {1: "TITLE", 3: "UNREAD_WORDS"}),
        ("Игрок 1;Игрок 2\nАйдар;пока нет\nКим;-", {1: "TITLE", 2: "NOT_NAMES", 3: "ONE_PLAYER"}),
        ("Пара;Игрок 1;Игрок 2\nТузы;Айдар;Марат\nРыбаки;;", {1: "TITLE", 3: "NO_PLAYERS"}),
        (
            "Пара;Игрок\nТузы;Айдар\nРыбаки;Ким\nРыбаки;Ли\nРыбаки;Ян",
            {1: "TITLE", 2: "ONE_PLAYER", 3: "MORE_PLAYERS"},
        ),
        (
            "Пара;Игрок\nТузы;Айдар\n;Ян\nРыбаки;Ким\nРыбаки;Ли",
            {1: "TITLE", 2: "ONE_PLAYER", 3: "ONE_PLAYER"},
        ),
        ("№;ФИО\n1;Айдар\n2;Марат\n3;Ян", {1: "TITLE", 2: "PAIRED_BY_ORDER", 4: "ONE_PLAYER"}),
        ("Иванов;Иван\nПетров;Пётр", {1: "PAIRED_BY_ORDER"}),
        ("Айдар;Марат;Тузы", {1: "UNREAD_WORDS"}),
        ("Игрок 1;Игрок 2\nИванов, Иван;", {1: "TITLE", 2: "NOT_NAMES"}),
        ("Айдар Ким\nМарат Ли", {1: "PAIRED_BY_ORDER"}),
    ],
)
def test_a_row_that_could_be_misread_is_marked(text, marked):
    assert marks(text) == marked
