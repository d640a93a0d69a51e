import type { checking as english } from "../en/checking";

export const checking: typeof english = {
  legal: "Все ходы по правилам.",
  finished: "Ходы доводят партию до конца.",
  unfinished: "Ходы обрываются до конца партии, поэтому козёл ими не доказан.",
  onlyClaimed: "Записано в файле, но ничем не доказано:",
  start: (score) => `Игра началась со счёта ${score}.`,
  contradicted: "Итог в файле противоречит ходам.",
  itSays: "В нём записано:",
  endings: {
    PLAYED_OUT: "Партия доиграна до конца.",
    RESIGNED: "Партия сдана.",
    ON_TIME: "Время вышло.",
  },
  but: {
    OTHER_GOATS: "Но по ходам козёл другой.",
    FINISHED: "Но ходы доводят партию до конца.",
    UNFINISHED: "Но ходы обрываются раньше.",
    NOT_BEHIND: "Но по ходам эта сторона не отстаёт в конце кона.",
  },
};
