"""Turns what somebody has typed into patterns that find a name, whatever keyboard they have."""

import re
import unicodedata

# A Russian keyboard lacks the Kazakh letters, and an English one the accents of Kazakh in Latin letters.
SAME_LETTERS = "аә гғ кқ нң оө уұү хһ иіiıİ её aä gğ nñ oö sş uūü".split()  # noqa: SIM905
_EQUIVALENTS = {letter: letters for letters in SAME_LETTERS for letter in letters}


def patterns_of(search: str) -> list[str]:
    """Returns a regular expression for each word.

    Both cases are spelt out, since PostgreSQL without a locale knows only those of ASCII.
    """
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", search))
    return list(dict.fromkeys("".join(map(_class_of, word)) for word in words))


def _class_of(letter: str) -> str:
    equivalents = _EQUIVALENTS.get(letter.lower()[0], letter)
    cases = {case for one in equivalents for case in (one, one.lower(), one.upper()) if len(case) == 1}
    return f"[{''.join(sorted(cases))}]"
