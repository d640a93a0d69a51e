import pytest

from kozel_api.refusal import RefusedError
from kozel_lobby.accounts.names import clean_name


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Әлия", "Әлия"),
        ("  Нұрлан \t Қ. ", "Нұрлан Қ."),
        ("Аи\u0306дар", "Айдар"),
        ("O’Brien-2", "O’Brien-2"),
        ("Ｏｌｇａ", "Olga"),
    ],
)
def test_a_name_is_tidied(typed, shown):
    assert clean_name(typed) == shown


@pytest.mark.parametrize(
    "typed", ["", "   ", "<b>", "=1+1", "-x", "a" * 25, "a\0", "a\u202eb", "\u3164", "a" + " " * 500 + "b"]
)
def test_what_is_no_name_is_refused(typed):
    with pytest.raises(RefusedError, match="bad_name"):
        clean_name(typed)
