import type { meetings as english } from "../en/meetings";

export const meetings: typeof english = {
  when: "Қашан ойнаймыз?",
  day: "Күні",
  time: "Уақыты",
  hour: "Сағат",
  minutes: "Минут",
  book: "Ойынды белгілеу",
  youGetALink: "Достарыңызға сілтеме береміз. Оған дейін ойнай беріңіз.",
  partnerBooksOwn: "Сілтеме береміз. Оны серіктесіңізге де жіберіңіз.",

  iWillCome: "Келемін",
  iWillNot: "Келе алмаймын",
  youAreComing: "Орын сіздікі. Кешіксеңіз, 5 минут күтеміз.",
  wasMoved: "Үстел иесі уақытты ауыстырды. Жаңа уақытта келесіз бе?",
  isFull: "Бос орын жоқ.",
  invitation: (what, when) => `${what}: ${when}. Келесің бе?`,

  notToForget: "Ұмытпау үшін",
  weWillCall: "Уақыты келгенде шақырамыз.",
  toCalendar: "Күнтізбеге қосу",
  fromCalendar: "Күнтізбеден өшіру",

  beginNow: "Қазір бастау",
  waitForTime: "Жоқ, уақытын күтейік",
  isReady: "қазір дайын",
  readyCount: (ready, coming) => `Қазір бастауға дайын: ${ready} / ${coming}. Бәрі келісуі керек.`,
  beginAloneWarning: "Әзірге сізден басқа ешкім жоқ. Үстел белгіленген уақытта емес, қазір ашылады.",
  move: "Уақытын ауыстыру",
  hostLeavesWarning: "Ойын қалады, үстел иесі басқа ойыншы болады.",
  freeSeatWarning: "Ойыншы орнынан айырылады, бірақ оны қайта ала алады.",
  cancel: "Ойынды болдырмау",
  cancelWarning: "Ойын бәрі үшін тоқтатылады.",

  isCancelled: "Бұл ойын болмайды.",
  isOver: "Бұл ойынның уақыты өтті, үстел енді жоқ.",
  youMissed: "Уақытында келмедіңіз, орныңыз босатылды.",
  youMissedAll: "Уақытында келмедіңіз, үстел жабылды.",

  aboutEvening: "Күнде бір уақытта жиналамыз: сонда төрт адам тез табылады.",
  nobodyYet: "Әзірге ешкім жазылмады. Бірінші болыңыз.",
  comingWithYou: (count) =>
    `Сізді күтеміз. ${count > 1 ? `Тағы ${count - 1} адам келеді` : "Әзірге жалғызсыз"}.`,
  weWillCallAtStart: "Кеш басталғанда шақырамыз.",
  noEvening: "Мұнда әзірге домино кеші жоқ.",
};
