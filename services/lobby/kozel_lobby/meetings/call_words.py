"""What the calls of booked tables and the evening say.

A call stays on a screen for hours, so it names the time and never says "today" or "in 15 minutes".
"""

from typing import NamedTuple

from kozel_lobby.calls.call import Text


class Words(NamedTuple):
    title: Text
    body: Text


SOON = Words(
    Text("Ойынға аз қалды", "Скоро играем", "Your game is soon"),
    Text("Жиналатын уақыт: {time}.", "Собираемся в {time}.", "Your table meets at {time}."),
)
NOW = Words(
    Text("Үстелге отыратын уақыт", "Пора за стол", "Time to sit down"),
    Text("Сізді {time} болғанша күтеміз.", "Место за вами до {time}.", "Your seat is kept until {time}."),
)
MOVED = Words(
    Text("Ойын уақыты ауысты", "Игру перенесли", "Your game is moved"),
    Text(
        "Жаңа уақыты: {date}, {time}. Келесіз бе?",
        "Новое время: {date} в {time}. Придёте?",
        "The new time is {date} at {time}. Will you come?",
    ),
)
CANCELLED = Words(
    Text("Ойын болмайды", "Игра отменена", "Your game is cancelled"),
    Text(
        "Белгіленген уақыты: {date}, {time}.",
        "{date} в {time} не играем.",
        "The table for {date} at {time} will not meet.",
    ),
)
SEAT_LOST = Words(
    Text("Орныңыз босатылды", "Ваше место освободили", "Your seat was freed"),
    Text(
        "Бұл үстелде енді орныңыз жоқ: {date}, {time}.",
        "За столом {date} в {time} вас больше не ждут.",
        "You no longer have a seat at the table for {date} at {time}.",
    ),
)
EVENING = Words(
    Text("Домино кеші басталды", "Вечер домино начался", "The domino evening has begun"),
    Text("Басыңыз, ойын тауып береміз.", "Нажмите — поищем вам игру.", "Tap, and we will look for a game."),
)
