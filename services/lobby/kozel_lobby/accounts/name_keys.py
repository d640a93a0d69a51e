"""An account's name has two keys, and no other account may share either.

The keys are stored, so a change here needs a migration.
"""

import re
import unicodedata
from typing import NamedTuple

from kozel.v1.errors_pb2 import ERROR_CODE_BAD_NAME, ERROR_CODE_NAME_TAKEN
from kozel_api.refusal import RefusedError
from kozel_lobby.accounts.names import clean_name

# Letters that look alike as capitals or as small letters; the first of each stands for the rest. The
# alphabets are closed, so this list can be whole.
_ALIKE = "aа bвь cс eеё fғ hнһ iіı kк l1 mм nп oо0 pр rг tт uи wш xх yуү з3 б6 әə өɵ"
_KEYS = {letter: alike[0] for alike in _ALIKE.split() for letter in alike} | {"ы": "bi"}
_CYRILLIC = set("абвгдеёжзийклмнопрстуфхцчшщъыьэюяәғқңөұүһі")
_LETTERS = _CYRILLIC | set(_KEYS) | set("abcdefghijklmnopqrstuvwxyzş0123456789")
# What only looks alike as it is written. Aidar and Aldar are two people, but Ilya and llya are not.
_SHAPES = str.maketrans({"I": "l", "І": "l", "Ы": "bl", "ы": "bl", "Ю": "lo", "ю": "lo"})
_SHAPES_OF_TWO = (("rn", "m"), ("vv", "w"))


class AccountName(NamedTuple):
    name: str
    # The same for any case and any keyboard: an account is looked up by it.
    name_key: str
    shape_key: str


def _key(name: str) -> str:
    """Returns the name's key, or "" if it has a letter of another alphabet."""
    key = ""
    for letter in filter(str.isalnum, name.lower()):
        if letter not in _LETTERS:
            # A Latin letter with an accent counts as the plain one.
            letter = unicodedata.normalize("NFD", letter)[0]
            if not letter.isascii():
                return ""
        key += _KEYS.get(letter, letter)
    return key


def _shape(name: str) -> str:
    shape = _key(name.translate(_SHAPES))
    for two, one in _SHAPES_OF_TWO:
        shape = shape.replace(two, one)
    return shape


_STAFF_TITLES = set(
    map(_key, ["admin", "administrator", "moderator", "админ", "администратор", "модератор", "әкімші"])
)
_RESERVED = set(map(_key, ["kozel", "bot", "guest", "козёл", "бот", "гость", "қонақ"]))


def account_name(typed: str) -> AccountName:
    """Returns the clean name with its keys. Raises BAD_NAME, or NAME_TAKEN for a reserved one."""
    name = clean_name(typed)
    key, words = _key(name), re.findall(r"[^\W\d_]+", name.lower())
    # People do type a Latin i for і. Any other Latin letter among Cyrillic ones is a disguise.
    is_disguised = any(_CYRILLIC & set(word) and set(word) - _CYRILLIC - _KEYS.keys() for word in words)
    if not key or is_disguised or sum(map(str.isalnum, name)) < 2:
        message = "an account's name has two or more letters or digits, each word Kazakh, Russian or Latin"
        raise RefusedError(ERROR_CODE_BAD_NAME, message)
    if key in _STAFF_TITLES | _RESERVED or _STAFF_TITLES.intersection(map(_key, words)):
        raise name_taken()
    return AccountName(name, key, _shape(name))


def key_of_typed(typed: str) -> str:
    """Returns the key to look a typed name up by, or "" if no account could have that name."""
    try:
        return _key(clean_name(typed))
    except RefusedError:
        return ""


def name_taken() -> RefusedError:
    return RefusedError(ERROR_CODE_NAME_TAKEN, "another account has this name, or one that looks like it")
