import { english } from "../plural";

export const lists = {
  list: "Add a list",
  pasteHere: "Paste the list, one pair to a line",
  listExample: "Aidar and Marat\nOlga / Sergei",
  preview: "See how it is read",
  chooseList: "Or choose a CSV file",
  listTooLarge: "This is over 256 KB, which is too much for a list of pairs.",
  notSavedYet: "Nothing is saved yet. The ticked rows will be.",
  lostLetters:
    "Kazakh letters were lost when this file was saved. Save it as “CSV UTF-8”, or paste its rows.",
  row: (number: number) => `Row ${number}`,
  rowFaults: {
    TITLE: "looks like a heading",
    REPEAT: "this pair is here already",
    LOST_LETTERS: "letters are lost",
    NO_NAME: "has no name",
    TOO_LONG: "a name is over 60 characters",
    DOUBTFUL: "does not look like a pair",
  },
  saveList: (count: number) => `Add ${english(count, "pair")}`,
  anotherList: "Back to the list",
};
