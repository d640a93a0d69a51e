import { ReasonKind, Theme } from "../../gen/kozel/v1/review_pb";
import type { position as english } from "../en/position";
import { russian } from "../plural";

const PARTNER_STUCK = "Напарнику нечем ходить";
const OPPONENT_STUCK = "Сопернику нечем ходить";
const STUCK_LATER = "До конца кона вы хоть раз без хода";
const YOU_WIN = "Кон за вами";

const reasons: (typeof english)["reasons"] = {
  [ReasonKind.GOES_OUT]: [() => "Лучшим ходом вы сразу выходите.", YOU_WIN],
  [ReasonKind.MAKES_FISH]: [(_, __, often) => `Лучший ход делает рыбу, и она ваша ${often}.`, YOU_WIN],
  [ReasonKind.BAD_FISH]: [
    (_, __, often) => `Слабый ход делает рыбу, и вы её проигрываете ${often}.`,
    "Кон проигран",
  ],
  [ReasonKind.FISH_WON]: [() => "Лучший ход ведёт к рыбе в вашу пользу.", "Рыба, и она ваша"],
  [ReasonKind.FISH_LOST]: [() => "Слабый ход грозит рыбой не в вашу пользу.", "Рыба, и она не ваша"],
  [ReasonKind.PARTNER_KNOCKED]: [(suits) => `Напарник стучал на ${suits}.`, PARTNER_STUCK],
  [ReasonKind.PARTNER_SUIT]: [(suits) => `Напарник играет на ${suits}: не забивайте их.`, PARTNER_STUCK],
  [ReasonKind.PARTNER_STUCK]: [() => "Слабым ходом можно прокатить напарника.", PARTNER_STUCK],
  [ReasonKind.OPPONENT_KNOCKED]: [
    (suits, who) => `${who} стучал на ${suits}: ставьте их ещё.`,
    OPPONENT_STUCK,
  ],
  [ReasonKind.OPPONENT_SUIT]: [
    (suits, who) => `${who} играет на ${suits}: не оставляйте их.`,
    OPPONENT_STUCK,
  ],
  [ReasonKind.OPPONENT_STUCK]: [
    (_, who) => `${who} после лучшего хода чаще остаётся без хода.`,
    OPPONENT_STUCK,
  ],
  [ReasonKind.OWN_END]: [(suits) => `Все оставшиеся ${suits} у вас: держите свой конец.`, STUCK_LATER],
  [ReasonKind.YOU_STUCK]: [() => "Слабым ходом можно прокатить себя же.", "В свою очередь вам нечем ходить"],
  [ReasonKind.LONE_DOUBLE]: [
    (tile, _, often) => `После слабого хода вы ${often} остаётесь с одним дублем ${tile}.`,
    "В конце у вас только этот дубль",
  ],
  [ReasonKind.DOUBLE_STRANDED]: [(tile) => `Ваш дубль ${tile} могут отрубить.`, "Дубль остаётся на руках"],
  [ReasonKind.THEIR_DOUBLE]: [
    (tile) => `Лучшим ходом можно отрубить сопернику ${tile}.`,
    "Дубль остаётся у соперника",
  ],
  [ReasonKind.PARTNER_DOUBLE]: [
    (tile) => `Слабым ходом можно отрубить напарнику ${tile}.`,
    "Дубль остаётся у напарника",
  ],
  [ReasonKind.YOU_GO_OUT]: [() => "Лучший ход готовит вам выход.", "Вы выходите"],
  [ReasonKind.PARTNER_GOES_OUT]: [() => "Лучший ход помогает напарнику выйти.", "Напарник выходит"],
  [ReasonKind.OPPONENT_GOES_OUT]: [(_, who) => `${who} после слабого хода выходит чаще.`, "Соперник выходит"],
  [ReasonKind.HEAVY_HAND]: [
    () => "Слабый ход оставляет вам тяжёлые кости.",
    "Очков у вас на руках, если кон проигран",
  ],
  [ReasonKind.OPENS_YOUR_SCORE]: [
    () => "Ваша запись ещё не открыта, а слабый ход грозит её открыть.",
    "Вам открывают запись",
  ],
  [ReasonKind.OPENS_THEIR_SCORE]: [
    () => "Лучший ход помогает открыть сопернику запись.",
    "Сопернику открывают запись",
  ],
  [ReasonKind.BURNS_HANGING]: [() => "У вас висят очки: возьмёте кон — они сгорят.", YOU_WIN],
  [ReasonKind.EGGS]: [() => "На кону «яйца», и слабый ход ими рискует.", "«Яйца» идут против вас"],
  [ReasonKind.LOSES_MATCH]: [() => "Слабый ход может стоить всей партии.", "После этого кона козёл — вы"],
  [ReasonKind.WINS_MATCH]: [() => "Партию можно выиграть уже в этом коне.", "Партия сразу ваша"],
  [ReasonKind.SEA_YOU_SCORE]: [
    () => "Лучший ход ведёт к крупному выигрышу.",
    "Вы пишете очки или стираете чужие",
  ],
  [ReasonKind.SEA_THEY_SCORE]: [
    () => "Слабый ход грозит крупным проигрышем.",
    "Соперник пишет очки или стирает ваши",
  ],
  [ReasonKind.WINS_ROUND]: [() => "С лучшим ходом вы чаще берёте кон.", YOU_WIN],
  [ReasonKind.POINTS]: [
    () => "Лучший ход оставляет соперникам больше очков.",
    "Очков у них на руках, если кон ваш",
  ],
  [ReasonKind.LAST_OF_SUIT]: [(suits) => `После слабого хода у вас не остаётся ${suits}.`, STUCK_LATER],
  [ReasonKind.YOU_STUCK_LATER]: [() => "После слабого хода вы потом чаще остаётесь без хода.", STUCK_LATER],
};

