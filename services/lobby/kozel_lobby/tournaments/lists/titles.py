"""Which rows of a list are no entries."""

from collections.abc import Mapping, Set

from kozel_lobby.tournaments.lists import cells, words


def titles_among(texts: Mapping[int, str], numbered: Set[int], pairs: Set[int]) -> set[int]:
    """Returns the rows that are titles. `pairs` are the rows that look like two players."""
    # A numbered list's title may look like a pair, as «Алматы - Медеу» does. It has no number.
    is_numbered = len(numbered & pairs) >= len(pairs - numbered) and bool(numbered)
    titles, is_top = set(), True
    for number, typed in texts.items():
        text = cells.without_emoji(typed).strip("*_ ")
        is_top = is_top and number not in numbered and number not in pairs
        is_top = is_top and bool(
            pairs or text.startswith("#") or any(kind.search(text) for kind in (words.TITLE, words.GAME))
        )
        if number not in numbered and (is_top or is_numbered or is_label(text)):
            titles.add(number)
    return titles


def is_label(text: str) -> bool:
    """Returns whether the text is a label such as «Резерв:», or a total."""
    return text.endswith(":") or bool(words.TOTAL.match(text))
