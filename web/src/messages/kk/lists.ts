import type { lists as english } from "../en/lists";

export const lists: typeof english = {
  list: "Тізім жүктеу",
  pasteHere: "Тізімді қойыңыз, әр жолға бір жұп",
  listExample: "Айдар / Марат\nӘлия / Нұрлан",
  preview: "Қалай оқылғанын көру",
  chooseList: "Не CSV файлын таңдау",
  listTooLarge: "Көлемі 256 КБ-тан асады, жұптар тізімі үшін тым көп.",
  notSavedYet: "Әзірге ештеңе сақталған жоқ. Белгіленген жолдар сақталады.",
  lostLetters:
    "Файлды сақтағанда қазақ әріптері жоғалған. Оны «CSV UTF-8» етіп сақтаңыз немесе жолдарын көшіріп қойыңыз.",
  row: (number) => `${number}-жол`,
  rowFaults: {
    TITLE: "тақырыпқа ұқсайды",
    REPEAT: "бұл жұп тізімде бар",
    LOST_LETTERS: "әріптер жоғалған",
    NO_NAME: "аты жоқ",
    TOO_LONG: "аты 60 таңбадан ұзын",
    DOUBTFUL: "жұпқа ұқсамайды",
  },
  saveList: (count) => `${count} жұпты қосу`,
  anotherList: "Тізімге оралу",
};
