"""Decodes text files, in whichever encoding an editor saved them."""

import re

from charset_normalizer import from_bytes

_ENCODINGS = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1251")
_CONTROL = re.compile(r"[\x00-\x08]")


def text_of(file: bytes, encodings: tuple[str, ...] = _ENCODINGS) -> str | None:
    """Returns the file's text, or None if it is not text."""
    # Lists and match files are mostly signs and digits, which the library's own threshold takes for noise.
    matches = from_bytes(file, cp_isolation=list(encodings), threshold=10, preemptive_behaviour=False)
    # It ranks by how much a text is like prose, and so puts «№1 John и Mary» in UTF-8 second.
    ranked = sorted(matches, key=lambda match: match.encoding != "utf_8")
    return next((text for text in map(str, ranked) if _is_text(text)), None)


def _is_text(text: str) -> bool:
    """Allows a stray control character, but not the many of a picture or of UTF-16 read as UTF-8."""
    return 50 * len(_CONTROL.findall(text)) <= len(text)
