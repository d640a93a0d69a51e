import type { share as english } from "../en/share";

export const share: typeof english = {
  bePartners: "Козёл ойнайық па? Маған серіктес бол:",
  beFriends: "Бірге козёл ойнайық! Мені досқа қос:",
  joinClub: (name) => `«${name}» ауласында козёл ойнаймыз. Бізге қосыл:`,
  enterTournament: (name, start) => `«${name}» козёл турнирі${start && `, ${start}`}. Осында жазыл:`,
  followTournament: (name) => `«${name}» козёл турнирі. Жұптар мен есеп осында:`,

  victory: "Жеңіс!",
  sharePodium: "Қорытындымен бөлісу",
  save: "Сақтау",
  thenAttach: "Суретті сақтап, хабарламаға тіркеңіз.",

  callMeToMyTurn: "Кезегім келгенде шақыру",
  willBeCalled: "Дайын. Кезегіңіз келгенде шақырамыз.",
  whyCalled: "Ойыннан шығып тұрсаңыз, кезегіңізде шақырамыз: орныңызға бот отырып кетпесін.",
};
