export const reportMatch = {
  open: "Report a move or the match",
  title: "Report to a moderator",
  what: "What should they look at?",
  move: (round: number, move: number) => `Round ${round}, move ${move}`,
  wholeMatch: "The whole match",
  notReportable: {
    yours: "This is your own move.",
    bot: "A bot made this move, so it cannot be reported.",
    automatic: "The player did not choose this move, so it cannot be reported.",
    deleted: "This player has deleted their account, and cannot be reported.",
  },
  oneOfPair: "If you suspect a pair, choose either partner: the moderator is shown both.",
  nobody: "The other players have deleted their accounts, so there is nobody to report.",
  signIn: "Anybody who is signed in can report, as a guest too. You are not signed in on this device.",
  privacy: "The moderator sees your name. The players are not told who reported them.",
};
