import type { meetings as english } from "../en/meetings";

export const meetings: typeof english = {
  when: "Когда играем?",
  day: "День",
  time: "Время",
  hour: "Часы",
  minutes: "Минуты",
  book: "Назначить игру",
  youGetALink: "Дадим ссылку для друзей. А пока играйте как обычно.",
  partnerBooksOwn: "Дадим ссылку. Отправьте её и напарнику.",

  iWillCome: "Я приду",
  iWillNot: "Не смогу прийти",
  youAreComing: "Место за вами. Если опоздаете, подождём 5 минут.",
  wasMoved: "Хозяин стола перенёс игру. Придёте в новое время?",
  isFull: "Все места заняты.",
  invitation: (what, when) => `${what}: ${when}. Придёшь?`,

  notToForget: "Чтобы не забыть",
  weWillCall: "Позовём, когда будет пора.",
  toCalendar: "Добавить в календарь",
  fromCalendar: "Убрать из календаря",

  beginNow: "Начать сейчас",
  waitForTime: "Нет, подождём",
  isReady: "может сейчас",
  readyCount: (ready, coming) => `Готовы начать сейчас: ${ready} из ${coming}. Ждём всех.`,
  beginAloneWarning: "Кроме вас, пока никого нет. Стол откроется сейчас, а не в назначенное время.",
  move: "Перенести игру",
  hostLeavesWarning: "Игра останется, а хозяином стола станет другой игрок.",
  freeSeatWarning: "Игрок потеряет место, но сможет занять его снова.",
  cancel: "Отменить игру",
  cancelWarning: "Игра отменится для всех.",

  isCancelled: "Эта игра отменена.",
  isOver: "Время этой игры прошло, стола больше нет.",
  youMissed: "Вас не дождались, и место освободилось.",
  youMissedAll: "Вас не дождались, и стол закрылся.",

  aboutEvening: "Собираемся каждый день в одно время: так проще набрать четверых.",
  nobodyYet: "Пока никто не записался. Начните вы!",
  comingWithYou: (count) => (count > 1 ? `Ждём вас. Придут ещё: ${count - 1}.` : "Ждём вас. Пока только вы."),
  weWillCallAtStart: "Позовём, когда вечер начнётся.",
  noEvening: "Вечеров домино здесь пока нет.",
};
