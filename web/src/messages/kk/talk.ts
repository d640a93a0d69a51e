import type { talk as english } from "../en/talk";

export const talk: typeof english = {
  guest: "қонақ",
  deletedPlayer: "Жойылған ойыншы",
  online: "желіде",
  offline: "желіде жоқ",

  permanent: "Бұл біржола.",

  title: "Әңгіме",
  unread: (count) => `Әңгіме, жаңасы: ${count}`,
  empty: "Әзірге бәрі үнсіз.",
  closed: "Бұл үстелде әңгіме бітті.",
  message: "Айтарыңыз",
  send: "Жіберу",
  phrasesOnly: "Ешкім сыбырламасын деп, әзірге тек дайын сөздер.",
  phrases: {
    HELLO: "Сәлеметсіздер ме!",
    GOOD_LUCK: "Сәттілік!",
    THANK_YOU: "Рақмет!",
    POOR_CONNECTION: "Байланысым нашар",
    I_AM_BACK: "Қайта келдім",
    GOOD_GAME: "Жақсы ойын болды!",
    WAIT_FIVE_MINUTES: "Бес минут күтіңіздер",
    CALLING_A_FRIEND: "Досымды шақырып жатырмын",
    I_WILL_WAIT: "Күте тұрамын",
    BACK_IN_A_MINUTE: "Қазір келемін",
    I_MUST_GO: "Кешіріңіздер, кетуім керек",
  },

  blockOrReport: "Сөзін жасыру, бұғаттау, шағымдану",
  mute: "Сөзін жасыру",
  unmute: "Сөзін көрсету",
  muteFriend: (name) => `${name} — досыңыз. Сөзін жасырсаңыз, достарыңыздан шығады.`,
  block: "Бұғаттау",
  unblock: "Бұғаттан шығару",
  blockWarning: (name) =>
    `${name} ойын іздегенде сізге енді кездеспейді, сөзі де, шақыруы да көрінбейді. Дос не серіктес болудан қаласыздар. Оған айтпаймыз.`,
  report: "Шағымдану",
  reportOf: (name) => `Шағым: ${name}`,
  whatHappened: "Не болды?",
  reasons: {
    ABUSE: "Балағаттау",
    CHEATING: "Алдап ойнау",
    SPOILING: "Ойынды әдейі бұзу",
    NAME: "Аты әдепсіз",
  },
  details: "Қаласаңыз, толығырақ",
  sendReport: "Шағымды жіберу",
  reported: "Рақмет. Шағымды модератор қарайды.",
};
