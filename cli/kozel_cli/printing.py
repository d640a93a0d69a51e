"""Text for a terminal."""

import sys
from collections.abc import Sequence


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def printable(text: str) -> str:
    """Replaces control characters, with which a file's name could drive the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def print_safely(text: str) -> None:
    """Prints text, replacing any letters that the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "ascii"
    print(text.encode(encoding, "replace").decode(encoding))
