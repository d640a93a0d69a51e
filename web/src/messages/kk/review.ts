import type { PageMessages } from "../catalogue";

export const review: PageMessages["review"] = {
  title: "Талдау",
  progress: (done, all) => `Талданған кезең: ${done} / ${all}.`,
  slow: "Бот бос емес. Кейінірек келуге болады: істелгені сақталады.",
  mistakes: "Шешуші жүрістер",
  mine: "Менікі",
  everyones: "Бәрінікі",
  place: (round, move) => `${round}-кезең, ${move}-жүріс`,
  better: (tiles) => `Дұрысы: ${tiles}`,
  cost: (points, percent) =>
    `Шығыны: ${points > 0 ? `шамамен ${points} ұпай және ` : ""}партиядағы ${percent ? `${percent}%` : "1%-дан аз"} мүмкіндік`,
  tally: (choices, mistakes) => `Таңдауы бар жүріс: ${choices}. Анық қате: ${mistakes}.`,
  howJudged: "Бот ашық сүйектерге емес, ойыншы сол кезде біле алған нәрсеге қарап бағалайды.",
  chances: "Козёл болмау мүмкіндігі",
  luck: "Таратудағы сәттілік",
  luckHint: "Шын мәнінде қалай ойналғанына қарамастан, тең ойында осы сүйектер әкелетін ұпай.",
  total: "Барлығы",
};
