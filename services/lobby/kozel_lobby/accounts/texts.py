"""Cleaning the free text that players type."""

import re
import unicodedata

from kozel_api.refusal import bad_request

_ZERO_WIDTH_JOINER = "\u200d"
_MAX_MARKS = 3
_BLANK_LINES = re.compile(r"\n{3,}")


def clean_line(typed: str, longest: int) -> str:
    """Returns the text on one line, without invisible or disruptive characters.

    Raises BAD_REQUEST if it is too long.
    """
    kept, marks = [], 0
    for letter in unicodedata.normalize("NFC", " ".join(typed.split())):
        category = unicodedata.category(letter)
        marks = marks + 1 if category[0] == "M" else 0
        # The joiner holds some emoji together.
        if letter == _ZERO_WIDTH_JOINER or (category not in ("Cc", "Cf") and marks <= _MAX_MARKS):
            kept.append(letter)
    line = "".join(kept).strip(" " + _ZERO_WIDTH_JOINER)
    if len(line) > longest:
        raise bad_request(f"the text is over {longest} characters")
    return line


def clean_text(typed: str, longest: int) -> str:
    """Cleans as `clean_line` does, but keeps line breaks, and one blank line between paragraphs."""
    lines = (clean_line(line, longest) for line in typed.splitlines())
    text = _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip()
    if len(text) > longest:
        raise bad_request(f"the text is over {longest} characters")
    return text
