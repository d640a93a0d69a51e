import { ReasonKind, Theme } from "../../gen/kozel/v1/review_pb";
import { english } from "../plural";

/** A reason's sentence, and what its two figures count. `what` is its suits or its tile. */
type Wording = [says: (what: string, who: string, often: string) => string, counts: string];

const SUITS = ["blanks", "ones", "twos", "threes", "fours", "fives", "sixes"];
const PARTNER_STUCK = "Your partner has nothing to lay";
const OPPONENT_STUCK = "The opponent has nothing to lay";
const STUCK_LATER = "You get stuck before the round ends";
const YOU_WIN = "You win the round";

const reasons: Record<Exclude<ReasonKind, ReasonKind.UNSPECIFIED>, Wording> = {
  [ReasonKind.GOES_OUT]: [() => "The best move takes you out at once.", YOU_WIN],
  [ReasonKind.MAKES_FISH]: [(_, __, often) => `The best move makes a fish that you win ${often}.`, YOU_WIN],
  [ReasonKind.BAD_FISH]: [
    (_, __, often) => `The weak move makes a fish that you lose ${often}.`,
    "You lose the round",
  ],
  [ReasonKind.FISH_WON]: [() => "The best move heads for a fish that is yours.", "A fish that you win"],
  [ReasonKind.FISH_LOST]: [() => "The weak move risks a fish that you lose.", "A fish that you lose"],
  [ReasonKind.PARTNER_KNOCKED]: [(suits) => `Your partner knocked on ${suits}.`, PARTNER_STUCK],
  [ReasonKind.PARTNER_SUIT]: [
    (suits) => `Your partner has been playing ${suits}: keep them open.`,
    PARTNER_STUCK,
  ],
  [ReasonKind.PARTNER_STUCK]: [() => "The weak move may shut your partner out.", PARTNER_STUCK],
  [ReasonKind.OPPONENT_KNOCKED]: [(suits, who) => `${who} knocked on ${suits}: give more.`, OPPONENT_STUCK],
  [ReasonKind.OPPONENT_SUIT]: [
    (suits, who) => `${who} has been playing ${suits}: do not leave them open.`,
    OPPONENT_STUCK,
  ],
  [ReasonKind.OPPONENT_STUCK]: [
    (_, who) => `${who} is more often stuck after the best move.`,
    OPPONENT_STUCK,
  ],
  [ReasonKind.OWN_END]: [
    (suits) => `All the ${suits} that are left are yours: keep an end for yourself.`,
    STUCK_LATER,
  ],
  [ReasonKind.YOU_STUCK]: [
    () => "The weak move may shut you out yourself.",
    "You have nothing to lay next turn",
  ],
  [ReasonKind.LONE_DOUBLE]: [
    (tile, _, often) => `The weak move leaves you with the lone ${tile}, ${often}.`,
    "It is your only tile at the end",
  ],
  [ReasonKind.DOUBLE_STRANDED]: [(tile) => `Your ${tile} may be cut off.`, "It is never laid"],
  [ReasonKind.THEIR_DOUBLE]: [
    (tile) => `The best move may cut off an opponent's ${tile}.`,
    "An opponent is left with it",
  ],
  [ReasonKind.PARTNER_DOUBLE]: [
    (tile) => `The weak move may leave ${tile} in your partner's hand.`,
    "Your partner is left with it",
  ],
  [ReasonKind.YOU_GO_OUT]: [() => "The best move clears your way out.", "You go out"],
  [ReasonKind.PARTNER_GOES_OUT]: [
    () => "The best move helps your partner to go out.",
    "Your partner goes out",
  ],
  [ReasonKind.OPPONENT_GOES_OUT]: [
    (_, who) => `${who} goes out more often after the weak move.`,
    "The opponent goes out",
  ],
  [ReasonKind.HEAVY_HAND]: [
    () => "The weak move leaves you with heavy tiles.",
    "Points in your hand if you lose the round",
  ],
  [ReasonKind.OPENS_YOUR_SCORE]: [
    () => "You have no score yet, and the weak move risks opening it.",
    "Your score is opened",
  ],
  [ReasonKind.OPENS_THEIR_SCORE]: [
    () => "The best move plays to open an opponent's score.",
    "Their score is opened",
  ],
  [ReasonKind.BURNS_HANGING]: [() => "You have hanging points: win the round, and they burn.", YOU_WIN],
  [ReasonKind.EGGS]: [() => "There are eggs, and the weak move risks them.", "The eggs go against you"],
  [ReasonKind.LOSES_MATCH]: [
    () => "The weak move risks the whole match.",
    "You are the goat after this round",
  ],
  [ReasonKind.WINS_MATCH]: [() => "The match can be won in this round.", "You win the match now"],
  [ReasonKind.SEA_YOU_SCORE]: [
    () => "The best move plays for a win that counts.",
    "You write, or wipe their score",
  ],
  [ReasonKind.SEA_THEY_SCORE]: [
    () => "The weak move risks a loss that counts.",
    "They write, or wipe your score",
  ],
  [ReasonKind.WINS_ROUND]: [() => "The best move wins the round more often.", YOU_WIN],
  [ReasonKind.POINTS]: [
    () => "The best move leaves the opponents with more.",
    "Points in their hands if you win the round",
  ],
  [ReasonKind.LAST_OF_SUIT]: [(suits) => `The weak move gives up the last of your ${suits}.`, STUCK_LATER],
  [ReasonKind.YOU_STUCK_LATER]: [() => "The weak move may leave you stuck later on.", STUCK_LATER],
};

export const position = {
  themes: {
    [Theme.UNSPECIFIED]: "Other positions",
    [Theme.FISH]: "Fish or not",
    [Theme.PARTNER]: "Partner's suit",
    [Theme.DOUBLE]: "Getting rid of a double",
    [Theme.COUNTING]: "Counting the last tiles",
    [Theme.SCORE]: "The score",
    [Theme.OTHER]: "Other positions",
  },
  knockedOn: (suits: string) => `Knock: ${suits}`,
  toNow: "To the last move",
  suits: SUITS,
  /** As after "has no", which in Russian is another case. */
  missingSuits: SUITS,

  candidates: "What each move is worth",
  move: "Move",
  chance: "Chances",
  points: "Points",
  best: "best",
  asGood: "about as good",
  played: "played",
  valuesHint:
    "Chances are of not being the goat. Points are this round's, on average: plus is in your favour.",

  why: "Why",
  reasons,
  partnerDrew: (suits: string) => `Your partner had to draw on ${suits}.`,
  opponentDrew: (suits: string, who: string) => `${who} had to draw on ${suits}: give more.`,
  opponents: {
    only: "Your opponent",
    left: "The opponent on your left",
    across: "The opponent opposite",
    right: "The opponent on your right",
  },
  weakMove: "weak move",
  bestMove: "best move",
  never: "never",
  hardlyEver: "once in a long while",
  timesIn: (times: number, of: number) => `${english(times, "time")} in ${of}`,
  almostAlways: "almost every time",
  always: "every time",
  noReason:
    "No one reason stands out: the best move just does better when the round is played out many times.",

  knowledge: "What could be known",
  lacks: (suits: string) => `Has no ${suits}.`,
  holds: "Surely has",
  likely: "Probably has",
  unknown: "Nothing is known yet.",
};
