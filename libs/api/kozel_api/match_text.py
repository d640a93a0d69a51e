"""A match file's text. The engine reads bytes too, but keeps only the names that are in Unicode."""

from kozel_api.text_files import ENCODINGS, text_of
from kozel_engine import MAX_FILE_BYTES

_ENCODINGS = (*ENCODINGS, "utf_32", "utf_32_le", "utf_32_be")


def match_text(file: bytes) -> str | bytes:
    """What is too large or is not text stays as it is, for the engine to say what is wrong with it."""
    return file if len(file) > MAX_FILE_BYTES else text_of(file, _ENCODINGS) or file
