"""What is left of a cell without its numbering, telephones, emoji and notes, and whether that is a name."""

import re
import unicodedata
from functools import lru_cache

from kozel_lobby.accounts.texts import clean_line
from kozel_lobby.tournaments.lists import words
from kozel_lobby.tournaments.lists.limits import LONGEST_CELL

_KEYCAPS = r"(?:\d\ufe0f?\u20e3|🔟)+"
NUMBERING = re.compile(rf"(?:[№#] ?\d{{1,4}}\b[.):]?|\(?\d{{1,4}} ?(?:\.?\)|\.(?!\d))|{_KEYCAPS}\.?) ?")
_BULLET = re.compile(r"^[-–—•·*+] |^[•·]|^[-–—](?=[^\W\d])")
_CONTACT = re.compile(
    r"(?:\b(?:тел(?:ефон)?|моб|сот|tel|phone)\W{0,3})?\+?(?:\((?=\d{3,5}\)))?\d(?:[ ()-]{0,2}\d){6,14}"
    r"|(?<![\w.+-])[\w.+-]*@\w[\w.-]+(?![\w(])",
    re.IGNORECASE,
)
_TIME_OR_DATE = re.compile(r"\d:\d\d|\d\d?[./]\d\d[./]\d|\d{4}-\d\d-\d\d")
_BRACKETS = re.compile(r"\(([^()]*)\)")
_WORD = re.compile(r"[^\W\d_]+(?:[-'’`.][^\W\d_]+)*\.?")
_PARTICLES = {"ұлы", "қызы", "улы", "уулу", "кызы", "оглы", "мл.", "ст."}
_PARTICLES |= {"de", "van", "von", "der", "al", "bin"}
_FORMS_OF_ADDRESS = {"аға", "ага", "ата", "апа", "апай", "тәте", "дядя", "тётя", "тетя", "младший", "старший"}
_SIGN = re.compile("[\\u2000-\\U0010ffff]")
# Beside a pair, these may say that it is not coming.
CROSSED_OUT = re.compile("[❌❎✖🚫⛔❓❔]")
_EDGES = " ,;:/|&+-–—"


def tidy(typed: str) -> str:
    """Returns a cell as the grid shows it: on one line, and cut to length."""
    return clean_line(typed[:LONGEST_CELL], 4 * LONGEST_CELL)[:LONGEST_CELL]


def has_letters(text: str) -> bool:
    """Returns whether the text has letters, or the question marks that a wrong code page leaves."""
    return any(map(str.isalpha, text)) or "??" in text


def without_emoji(text: str, instead: str = " ") -> str:
    def is_emoji(sign: str) -> bool:
        return sign in "\u200d\ufe0f\u20e3‼⁉" or (
            sign > "\u2122" and sign != "\ufffd" and unicodedata.category(sign) in ("So", "Sk", "Cn")
        )

    return " ".join(_SIGN.sub(lambda found: instead if is_emoji(found[0]) else found[0], text).split())


def without_numbering(text: str) -> str:
    found = NUMBERING.match(text)
    return _BULLET.sub("", text[found.end() :] if found else text)


def without_contacts(text: str) -> str:
    return _BRACKETS.sub(lambda found: found[0] if found[1].strip() else "", _CONTACT.sub(" ", text))


def is_note(text: str) -> bool:
    """Returns whether words set apart from the names can be dropped: «оплатили», «придём к семи», «2000»."""
    text = text.strip(_EDGES + ".!()")
    if "?" in text or words.DOUBT.search(text):
        return False
    return not has_letters(text) or bool(words.NOTE.match(text)) or text.islower()


def pair_name_in(cell: str) -> str:
    name = _bare(cell) if has_letters(cell) else without_emoji(cell)
    if quoted := re.fullmatch(r'[«"“]([^«»"“”]+)[»"”]', name):
        name = quoted[1].strip()
    is_name = has_letters(name) or any(map(str.isdigit, name))
    return name if is_name and not words.NOTHING.fullmatch(name) else ""


@lru_cache(maxsize=4096)
def player_in(cell: str) -> str:
    name = _BRACKETS.sub(lambda found: "" if is_note(found[1]) else found[0], _bare(cell))
    if (note := words.NOTE.search(name)) and is_note(name[note.start() :]):
        name = re.sub(r"\b\d+ ?$", "", name[: note.start()])
    name = " ".join(name.split()).strip(_EDGES + "!")
    # A full stop stays after an initial.
    name = re.sub(r"(?<=\w{3})\.+$", "", name)
    return name if has_letters(name) else ""


def is_plain_player(name: str) -> bool:
    """Returns whether it is one to four words, written as names are, and perhaps a number."""
    parts = [
        part
        for part in re.sub(r" \d\d?$", "", name).split()
        if part not in _PARTICLES and part not in _FORMS_OF_ADDRESS
    ]
    return (
        1 <= len(parts) <= 4
        and all(_WORD.fullmatch(part) and part[0].isupper() for part in parts)
        and not re.search(r"\b(?:И|And|AND|Және|ЖӘНЕ) ", name)
        and not any(kind.search(name) for kind in (words.DOUBT, words.OCCASION, words.TITLE, words.TOTAL))
        and not words.NO_PLAYER.search(name)
        and not any(
            kind.fullmatch(parts[-1])
            for kind in (words.PLAYER, words.CAPTAIN, words.PARTNER, words.PAIR, words.GAME)
        )
    )


def is_plain_pair_name(name: str, *, has_players: bool) -> bool:
    """Returns whether it looks like a pair's name. Beside two players, nearly anything does."""
    others = (words.DOUBT, words.OCCASION, words.NOTE, words.TITLE, words.TOTAL)
    if _TIME_OR_DATE.search(name) or len(name.split()) > 6:
        return False
    if has_players:
        return not any(kind.fullmatch(name) for kind in (*others, words.COMMON_NAME))
    # Binary data that is read as UTF-16 comes out as Chinese and Korean, whose letters have no case.
    if any(unicodedata.category(sign) == "Lo" for sign in name):
        return False
    is_sentence = len(name.split()) > 4 or name.islower() or re.search(r"[,;:()/+!?]", name)
    return not is_sentence and not any(kind.search(name) for kind in others)


def _bare(cell: str) -> str:
    text = without_emoji(without_contacts(without_numbering(cell)))
    # Messengers put bold and italics between these.
    return without_numbering(re.sub(r"(?<!\w)([*_])([^*_]+)\1(?!\w)", r"\2", text)).strip(" ,;")
