import { english } from "../plural";

const matches = (count: number) => english(count, "match", "matches");
const rated = (count: number) => english(count, "rated match", "rated matches");

export const voiding = {
  notCounted: "Not counted for ratings",
  open: "Void matches…",
  title: "Void matches",
  against: "Matches against",
  period: "Period",
  allTime: "All time",
  dates: "Choose dates",
  firstDay: "First day",
  lastDay: "Last day",
  chooseOpponent: "Tick at least one opponent.",
  daysReversed: "The first day is after the last.",
  counting: "Counting the matches…",
  none: "There are no such rated matches.",
  found: rated,
  already: (count: number) => `Of those, voided already: ${count}.`,
  allVoided: "All of them are voided already.",
  ownCase: "You played in these matches. Leave them to another moderator.",
  effect: (others: number) =>
    `Everybody's ratings will be worked out again without them. The others who played (up to ${others}) will be told how theirs changed, but not why. You can undo it.`,
  reason: "The reason, which only the suspects are told",
  confirm: (count: number) => `Void ${matches(count)}`,
  states: {
    VOIDING: (count: number) => `Voiding ${matches(count)}`,
    VOIDED: (count: number) => `Voided: ${matches(count)}`,
    UNDOING: (count: number) => `Undoing the voiding of ${matches(count)}`,
    UNDONE: (count: number) => `Undone: the voiding of ${matches(count)}`,
  },
  underWay: "Ratings are being worked out again. It may take minutes, and goes on if you leave this page.",
  told: (others: number, gained: number) =>
    `Other players told: ${others}. Of those, got points back: ${gained}.`,
  opponents: "Against",
  undo: "Undo the voiding",
  undoWarning:
    "These matches will count again, except any that another voiding has. Ratings will be worked out again, and the players told.",
  notice: {
    voided: (count: number) => `A moderator has voided ${rated(count)} that you played in.`,
    restored: (count: number) => `A moderator has restored ${rated(count)} of yours that had been voided.`,
    notAgainstYou: "This is not a penalty.",
    recomputed: "Ratings have been worked out again.",
    winsToo: "Wins in voided matches do not count either.",
    gotBack: (points: number) => `You got back ${english(points, "point")}`,
    pairGotBack: (points: number) => `Your pair got back ${english(points, "point")}`,
    up: (points: number) => `Up ${english(points, "point")}`,
    down: (points: number) => `Down ${english(points, "point")}`,
    same: "No change",
  },
};
