from itertools import combinations

import pytest

from kozel_api.refusal import RefusedError
from kozel_lobby.accounts.name_keys import account_name
from kozel_lobby.accounts.passwords import check_new_password, is_recovery_code, recovery_hash


def clash(name, other):
    one, two = account_name(name), account_name(other)
    return one.name_key == two.name_key or one.shape_key == two.shape_key


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Айдар", "Aйдаp"),
        ("МАРАТ", "MAPAT"),
        ("Нұрлан", "Hұрлан"),
        ("Әлия", "Əлия"),
        ("Серік", "Cepik"),
        ("Ilya", "llya"),
        ("Olga", "0lgá"),
        ("Пётр", "Петр"),
        ("Timur", "Tirnur"),
        ("Ғалым", "Fалым"),
        ("Юля", "IOля"),
        ("Маша", "Mawa"),
        ("Айым", "Айьlм"),
        ("Айым", "Айьiм"),
        ("Али Хан", "али_хан."),
    ],
)
def test_names_that_look_alike_clash(name, twin):
    assert clash(name, twin)


def test_names_that_a_reader_tells_apart_do_not_clash():
    names = [
        "Әлия",
        "Алия",
        "Aliya",
        "Нұрлан",
        "Нурлан",
        "Қайрат",
        "Кайрат",
        "Өмір",
        "Омір",
        "Ғани",
        "Гани",
        "Şyñğys",
    ]
    names += ["Aidar", "Aldar", "Alia", "Aila", "Alla", "Sara", "Şara", "Старый козёл"]
    assert [two for two in combinations(names, 2) if clash(*two)] == []


@pytest.mark.parametrize("name", ["Αйдар", "Ꭺйдар", "ɑйдар", "名前", "Я", "Ѕasha", "٠lga", "Ķайрат", "Аŭдар"])
def test_an_accounts_name_has_no_letter_of_another_alphabet(name):
    with pytest.raises(RefusedError, match="bad_name"):
        account_name(name)


@pytest.mark.parametrize(
    "password", ["short", "12345678", "987654321", "Qwertyui", "aaaaabbbbb", "нұрлан 1970", "x1y" * 43]
)
def test_an_obvious_password_is_refused(password):
    with pytest.raises(RefusedError, match="bad_password"):
        check_new_password(password, "Нұрлан 1970")


def test_a_recovery_code_may_be_typed_on_a_russian_keyboard():
    stored = recovery_hash("ACEH-KMPT-2346-YX79")
    assert is_recovery_code("асен кмрт 2346 ух79", stored)
    assert not is_recovery_code("ACEH-KMPT-2346-YX77", stored)
    assert not is_recovery_code("", None)
