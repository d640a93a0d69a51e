import type { ratings as english } from "../en/ratings";

export const ratings: typeof english = {
  players: "Ойыншылар",
  rating: "Рейтинг",
  more: "Тағы көрсету",
  noLeaders: "Бұл ойында әзірге ешкімде рейтинг жоқ. Рейтингпен ойнап, бірінші болыңыз.",
  provisional: "алдын ала",
  provisionalNote:
    "«?» белгісі бар рейтинг — алдын ала рейтинг: партия әлі аз, кестеде ол тұрақтанғандардан кейін тұрады.",
  matchCount: (count) => `${count} партия`,
  ratedMatches: (count) => `${count} рейтингті партия`,
  chart: (first, last, best) => `Рейтинг басында ${first}, қазір ${last}. Ең жоғарысы: ${best}.`,
  unrated: "Рейтинг әзірге жоқ. Ол алғашқы рейтингті партиядан кейін шығады.",

  matches: "Партия",
  wins: "Жеңіс",
  losses: "Жеңіліс",
  goats: "Козёл",
  fish: "Рыба",
  history: "Ойналған партиялар",
  headToHead: "Өзара кездесулер",
  opponent: "Қарсылас",
  againstYou: "Сізге қарсы",
  noMatches: "Рейтингті не ашық партиялар әзірге жоқ.",

  since: (date) => `Тіркелген күні: ${date}`,
  pairSince: (date) => `Жұп құрылған күн: ${date}`,
  parted: "Бұл жұп тарқаған.",
  noPlayer: "Мұндай ойыншы жоқ немесе аккаунты жойылған.",
  noPair: "Мұндай жұп жоқ. Сілтемені тексеріңіз.",
};
