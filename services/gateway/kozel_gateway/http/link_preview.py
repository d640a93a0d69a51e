"""What a messenger shows for a link. It does not say the reader's language, so the text is in two."""

from html import escape

_SITE = "Козёл", "Домино, как во дворе · Ауладағыдай домино"
_BY_SECTION = {
    "t": (
        "Садись за стол! · Үстелге отыр!",
        "Козёл: без регистрации, прямо в браузере · Тіркеусіз, браузерде",
    ),
    "i": ("Давай играть вместе · Бірге ойнайық", _SITE[1]),
    "clubs": ("Наш двор · Біздің аула", _SITE[1]),
    "tournaments": ("Турнир по козлу · Козёл турнирі", "Пары, столы и счёт · Жұптар, үстелдер, есеп"),
    "matches": ("Партия в козла · Козёл партиясы", "Ход за ходом · Әр жүрісімен"),
}


def preview_tags(origin: str, path: str) -> str:
    """Returns a path's Open Graph tags. They name nobody, since a messenger's copy outlives an account."""
    section, _, rest = path.partition("/")
    title, description = _BY_SECTION.get(section, _SITE) if rest else _SITE
    properties = {
        "type": "website",
        "site_name": _SITE[0],
        "title": title,
        "description": description,
        "image": f"{origin}/preview.png",
        "image:width": "1200",
        "image:height": "630",
    }
    tags = (f'<meta property="og:{name}" content="{escape(text)}" />' for name, text in properties.items())
    return "".join(tags) + '<meta name="twitter:card" content="summary_large_image" />'
