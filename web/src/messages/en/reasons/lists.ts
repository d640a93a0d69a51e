export const lists = {
  list_too_large: "This list is too large: the limit is 256 KB. Paste only the columns with names.",
  list_too_long: "A list can have up to 1,024 rows. Take out the rest, and try again.",
  list_unreadable: "This file is neither text nor a spreadsheet. Copy the list from it, and paste it here.",
  workbook_too_large: "This spreadsheet has too many cells. Copy the ones with names, and paste them here.",
  workbook_unreadable:
    "This file does not open as a spreadsheet: it may be damaged, or have a password. Copy the list from it, and paste it here.",
};
