import { english } from "../plural";

export const deal = {
  title: "Is the deal fair?",
  badges: {
    waiting: "The deal is checked after each round",
    fair: "Deal checked: fair",
    consistent: "Deal checked in part",
    copied: "Played on from a replay: deals not checked",
    alarm: "Warning: the deal failed its check!",
  },
  waiting: "When the round ends, this device will deal it again by itself and compare.",
  fair: (rounds: number) =>
    `This device dealt ${english(rounds, "round")} again by itself. Its own random number went into the shuffle, and everybody got just the tiles that they should have.`,
  consistent: (rounds: number) =>
    `This device dealt ${english(rounds, "round")} again, and the tiles agree with the server's seal. But it took no part in the shuffle (it came late, or your other device was quicker), so it cannot tell that the seal was made before the players' random numbers.`,
  copied:
    "The copied deals were not shuffled here, and the server shuffles the later ones alone. So none of them can be checked.",
  faults: {
    commitment: "The server changed the seal that it showed this device earlier.",
    entropy: "The players' random numbers were changed after they had been shown.",
    bot: "The server added a number of its own for a bot, which would let it choose the deal.",
    "left out":
      "This device's random number was left out of the shuffle, though the server had not refused it.",
    reveal: "The server did not show the secret that it had sealed for this round.",
    deal: "The tiles that were played are not those that the shuffle gives.",
    hand: "You were shown tiles that the shuffle does not give you.",
  },
  advice: "Do not trust this match. Tell the other players, and keep the match file.",
  howTitle: "How it works",
  how: [
    "Before the match the server seals a secret for every round, like notes in an envelope, and shows everybody the seal.",
    "Then each player's device adds a random number of its own. The deals depend on the secrets and the numbers together, so nobody can choose them.",
    "After a round the server opens that round's secret. Your device checks it against the seal, and repeats the shuffle.",
  ],
  limitsTitle: "What it does not prove",
  limits: [
    "That whoever runs the server never looks at the hands.",
    "That they do not also sit at the table.",
    "That they never abandon a match that they dislike.",
    "That this page is honest, for it comes from the same server. A match file can be checked without it.",
  ],
};