export const position: typeof english = {
  themes: {
    [Theme.UNSPECIFIED]: "Прочие позиции",
    [Theme.FISH]: "Рыба или нет",
    [Theme.PARTNER]: "Масть напарника",
    [Theme.DOUBLE]: "Сбросить дубль",
    [Theme.COUNTING]: "Расчёт концовки",
    [Theme.SCORE]: "Игра по счёту",
    [Theme.OTHER]: "Прочие позиции",
  },
  knockedOn: (suits) => `Стук: ${suits}`,
  toNow: "К последнему ходу",
  suits: ["пустышки", "единицы", "двойки", "тройки", "четвёрки", "пятёрки", "шестёрки"],
  missingSuits: ["пустышек", "единиц", "двоек", "троек", "четвёрок", "пятёрок", "шестёрок"],

  candidates: "Чего стоит каждый ход",
  move: "Ход",
  chance: "Шансы",
  points: "Очки",
  best: "лучший",
  asGood: "почти не хуже",
  played: "сыгран",
  valuesHint: "Шансы — не стать козлом. Очки — за этот кон, в среднем: плюс в вашу пользу.",

  why: "Почему",
  reasons,
  partnerDrew: (suits) => `Напарник ходил на базар, когда стояли ${suits}.`,
  opponentDrew: (suits, who) => `${who} ходил на базар, когда стояли ${suits}: ставьте их ещё.`,
  opponents: {
    only: "Соперник",
    left: "Соперник слева",
    across: "Соперник напротив",
    right: "Соперник справа",
  },
  weakMove: "слабый ход",
  bestMove: "лучший ход",
  never: "никогда",
  hardlyEver: "изредка",
  timesIn: (times, of) => `${russian(times, "раз", "раза", "раз")} из ${of}`,
  almostAlways: "почти всегда",
  always: "всегда",
  noReason: "Одной явной причины нет: лучший ход просто даёт больше, если доиграть кон много раз.",

  knowledge: "Что можно было знать",
  lacks: (suits) => `Точно нет ${suits}.`,
  holds: "Точно есть",
  likely: "Скорее всего, есть",
  unknown: "Пока ничего не известно.",
};
