import type { share as english } from "../en/share";

export const share: typeof english = {
  bePartners: "Забьём козла? Давай ко мне в напарники:",
  beFriends: "Давай играть в козла! Добавляйся в друзья:",
  joinClub: (name) => `Играем в козла во дворе «${name}». Заходи к нам:`,
  enterTournament: (name, start) => `Турнир по козлу «${name}»${start && `, ${start}`}. Записывайся:`,
  followTournament: (name) => `Турнир по козлу «${name}». Пары и счёт здесь:`,

  victory: "Победа!",
  sharePodium: "Поделиться итогами",
  save: "Сохранить",
  thenAttach: "Сохраните картинку и прикрепите её к сообщению.",

  callMeToMyTurn: "Звать меня, когда мой ход",
  willBeCalled: "Готово. Позовём, когда будет ваш ход.",
  whyCalled: "Свернёте игру — позовём на ваш ход, пока за вас не сел бот.",
};
