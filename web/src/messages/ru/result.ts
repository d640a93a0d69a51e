import type { result as english } from "../en/result";
import type { Person } from "../person";

// A name cannot be declined and its gender is unknown, so it is always the subject of a verb in the present tense.

const who = (person: Person, name: string) => ["мы", "вы", name, name, "они"][person];
const write = (person: Person) => ["пишем", "пишете", "пишет", "пишут", "пишут"][person];

export const result: typeof english = {
  fish: "Рыба!",
  tie: "Поровну",
  winsRound: (person, name) =>
    `Кон ${["за нами", "за вами", `берёт ${name}`, `берут ${name}`, "за ними"][person]}`,
  writes: (person, name, points) => `${who(person, name)} ${write(person)} ${points}`,
  withEggs: "вместе с яйцами",
  withHanging: "вместе с висячими",
  withBoth: "с яйцами и висячими",
  hangs: (person, name, points) => `${who(person, name)} пока не ${write(person)} (висит ${points})`,
  wiped: (person, name, points) =>
    `${who(person, name)} теря${["ем", "ете", "ет", "ют", "ют"][person]} весь счёт (${points})`,
  tooFew: (points, threshold) => `${points} меньше ${threshold}, никто не пишет`,
  nothing: "никто не пишет",
  eggs: (points) => `«яйца» теперь ${points}`,
  bald: "выход с 0-0 — это лысый козёл, партии конец",
  stakeWon: "победа «на сто» решает всю партию",
  stakeLost: (points) => `проиграли «на сто», а на руках ${points} — партии конец`,
  six: (points) => `вышли с 6-6, а у проигравших на руках ${points} — партии конец`,

  winsMatch: (person, name) =>
    `${["Победа!", "Победа!", `Побеждает ${name}`, `Побеждают ${name}`, "Победа за ними"][person]}`,
  weAreGoats: "Козлы — мы",
  youAreGoat: "Козёл — вы",
  knockout: "Один кон решил всю партию.",
  outright: "вся партия",
  moves: "Ходы этого кона",
  drew: "с базара",
};
