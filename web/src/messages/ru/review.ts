import type { PageMessages } from "../catalogue";
import { russian } from "../plural";

export const review: PageMessages["review"] = {
  title: "Разбор",
  progress: (done, all) => `Разобрано конов: ${done} из ${all}.`,
  slow: "Бот занят. Можно зайти позже: сделанное сохранится.",
  mistakes: "Ходы, которые решали",
  mine: "Мои",
  everyones: "Все",
  place: (round, move) => `Кон ${round}, ход ${move}`,
  better: (tiles) => `Лучше: ${tiles}`,
  cost: (points, percent) =>
    `Цена: ${points > 0 ? `примерно ${russian(points, "очко", "очка", "очков")} и ` : ""}${percent || "меньше 1"}% шансов в партии`,
  tally: (choices, mistakes) => `Ходов с выбором: ${choices}. Явных ошибок: ${mistakes}.`,
  howJudged: "Бот судит по тому, что игрок тогда мог знать, а не по открытым костям.",
  chances: "Шансы не стать козлом",
  luck: "Везение при раздаче",
  luckHint: "Сколько очков приносят такие кости при равной игре, как бы их ни разыграли на деле.",
  total: "Всего",
};
