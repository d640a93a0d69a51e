"""An account's name is unique by its key, which is the same for names that a reader could confuse."""

import unicodedata

from kozel.v1.errors_pb2 import ERROR_CODE_BAD_NAME, ERROR_CODE_NAME_TAKEN
from kozel_api.refusal import RefusedError
from kozel_lobby.names import clean_name

# Letters that look alike as capitals or as small letters; the first of each stands for the rest. The
# alphabets are closed, so this list can be whole. Keys are stored: a change here needs a migration.
_ALIKE = (
    "aа", "bвь", "cс", "eеё", "hнһ", "l1iіı", "kк", "mм", "oо0", "pр", "tт", "xх", "yуү",
    "nп", "rг", "uи", "з3", "б6", "әə", "өɵ",
)  # fmt: skip
_KEYS = {letter: alike[0] for alike in _ALIKE for letter in alike}
_LETTERS = set("abcdefghijklmnopqrstuvwxyz0123456789абвгдеёжзийклмнопрстуфхцчшщъыьэюяәғқңөұүһі") | set(_KEYS)
_PAIRS = (("rn", "m"), ("vv", "w"), ("ы", "bl"))


def name_key(name: str) -> str | None:
    """None if the name has a letter of another alphabet."""
    key = ""
    for letter in filter(str.isalnum, name.lower()):
        if letter not in _LETTERS:
            # A Latin letter with an accent counts as the plain one.
            letter = unicodedata.normalize("NFD", letter)[0]
            if not letter.isascii():
                return None
        key += _KEYS.get(letter, letter)
    for look, alike in _PAIRS:
        key = key.replace(look, alike)
    return key


_OFFICIAL = (
    "admin",
    "administrator",
    "moderator",
    "kozel",
    "bot",
    "guest",
    "админ",
    "администратор",
    "модератор",
    "козёл",
    "бот",
    "гость",
    "қонақ",
    "әкімші",
)
_RESERVED = set(map(name_key, _OFFICIAL))


def account_name(typed: str) -> tuple[str, str]:
    """The name as it is shown, and its key."""
    name = clean_name(typed)
    key = name_key(name)
    if key is None or sum(map(str.isalnum, name)) < 2:
        message = "an account's name has two or more Kazakh, Russian or Latin letters, or digits"
        raise RefusedError(ERROR_CODE_BAD_NAME, message)
    if key in _RESERVED:
        raise name_taken()
    return name, key


def key_of_typed(typed: str) -> str:
    """To look an account up by. What could be no account's name has a key that matches none."""
    try:
        return name_key(clean_name(typed)) or ""
    except RefusedError:
        return ""


def name_taken() -> RefusedError:
    return RefusedError(ERROR_CODE_NAME_TAKEN, "another account has this name, or one that looks like it")
