import type { talk as english } from "../en/talk";

export const talk: typeof english = {
  guest: "гость",
  deletedPlayer: "Удалённый игрок",
  online: "в сети",
  offline: "не в сети",

  permanent: "Это навсегда.",

  title: "Разговор за столом",
  unread: (count) => `Разговор за столом, новых: ${count}`,
  empty: "Пока все молчат.",
  closed: "За этим столом уже не пишут.",
  message: "Ваше сообщение",
  send: "Отправить",
  phrasesOnly: "Пока только готовые фразы, чтобы никто не подсказывал.",
  phrases: {
    HELLO: "Здравствуйте!",
    GOOD_LUCK: "Удачи!",
    THANK_YOU: "Спасибо!",
    POOR_CONNECTION: "У меня плохая связь",
    I_AM_BACK: "Я снова тут",
    GOOD_GAME: "Хорошо сыграли!",
    WAIT_FIVE_MINUTES: "Подождите пять минут",
    CALLING_A_FRIEND: "Зову друга",
    I_WILL_WAIT: "Я подожду",
    BACK_IN_A_MINUTE: "Отойду на минуту",
    I_MUST_GO: "Извините, мне пора",
  },

  blockOrReport: "Скрыть, заблокировать, пожаловаться",
  mute: "Скрыть сообщения",
  unmute: "Показать сообщения",
  muteFriend: (name) => `${name} у вас в друзьях. Скроете сообщения — перестанете быть друзьями.`,
  block: "Заблокировать",
  unblock: "Разблокировать",
  blockWarning: (name) =>
    `${name} больше не попадётся вам в поиске игры, а сообщений и приглашений вы не увидите. Друзьями и напарниками вы быть перестанете. Игроку мы не скажем.`,
  report: "Пожаловаться",
  reportOf: (name) => `Жалоба: ${name}`,
  whatHappened: "Что случилось?",
  reasons: {
    ABUSE: "Оскорбления",
    CHEATING: "Нечестная игра",
    SPOILING: "Нарочно портит игру",
    NAME: "Неприличное имя",
  },
  details: "Подробнее, если хотите",
  sendReport: "Отправить жалобу",
  reported: "Спасибо. Модератор разберётся.",
};
