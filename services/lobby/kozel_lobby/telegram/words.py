"""The bot's own words, in each language."""

from kozel_lobby.calls.call import Text

MENU = {
    "signin": Text("Сайтқа кіру", "Войти на сайт", "Sign in to the site"),
    "stop": Text("Telegram-ды ажырату", "Отключить Telegram", "Unlink Telegram"),
}

# Buttons.
ENTER = Text("Кіру", "Войти", "Sign in")
PLAY = Text("Үстелге", "За стол", "To the table")
OPEN = Text("Ашу", "Открыть", "Open")

# In a private chat.
NOT_LINKED = Text(
    "Мен «Козёл» ойынына шақырамын. Сайтты ашып, «Telegram-ды қосу» дегенді басыңыз.",
    "Я зову забить козла. Откройте сайт и нажмите «Подключить Telegram».",
    "I call you to games of Kozel. Open the site, and tap “Link Telegram”.",
)
LINKED = Text(
    "Дайын! Ойыншы: {name}. Ойынға осында шақырамын. Енді сайтқа оралыңыз.\n\n"
    "/signin — басқа телефоннан кіру\n/stop — бұл сіз болмасаңыз, ажырату",
    "Готово! Игрок: {name}. Звать на игру буду сюда. Теперь вернитесь на сайт.\n\n"
    "/signin — войти с другого телефона\n/stop — отключить, если это не вы",
    "Done! You are {name}, and I will call you to play here. Now go back to the site.\n\n"
    "/signin — sign in on another phone\n/stop — unlink, if that is not you",
)
PLEASE_CONFIRM = Text(
    "Құпиясөзді ұмытсаңыз, оны осы жерден ауыстыруға болады. Ол үшін сайттағы «Хабарламалар» бетінде "
    "Telegram-ды құпиясөзбен растаңыз.",
    "Если забудете пароль, его можно будет сменить через меня. Для этого сейчас подтвердите Telegram "
    "паролем на сайте, в разделе «Уведомления».",
    "If you forget your password, I can help you set a new one. To allow that, confirm Telegram with your "
    "password now, under “Notifications” on the site.",
)
HELP = Text(
    "Ойыншы: {name}.\n\n/signin — сайтқа кіру\n/stop — ажырату",
    "Игрок: {name}.\n\n/signin — войти на сайт\n/stop — отключить",
    "You are {name}.\n\n/signin — sign in to the site\n/stop — unlink",
)
CODE_EXPIRED = Text(
    "Бұл сілтеме ескірген. Сайттағы батырманы қайта басыңыз.",
    "Эта ссылка устарела. Нажмите кнопку на сайте ещё раз.",
    "This link has expired. Tap the button on the site again.",
)
ALREADY_LINKED = Text(
    "Бұл сілтеме ескірген. Осы Telegram-ға қосылған ойыншы: {name}.",
    "Эта ссылка устарела. К этому Telegram подключён игрок {name}.",
    "This link has expired. This Telegram is linked to {name}.",
)
ASK_TO_SWITCH = Text(
    "Осы Telegram-ға қосылған ойыншы: {old}. Ал сілтеме басқа ойыншынікі: {new}.\n\n"
    "Сілтемені біреу жіберсе, ештеңе істемеңіз. Екеуі де өзіңіз болсаңыз, /switch басыңыз: "
    "сонда {old} мұнда шақырылмайды және Telegram арқылы кіре алмайды.",
    "К этому Telegram подключён игрок {old}, а ссылка — от игрока {new}.\n\n"
    "Если её вам прислали, ничего не делайте. Если оба игрока — вы, нажмите /switch — "
    "тогда {old} останется без уведомлений и входа через Telegram.",
    "This Telegram is linked to {old}, and the link is from {new}.\n\n"
    "If somebody sent it to you, do nothing. If both are you, tap /switch — "
    "then {old} gets no more calls here, and cannot sign in through Telegram.",
)
SIGN_IN = Text(
    "Ойыншы: {name}. Батырма бір рет, 10 минут ішінде істейді. Оны ешкімге жібермеңіз.",
    "Вход для игрока {name}. Кнопка одноразовая, на 10 минут. Никому её не пересылайте.",
    "Sign in as {name}. The button works once, within 10 minutes. Give its link to nobody.",
)
NO_SIGN_IN = Text(
    "Бұл Telegram-ға ешбір ойыншы қосылмаған. Сайтқа құпиясөзбен немесе қалпына келтіру кодымен кіріңіз.",
    "К этому Telegram не подключён ни один игрок. Войдите на сайт по паролю или коду восстановления.",
    "This Telegram is linked to no player. Sign in on the site with your password or your recovery code.",
)
PASSWORD_SET = Text(
    "Құпиясөз ауысты. Басқа құрылғыларда қайта кіру керек.",
    "Пароль изменён. На других устройствах нужно войти заново.",
    "Your password is changed, and your other devices are signed out.",
)

