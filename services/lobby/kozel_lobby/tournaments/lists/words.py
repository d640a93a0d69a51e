"""The words, in Russian, Kazakh and English, that a list has besides names."""

import re


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(words.split())})(?!\w)", re.IGNORECASE)


# A note that begins with one of these says nothing about who plays, and is dropped.
NOTE = _any_of(r"""
    оплат\w+ оплач\w+ опл заплат\w+ сдал[аи]? взнос перев[её]л[аи]? наличны\w+ каспи kaspi подтвер\w+ тенге тг
    тел телефон моб сот ватсап whatsapp төле(?:ді[км]?|нді|нген) теңге paid confirmed tel phone
""")
# With one of these, a note may mean that the pair is not coming.
DOUBT = _any_of(r"""
    не нет вопрос\w* возможно может наверн\w+ отказ\w* отмен\w+ снял\w+ минус вместо замен\w+ резерв\w*
    запасн\w+ ищу|ищет|ищем нуж[ен]\w+ без или жоқ емес мүмкін немесе орнына керек ізде\w+ келме\w+ қосалқы
    not no maybe cancel\w* withdr\w+ instead reserves? looking needs? or tbd tba tbc unknown none n/a
""")
OCCASION = _any_of(r"""
    понедельник вторник сред[ау] четверг пятниц[ау] суббот[ау] воскресенье сегодня завтра начало адрес
    судь[яи] организатор\w* привет всем спасибо удачи дүйсенбі сейсенбі сәрсенбі бейсенбі сенбі жексенбі бүгін
    ертең сәлем рахмет (?:mon|tues|wednes|thurs|fri|satur|sun)day today tonight tomorrow hello thanks
""")
TITLE = _any_of(r"""
    список турнир\w* чемпионат\w* кубок запись регистрация тізім\w* жарыс\w* tournament championship list
    entries
""")
GAME = _any_of(r"домино коз[её]л domino(?:es)? kozel")
TOTAL = _any_of("итого всего барлығы total")
# What stands where a player's name should, and is written like one.
NO_PLAYER = _any_of(r"""
    ^\w$ да иә yes я мен me друг\w* дос\w? friend свободн\w+ бос жена муж брат сын прид[её]\w+ придут опозд\w+
    алматы астана шымкент караганда қарағанды тараз актобе ақтөбе павлодар атырау костанай қостанай москва
    ^(?:ко|co|компания|company)\.?$
""")
NOTHING = _any_of("нет жоқ no none n/a")
# Enough of the commonest names to tell a column of people from a column of pairs' names. It only adds marks.
COMMON_NAME = _any_of(r"""
    айдар айдос алмас арман асет ас[кқ]ар азамат бауыржан ба[хқ]ыт берик берік болат данияр д[аә]улет ержан
    ерлан ерболат [кқ]айрат [кқ]анат марат м[уұ]рат н[уұ]рлан н[уұ]ржан руслан серик серік тал[гғ]ат тимур
    жанат айг[уү]л\w? [аә]лия дана динара г[уү]ль?нара? жанна сауле александр алексей андрей виктор владимир
    дмитрий евгений иван игорь максим михаил николай олег п[её]тр сергей юрий саша дима коля вова анна елена
    ирина мария наталья ольга светлана татьяна alex anna? ben bob chris dave david james joe john mary michael
    mike paul peter sam sarah tom
""")
SURNAME_ENDING = _any_of(r"\w{2,}(?:[оеё]ва?|енко|ұлы|қызы)")

# The rest are the words of headings.
PAIR = _any_of(r"пар[аыу] команд[аыуе] командасы командан\w+ жұп(?:тар|тың|тын)? топ(?:тың)? pairs? teams?")
PAIR_NAME = _any_of("названи[ея] наименование атауы")
PLAYER = _any_of(r"""
    игрок(?:а|и|ов)? участник(?:а|и|ов)? ойыншы\w* қатысушы\w* players? participants? members? состав құрам\w*
    мүше\w* line-?up roster
""")
CAPTAIN = _any_of(r"капитан(?:а|ы|ның)? captain ваш[еиа]? сіздің your")
PARTNER = _any_of(r"партн[её]р(?:а|ы)? напарник(?:а|и)? серіктес\w* жұптас\w* partners? teammate")
WHOLE_NAME = _any_of(r"фио ф\W*и(?:\W*о)? аты-жөні\w* full имена names")
SURNAME = _any_of(r"фамили[яию] тегі\w* surname last family")
PATRONYMIC = _any_of("отчество әкесінің middle")
GIVEN_NAME = _any_of(r"имя аты(?:ңыз)? есімі\w* name")
FIRST = _any_of(r"1 1st перв(?:ый|ого) бірінші first(?!\sname) one a а i")
SECOND = _any_of(r"2 2nd втор(?:ой|ого) екінші second two b б ii")
LATER = _any_of(r"[3-9] 3rd трет\w+ үшінші third запасн\w+ қосалқы substitute reserve")
NUMBER = _any_of(r"№ \# n no номер\w* нөмір\w* number п/п р/с")
FILLER = _any_of(r"и й го ші және and of the s введите укажите ваше(?:й|го) полное enter")
OTHER = _any_of(r"""
    тел телефон\w* phone mobile whatsapp e-?mail почт\w+ пошта\w* пользователя username город\w* қала\w* city
    рейтинг\w* rating skill level уровень разряд деңгей\w* возраст жасы age отметка timestamp дата date
    оплат\w+ взнос төлем\w* paid примечани\w+ комментари\w+ ескерту notes? comments? клуб club id
""")
