"""The fixed previews of links, in Russian and Kazakh, since a messenger names no reader's language."""

from html import escape
from typing import NamedTuple


class Preview(NamedTuple):
    """What a messenger shows for a link, as plain text."""

    title: str
    description: str


SITE = Preview("Козёл", "Домино, как во дворе · Ауладағыдай домино")
BY_SECTION = {
    "t": Preview(
        "Садись за стол! · Үстелге отыр!",
        "Козёл: без регистрации, прямо в браузере · Тіркеусіз, браузерде",
    ),
    "a": Preview("Договоримся об игре · Ойынға келісейік", SITE.description),
    "b": Preview("Соберёмся сыграть · Ойынға жиналайық", SITE.description),
    "i": Preview("Давай играть вместе · Бірге ойнайық", SITE.description),
    "clubs": Preview("Наш двор · Біздің аула", SITE.description),
    "tournaments": Preview("Турнир по козлу · Козёл турнирі", "Пары, столы и счёт · Жұптар, үстелдер, есеп"),
    "seasons": Preview("Сезон двора · Аула маусымы", "Очки за вечера · Кештер бойынша ұпай"),
    "matches": Preview("Партия в козла · Козёл партиясы", "Ход за ходом · Басынан аяғына дейін"),
}
_FIND_THE_MOVE = "Найди лучший ход · Ең жақсы жүрісті тап"
# Unlike a section's preview, these also apply to a link with no id.
BY_PAGE = {
    "learn": Preview(
        "Научись играть в козла · Козёл ойнауды үйрен", "Пять коротких уроков · Бес қысқа сабақ"
    ),
    "puzzles": Preview("Козёл: задача · тапсырма", _FIND_THE_MOVE),
    "puzzles/daily": Preview("Козёл: задача дня · күн тапсырмасы", _FIND_THE_MOVE),
    "progress": Preview("Козёл: мои успехи · жетістіктерім", "Точность игры · Ойын дәлдігі"),
}


def plain_preview(path: str) -> Preview:
    """Returns the preview that needs no other service, and says only what kind of link it is."""
    section, _, rest = path.partition("/")
    if page := BY_PAGE.get(f"{section}/{rest.partition('/')[0]}") or BY_PAGE.get(section):
        return page
    return BY_SECTION.get(section, SITE) if rest else SITE


def preview_tags(origin: str, preview: Preview) -> str:
    """Returns the Open Graph tags."""
    properties = {
        "type": "website",
        "site_name": SITE.title,
        "title": preview.title,
        "description": preview.description,
        "image": f"{origin}/preview.png",
        "image:width": "1200",
        "image:height": "630",
    }
    tags = (f'<meta property="og:{name}" content="{escape(text)}" />' for name, text in properties.items())
    return "".join(tags) + '<meta name="twitter:card" content="summary_large_image" />'
