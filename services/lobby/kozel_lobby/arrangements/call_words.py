"""What the calls of arrangements say. A title names the opponents, and a body the time."""

from kozel_lobby.calls.call import Text

CHALLENGE = Text("Ойынға шақыру", "Вызов на игру", "A challenge")

THEY_PROPOSE = Text(
    "Қарсыластар уақыт ұсынады: {date}, {time}. Келісесіз бе?",
    "Соперники предлагают сыграть {date} в {time}. Согласны?",
    "They propose {date} at {time}. Do you agree?",
)
THEY_PROPOSE_NOW = Text(
    "Қарсыластар қазір ойнауды ұсынады. Жауапты {time} болғанша күтеді.",
    "Соперники предлагают сыграть сейчас. Ждут ответа до {time}.",
    "They propose to play now. Answer by {time}.",
)
PARTNER_PROPOSES = Text(
    "Серіктесіңіз уақыт ұсынды: {date}, {time}.",
    "Ваш напарник предлагает сыграть {date} в {time}.",
    "Your partner has proposed {date} at {time}.",
)
PARTNER_PROPOSES_NOW = Text(
    "Серіктесіңіз қазір ойнауды ұсынды. Жауапты {time} болғанша күтеміз.",
    "Ваш напарник предлагает сыграть сейчас. Ждём ответа соперников до {time}.",
    "Your partner has proposed to play now. They have until {time} to answer.",
)
AGREED = Text(
    "Келісілді: {date}, {time}.", "Договорились: играем {date} в {time}.", "Agreed: {date} at {time}."
)
DECLINED = Text(
    "Қарсыластарға ұсынылған уақыт қолайсыз.",
    "Соперникам не подходит предложенное время.",
    "The time that you proposed does not suit them.",
)
TAKEN_BACK = Text(
    "Қарсыластар ұсынысын қайтарып алды.",
    "Соперники отозвали своё предложение.",
    "They have taken back their proposal.",
)
CALLED_OFF = Text(
    "Бұл уақытта ойнамаймыз: {date}, {time}. Басқа уақытқа келісіңіздер.",
    "{date} в {time} не играем. Договоритесь о другом времени.",
    "The game on {date} at {time} is called off. Agree on another time.",
)
MISSED = Text(
    "Төртеу жиналмады, үстел жабылды.",
    "Вчетвером не собрались, и стол закрылся.",
    "Not all four came, and the table has closed.",
)
SITE_DOWN = Text(
    "Белгіленген уақытта сайт істемеді: {date}, {time}. Кешіріңіз.",
    "{date} в {time} сайт не работал, и игры не было. Простите.",
    "The site was down on {date} at {time}, so there was no game. We are sorry.",
)
ENDED = Text("Бұл ойын болмайды.", "Эта игра не состоится.", "This game will not take place.")

ROUND_BEGUN = Text(
    "{round}-тур: қарсыластармен уақытты келісіңіз. Соңғы мерзім: {{date}}, {{time}}.",
    "{round}-й тур: договоритесь с соперниками о времени. Срок — {{date}}, {{time}}.",
    "Round {round}: agree on a time with your opponents, for no later than {{date}} at {{time}}.",
)
NO_TIME_YET = Text(
    "Ойын уақыты әлі келісілмеді. {round}-тур аяқталады: {{date}}, {{time}}.",
    "Вы ещё не договорились об игре. {round}-й тур кончается {{date}} в {{time}}.",
    "Your game has no time yet. Round {round} ends on {{date}} at {{time}}.",
)
OVERDUE = Text(
    "{round}-тур мерзімі бітті. Ойналмаған партия: {count}. Нәтижесін шешіңіз не турды ұзартыңыз.",
    "Срок {round}-го тура вышел. Не сыграно партий: {count}. Решите их исход или продлите тур.",
    "Round {round} has reached its deadline. Unplayed games: {count}. Decide them, or extend the round.",
)