# Why a chat is unlinked.
STOPPED = Text(
    "Telegram ажыратылды. Оны сайтта қайта қосуға болады.",
    "Telegram отключён. Подключить его снова можно на сайте.",
    "Telegram is unlinked. You can link it again on the site.",
)
UNLINKED = Text(
    "Telegram сайтта ажыратылды.", "Telegram отключён на сайте.", "Telegram was unlinked on the site."
)
REPLACED = Text(
    "Мұның орнына басқа Telegram қосылды.",
    "На сайте подключили другой Telegram, а этот отключён.",
    "Another Telegram was linked in place of this one.",
)
_IF_NOT_YOU = Text(
    "{news} Бұл сіз болмасаңыз, құпиясөзді ауыстырыңыз.",
    "{news} Если это были не вы, смените пароль.",
    "{news} If that was not you, change your password.",
)
SIGNED_OUT = Text(
    "Сайттан шықтыңыз, сондықтан Telegram да ажыратылды.",
    "Вы вышли с сайта, поэтому Telegram тоже отключён.",
    "You have signed out of the site, so Telegram is unlinked too.",
)
PASSWORD_REPLACED = Text(
    "Құпиясөз ауысты, сондықтан Telegram ажыратылды. Оны сайтта қайта қосыңыз.",
    "Пароль изменён, поэтому Telegram отключён. Подключите его на сайте заново.",
    "Your password was changed, so Telegram is unlinked. Link it again on the site.",
)
DELETED = Text(
    "Ойыншы жойылды, Telegram ажыратылды.",
    "Игрок удалён, Telegram отключён.",
    "Your player is deleted, and Telegram is unlinked.",
)

# In a club's group.
GROUP_LINKED = Text(
    "Топ «{club}» ауласына қосылды. Мұнда ойынға шақырулар, хабарландырулар мен нәтижелер келеді.",
    "Группа подключена ко двору «{club}». Здесь будут приглашения за стол, объявления и результаты.",
    "This group is linked to the club “{club}”. Its calls, announcements and results will come here.",
)
GROUP_TAKEN = Text(
    "Бұл топ басқа аулаға қосылған. Алдымен оны сол ауланың бетінде ажыратыңыз немесе мені топтан шығарыңыз.",
    "Эта группа подключена к другому двору. Сначала отключите её на его странице или удалите меня из группы.",
    "This group is linked to another club. First unlink it on that club's page, or remove me from the group.",
)
GROUP_UNLINKED = Text(
    "Топ ауладан ажыратылды. Мені топтан шығаруға болады.",
    "Группа отключена от двора. Меня можно удалить из группы.",
    "This group is unlinked from the club. You can remove me.",
)
OFFICER_LEFT = Text(
    "Топты қосқан адам аулада енді жоқ, сондықтан топ ажыратылды. Кез келген басқарушы оны қайта қоса алады.",
    "Группа отключена: того, кто её подключал, больше нет во дворе. Подключить снова может старший.",
    "Whoever linked this group is no longer in the club, so it is unlinked. Any officer can link it again.",
)
CLUB_CLOSED = Text(
    "Аула жабылды. Мені топтан шығаруға болады.",
    "Двор закрыт. Меня можно удалить из группы.",
    "The club has closed. You can remove me.",
)
CLUB_CALL = Text("{name} ойынға шақырады", "{name} зовёт играть", "{name} is calling the club to play")
SEATS_FREE = Text("Бос орын: {count}", "Свободных мест: {count}", "Free seats: {count}")
ANNOUNCEMENT = Text("Хабарландыру · {name}", "Объявление · {name}", "Announcement · {name}")
MATCH_OVER = Text("Партия аяқталды", "Партия окончена", "A match is over")
GOAT = Text("Козёл: {names}", "Козёл: {names}", "The goat: {names}")
GOATS = Text("Козёлдар: {names}", "Козлы: {names}", "The goats: {names}")
DELETED_PLAYER = Text("жойылған ойыншы", "удалённый игрок", "a deleted player")
PODIUM = Text("«{name}» турнирі аяқталды", "Турнир «{name}» завершён", "The tournament “{name}” is over")
PODIUM_CORRECTED = Text(
    "«{name}» турнирінің нәтижесі түзетілді",
    "Итоги турнира «{name}» исправлены",
    "The results of “{name}” are corrected",
)


def with_advice(news: Text, *, has_password: bool) -> Text:
    return _IF_NOT_YOU.format(news=news) if has_password else news
