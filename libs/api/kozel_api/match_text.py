"""Decodes a match file. The engine reads bytes too, but loses names that are not in Unicode."""

from kozel_api.text_files import ENCODINGS, text_of
from kozel_engine import MAX_FILE_BYTES

_ENCODINGS = (*ENCODINGS, "utf_32", "utf_32_le", "utf_32_be")


def match_text(file: bytes) -> str | bytes:
    """Returns the file's text; or its bytes, for the engine to refuse, if it is too large or not text."""
    return file if len(file) > MAX_FILE_BYTES else text_of(file, _ENCODINGS) or file
