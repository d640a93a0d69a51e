import type { ratings as english } from "../en/ratings";
import { russian } from "../plural";

export const ratings: typeof english = {
  players: "Игроки",
  rating: "Рейтинг",
  more: "Показать ещё",
  noLeaders: "В этой игре рейтинга пока ни у кого нет. Сыграйте на рейтинг и станьте первыми.",
  provisional: "предварительный",
  provisionalNote:
    "Рейтинг со знаком «?» предварительный: партий пока мало, и в таблице он стоит после устоявшихся.",
  matchCount: (count) => russian(count, "партия", "партии", "партий"),
  ratedMatches: (count) => `${russian(count, "партия", "партии", "партий")} на рейтинг`,
  chart: (first, last, best) => `Рейтинг изменился с ${first} до ${last}. Лучший: ${best}.`,
  unrated: "Рейтинга пока нет. Он появится после первой партии на рейтинг.",

  matches: "Партии",
  wins: "Победы",
  losses: "Поражения",
  goats: "Козлы",
  fish: "Рыбы",
  history: "Сыгранные партии",
  headToHead: "Личные встречи",
  opponent: "Соперник",
  againstYou: "Против вас",
  noMatches: "Рейтинговых и открытых партий пока нет.",
  privateToo: "Здесь учтены и закрытые партии. Другим видны только рейтинговые и открытые.",
  pairDeleted: "Один из двоих удалил аккаунт, и рейтинг пары удалён вместе с ним.",

  since: (date) => `Играет с ${date}`,
  pairSince: (date) => `Пара с ${date}`,
  parted: "Эта пара распалась.",
  noPlayer: "Такого игрока нет, или аккаунт удалён.",
  noPair: "Такой пары нет. Проверьте ссылку.",
};
