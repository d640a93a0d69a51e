import { english } from "../plural";

export const sheet = {
  title: "Score sheet",
  upTo: (target: number) => `to ${target}`,
  us: "We",
  them: "They",
  total: "Score",
  empty: "The first round's points will be written here.",
  copied:
    "This match's beginning is copied from another match. Those moves were made there, by whoever played it.",
  tapHint: "Tap a line to see its arithmetic.",
  hanging: (points: number) => `${points} hanging`,
  eggs: (points: number) => `Eggs: ${points}`,
  fishMark: "fish",
  eggsMark: "eggs",
  lone: "alone",

  holds: (sum: string) => `In hand: ${sum}.`,
  wins: "The round is won.",
  writesNothing: "Nothing is written.",
  burnt: (points: number) => `Burnt: ${english(points, "hanging point")}.`,
  chargedAll: (points: number) => `The fish costs every hand: ${points}.`,
  takesEggs: (points: number) => `The eggs come on top: ${points}.`,
  hangs: (charge: number, threshold: number, sum: string) =>
    `${charge} is under ${threshold}, too little to open a score. Hanging: ${sum}.`,
  hangingWritten: (points: number) => `What was hanging is written too: ${points}.`,
  score: (sum: string) => `Score: ${sum}.`,
  gains: (points: number) => `Gained from the other side's tiles: ${points}.`,
  gainTooSmall: (threshold: number) => `A gain under ${threshold} does nothing.`,
  wipes: "The gain goes on wiping the other side's score.",
  wiped: (points: number) => `The score of ${points} is wiped to 0.`,
  wasOnStake: "This round was played on the stake.",
  nextOnStake: "Out with 6-6: the next round is on the stake.",
  eggsLaid: (sum: string) => `All sides are equal, so the points go to the eggs: ${sum}.`,
  tieVoid: "All sides are equal, and nothing is carried over.",
};
