"""Decodes a match file. The engine reads bytes too, but loses names that are not in Unicode."""

from kozel_api.text_files import text_of
from kozel_engine import MAX_FILE_BYTES

# The engine knows UTF-16 and UTF-32 by JSON's own rule. Left to a guess, any damaged file passes for them.
_ENCODINGS = ("utf_8", "cp1251")


def match_text(file: bytes) -> str | bytes:
    """Returns the text of a file in UTF-8 or Windows-1251, and any other file as it is, for the engine."""
    return file if len(file) > MAX_FILE_BYTES else text_of(file, _ENCODINGS) or file
