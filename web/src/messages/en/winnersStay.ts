export const winnersStay = {
  tables: "Tables",
  tableCount: "Tables",
  fewerTables: "One table fewer",
  moreTables: "One table more",
  lineMinutes: "The line is open for, in minutes",
  gameMinutes: "A game's limit, in minutes",
  breakSeconds: "The break before a game, in seconds",
  partnerHints: {
    DRAWN: "The next two in line make a pair, and stay together for as long as they win.",
    CHANGING: "The winners stay but part, and each takes one of the next two in line as a partner.",
  },
  startWarning: "The line opens, and the format and the rules can no longer be changed.",

  lastGames: "The last games",
  closesIn: "The line closes in:",
  gamesPlayed: (count: number) => `Games played: ${count}`,
  inLine: (count: number) => `In line: ${count}`,
  line: "The line",
  nobodyWaits: "Nobody is waiting.",
  freeTable: "Free",
  waitsForPlayers: "Waiting for players",
  waitsForOthers: "Waiting for other opponents",
  seatAgain: "Seat the same players again",
  lastAtTable: "the last game at this table",
  run: (names: string, wins: number) => `${names}: ${wins} wins in a row`,
  played: "Played",
  findGame: "Find by name",
  correctAt: (game: number) => `Correct the result of game ${game}`,
  game: (number: number) => `Game ${number}`,
  void: "does not count",

  join: "Join the line",
  joinAs: (pair: string) => `Join the line: ${pair}`,
  leave: "Leave the line",
  leaveWarning: "Your results stay. If you come back, it is to the end of the line.",
  leaveMatchWarning: "The match in play is lost. Your other results stay.",
  leaveToPartnerWarning: "You get no more games. The match in play goes on, and counts for you.",
  youAreNext: "You are first in line. Keep this site open, and it will take you to your table.",
  yourPlace: (place: number) =>
    `You are number ${place} in line. Keep this site open, and it will take you to your table.`,
  youHoldTable: (table: number) => `You are at table ${table}, and waiting for other players.`,
  youAwaitResume: (table: number) => `You are at table ${table}. Play goes on after the pause.`,
  youWereAbsent: "You did not come to your table in time. Join the line again to play on.",
  youAwaitOthers: "You will get other opponents as soon as another table finishes. Keep this site open.",
  leaveRatedWarning: "You get no more games. The match in play goes on, and leaving it is a rated loss.",
  ratedGoOn: "Rated matches are played to their end.",
  gameStarts: "The game starts in:",
  isClosed: "The line has closed. The places will be here when the last games end.",

  end: "End",
  endTitle: "End the tournament",
  endAfterGames: "After the games that are on",
  endNow: "End now",
  endNowWarning: "The games that are on do not count. You can still type their results afterwards.",
  endOnlineWarning: "The matches in play are stopped, and do not count.",
  openLine: "Open the line again",
  withdrawWarning:
    "They leave the line, and their results stay. A game of theirs that has no result is taken back, unless its table keeps a score sheet. If it was played, type its result first.",
  withdrawOnlineWarning:
    "They leave the line until you let them back. A side that has nobody left loses its match in play.",
  eraseAndReplay: "The game goes back to its table, and whoever sat down after it waits again.",
  strikeOut: "The game will count for nobody. Nobody changes places.",
  correctionMoves: "A new winner takes the old one's place at the table.",
  correctionStays: "Play has moved on, so this changes only the standings.",

  longestRun: "In a row",
  order: [
    "First by wins.",
    "Then by the longest run: the most wins in a row.",
    "Then by difference: the points by which games were won, less those by which they were lost. Those equal in all three share a place.",
  ],
  openFor: (minutes: number) => `The line closes ${minutes} min after the start.`,
  openUntilEnded: "The line is open until the organiser closes it, and for 12 hours at most.",
  gameLasts: (minutes: number) =>
    `A game lasts ${minutes} min. Then the deal is finished, and the better score wins.`,
  tableWaits: (minutes: number) =>
    `Whoever is ${minutes} min late to their table is replaced by the next in line.`,

  deeds: {
    closed: "The line is closed.",
    opened: "The line is open again.",
    finish: "The tournament is ended.",
  },
  log: {
    result: (game: number, result: string) => `Game ${game}: ${result}.`,
    reopen: (game: number, result: string) => `Game ${game}, erased: ${result}.`,
    matchLost: (game: number, pairs: string) =>
      `Game ${game}: a fault on our server lost the match ${pairs}. It is to be played again, with no forfeit.`,
    calledAgain: (game: number, pairs: string) =>
      `Game ${game}: the site's operator stopped the match ${pairs}. It is to be played again.`,
  },
};
