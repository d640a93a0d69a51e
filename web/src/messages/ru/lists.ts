import type { lists as english } from "../en/lists";
import { russian } from "../plural";

export const lists: typeof english = {
  list: "Загрузить список",
  pasteHere: "Вставьте список, по паре в строке",
  listExample: "Айдар и Марат\nОльга / Сергей",
  preview: "Посмотреть, что получится",
  chooseList: "Или выбрать файл CSV",
  listTooLarge: "Здесь больше 256 КБ: для списка пар это слишком много.",
  notSavedYet: "Пока ничего не сохранено. Сохранятся отмеченные строки.",
  lostLetters:
    "При сохранении файла пропали казахские буквы. Сохраните его как «CSV UTF-8» или вставьте строки.",
  row: (number) => `Строка ${number}`,
  rowFaults: {
    TITLE: "похожа на заголовок",
    REPEAT: "такая пара уже есть",
    LOST_LETTERS: "пропали буквы",
    NO_NAME: "нет имени",
    TOO_LONG: "имя длиннее 60 знаков",
    DOUBTFUL: "не похожа на пару",
  },
  saveList: (count) => `Добавить ${russian(count, "пару", "пары", "пар")}`,
  anotherList: "Назад к списку",
};
