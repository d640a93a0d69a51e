"""The rules for the names of players, pairs, clubs and tournaments."""

import unicodedata

import precis_i18n

from kozel.v1.errors_pb2 import ERROR_CODE_BAD_NAME
from kozel_api.refusal import RefusedError
from kozel_lobby.accounts.texts import clean_line

LONGEST_NAME, LONGEST_TITLE = 24, 60
_NICKNAME = precis_i18n.get_profile("NicknameCasePreserved")
_PUNCTUATION = " ._'’-"


def clean_name(typed: str) -> str:
    """Returns a player's or a pair's name, normalised and with single spaces. Raises BAD_NAME."""
    try:
        name = str(_NICKNAME.enforce(" ".join(typed[: 8 * LONGEST_NAME].split())))
    except UnicodeError:
        name = ""
    is_plain = all(letter in _PUNCTUATION or unicodedata.category(letter)[0] in "LN" for letter in name)
    if not is_plain or not name[:1].isalnum() or len(name) > LONGEST_NAME or len(typed) > 8 * LONGEST_NAME:
        raise RefusedError(
            ERROR_CODE_BAD_NAME,
            f"a name is 1 to {LONGEST_NAME} letters and digits, with spaces and . _ ' - after the first",
        )
    return name


def clean_title(typed: str) -> str:
    """Cleans the name of a club, a tournament or an in-person entry, which may have any sign.

    Raises BAD_NAME if it is empty or too long.
    """
    title = clean_line(typed[: 8 * LONGEST_TITLE], 100 * LONGEST_TITLE)
    if not 1 <= len(title) <= LONGEST_TITLE:
        raise RefusedError(ERROR_CODE_BAD_NAME, f"this name is 1 to {LONGEST_TITLE} characters")
    return title
