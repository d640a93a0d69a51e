"""What the calls of a club's evening say. Their title is the evening's name and the club's."""

from kozel_lobby.calls.call import Text

TITLE = Text.same("{name} · {club}")
WITH_PLACE = Text("{text}\nОрны: {place}", "{text}\nГде: {place}", "{text}\nWhere: {place}")

INVITATION = Text(
    "Жиналатын уақыт: {date}, {time}. Келесіз бе?",
    "Собираемся {date} в {time}. Придёте?",
    "We meet on {date} at {time}. Will you come?",
)
SOON = Text("Сізді күтеміз: {date}, {time}.", "Ждём вас {date} в {time}.", "See you on {date} at {time}.")
SKIPPED = Text(
    "Бұл жолы жиналмаймыз: {date}, {time}.",
    "{date} в {time} не собираемся.",
    "We do not meet on {date} at {time}.",
)
ON_AGAIN = Text(
    "Кеш болатын болды: {date}, {time}.",
    "Всё-таки собираемся: {date} в {time}.",
    "We meet after all, on {date} at {time}.",
)
MOVED = Text(
    "Уақыты ауысты. Жаңа уақыты: {date}, {time}.",
    "Вечер перенесли на {date}, {time}.",
    "The evening is moved to {date} at {time}.",
)
NEW_PLACE = Text(
    "Орны ауысты. Уақыты бұрынғыдай: {date}, {time}.",
    "{date} в {time} собираемся в другом месте.",
    "On {date} at {time} we meet in another place.",
)
STOPPED = Text(
    "Апта сайынғы кеш енді өткізілмейді.",
    "Еженедельный вечер больше не проводится.",
    "The weekly evening is no longer held.",
)
ON_THE_SITE = Text("сайтта", "на сайте", "on the site")
