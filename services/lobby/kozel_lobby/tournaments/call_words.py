"""What a tournament's calls say. The title of each is the tournament's name."""

from kozel_lobby.calls.call import Text

CHECK_IN = Text(
    "Келгеніңізді белгілеңіз, әйтпесе турнир сізсіз басталады.",
    "Отметьтесь, иначе турнир начнётся без вас.",
    "Check-in is open. Check in, or you will be left out.",
)
YOUR_TURN = Text(
    "Кезегіңіз келді, үстеліңіз дайын.",
    "Подошла ваша очередь, стол готов.",
    "It is your turn, and your table is ready.",
)
TABLE_READY = Text(
    "{round}-тур басталды, үстеліңіз дайын.",
    "Начался {round}-й тур, ваш стол готов.",
    "Round {round} has begun, and your table is ready.",
)
