"""Decodes a match file. The engine decodes only Unicode, and a file may be in Windows-1251."""

from kozel_api.text_files import text_of
from kozel_engine import MAX_FILE_BYTES

# The engine detects UTF-16 and UTF-32 itself. A guess here would take any damaged file for one of them.
_ENCODINGS = ("utf_8", "cp1251")


def match_text(file: bytes) -> str | bytes:
    """Returns the text of a file in UTF-8 or Windows-1251, and any other file as it is, for the engine."""
    return file if len(file) > MAX_FILE_BYTES else text_of(file, _ENCODINGS) or file
