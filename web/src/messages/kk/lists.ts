import type { lists as english } from "../en/lists";

export const lists: typeof english = {
  list: "Тізім жүктеу",
  pasteHere: "Тізімді чаттан не кестеден көшіріп қойыңыз",
  listExample: "Айдар / Марат\nӘлия / Нұрлан",
  preview: "Қалай оқылғанын көру",
  chooseList: "Не кесте файлын таңдау",
  notSavedYet:
    "Белгіленген жолдар қосылады. Кез келген ұяшықты түзетіп, қай бағанда не тұрғанын көрсетуге болады.",
  lostLetters:
    "Файлды сақтағанда қазақ әріптері жоғалған. Оларды осында жазыңыз немесе Эксель файлының өзін таңдаңыз.",
  row: (number) => `${number}-жол`,
  rowFaults: {
    TITLE: "тақырыпқа не ескертпеге ұқсайды",
    REPEAT: "бұл жұп немесе оның бір ойыншысы тізімде бар",
    LOST_LETTERS: "әріптер жоғалған",
    NO_NAME: "аты жоқ",
    TOO_LONG: "аты 60 таңбадан ұзын",
    DOUBTFUL: "жұпқа ұқсамайды",
  },
  empty: "Бұл тізім бос.",
  onlyNames: "Әр жол жұптың аты деп оқылды. Бұлар ойыншылар болса, бағанның үстінде соны көрсетіңіз.",
  onlySheet: (name) => `Тек «${name}» парағы оқылды. Басқасы керек болса, ұяшықтарын көшіріп қойыңыз.`,
  column: (number) => `${number}-баған`,
  cell: (row, column) => `${row}-жол, ${column}-баған`,
  readWith: (row) => `${row}-жолмен бір жұпта`,
  tickMarked: (count) => `Күмәнділерін белгілеу (${count})`,
  waiting: (count) => `${count} жұп күту тізіміне түседі.`,
  rereading: "Қайта оқылуда…",
  columns: {
    UNSPECIFIED: "Таңдаңыз…",
    SKIPPED: "Керек емес",
    PAIR_NAME: "Жұптың аты",
    FIRST_PLAYER: "1-ойыншы",
    SECOND_PLAYER: "2-ойыншы",
    BOTH_PLAYERS: "Екі ойыншы",
    ONE_PLAYER: "Әр жолда бір ойыншы",
    PAIR_NUMBER: "Жұп нөмірі",
  },
  doubts: {
    NOT_NAMES: "есімдерге ұқсамайды",
    ONE_PLAYER: "бір ғана ойыншы бар",
    NO_PLAYERS: "ойыншылары жоқ",
    MORE_PLAYERS: "ойыншы екеуден көп",
    PAIRED_BY_ORDER: "жұп тек жол ретімен құралды",
  },
  unread: (words) =>
    `артық сөздер бар${words && ` (${words})`}: өшіріңіз не бағанында не тұрғанын көрсетіңіз`,
  marked: (count) => `Ескертуі бар ${count} жол қосылмайды.`,
  saveList: (count) => `${count} жұпты қосу`,
  anotherList: "Тізімге оралу",
};
