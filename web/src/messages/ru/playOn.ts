import type { playOn as english } from "../en/playOn";

export const playOn: typeof english = {
  button: "Доиграть отсюда с ботами",
  about: "Вы берёте кости этого игрока, остальные берут боты. Это тренировка: с подсказками и без рейтинга.",
  play: "Играть",
  endsPractice: "Если начнёте, ваша недоигранная тренировка закончится.",
  matchGone: "Эта партия больше не хранится, и доиграть её нельзя.",
};
