import { english } from "../plural";

/** For a tournament that people enter alone. */
export const solo = {
  partners: "Partners",
  choices: {
    UNSPECIFIED: "People enter in pairs",
    DRAWN: "Alone, with one partner",
    CHANGING: "Alone, changing partners",
  },
  kinds: { DRAWN: "Drawn partners", CHANGING: "Changing partners" },
  hints: {
    DRAWN: "A partner is drawn, and kept. An odd person stands in for the others in turn.",
    CHANGING: "A new partner each round. Those left over sit out in turn.",
  },
  enter: "Enter",
  name: "Name",
  withPartner: (name: string) => `partner: ${name}`,
  sittingOut: (_count: number) => "Sitting out",
  excused: (names: string) => `not a loss for: ${names}`,
  youAreExcused: "Your partner is out, so your game is off. It is not a loss for you, and you play on.",
  points: "Points",
  record: "W–L",
  rests: (count: number) => `sat out: ${count}`,
  rest: "out",
  replaceWith: (name: string) => `Replace with: ${name}`,
  list: {
    drawPartners: (count: number) => `Draw partners for ${english(count, "person", "people")}`,
    lookAlone: "These look like people who came alone. Their partners will be drawn.",
    changesFormat: "With an odd number, they will play by rounds.",
    needsEven: "To make pairs, it takes an even number. Untick one person.",
    arePairs: "No, these are pairs",
  },

  /** These take the place of the words that speak of pairs. */
  tournaments: {
    pairCount: (count: number) => english(count, "person", "people"),
    findPair: "Find a person",
    accountNeeded: "To enter, you need an account. You will be given a partner.",
    youLapsed: "You were withdrawn, because you could no longer play here.",
    youWereAbsent: "You did not come in time. Enter again to play on.",
    youWereRemoved: "An organiser has withdrawn you.",
    withdrawWarning:
      "You leave the tournament. A match in play goes on and counts. One that you are called to is lost, for you alone.",
    pair: "Name",
    gone: "has left",
    notCheckedIn: "not checked in",
    crossKey:
      "+ is a win and − a loss. The number is the partner's row, and under it is the score, their own points first.",
    nobodyTypedIn: "Nobody yet. The organiser enters the people.",
    tableWaits: (minutes: number) =>
      `Whoever is ${minutes} min late to their table forfeits. Their partner loses nothing.`,
  },
  people: "People",
  byRounds: "By rounds",
  order: [
    "First by points: one for a win. A round sat out counts as the person's average game, so 3 wins in 4 games and a round out make 3.75.",
    "Then by difference: the points by which they won, less those by which they lost, with a round out counted in the same way. Those equal in both share a place.",
    "A game lost only because the partner did not come counts as a round out. Rounds missed by coming late or leaving early give nothing.",
  ],
  entryStates: {
    WITHDRAWN: "withdrew",
    ABSENT: "did not come",
    PLAYER_GONE: "can no longer play here",
    REMOVED: "withdrawn by an organiser",
  },
  counts: { maxPairs: "Most people" },
  organising: {
    notCheckedIn: (count: number) => `People who have not checked in, and will be left out: ${count}.`,
    pairAgainWarning: "Tables, partners and opponents in this round may change.",
    forfeitHint:
      "For a forfeit, name the winner and leave the score empty. If just one person is missing, replace or withdraw them instead.",
    staysOut: "Whoever has withdrawn stays out.",
    staysOutAndForfeits: "Whoever has withdrawn stays out, and forfeits this game.",
    add: "Add a person",
    addOnline: "Give the name of their account on this site.",
    checkIn: "They are here",
    substituteHint: "They take the seat in a game that is still to be played. Each keeps their own results.",
    rename: "Correct the name",
    delete: "Delete the entry",
    deleteWarning: "For somebody entered by mistake. They leave every list, and this cannot be undone.",
    withdraw: "Withdraw",
    withdrawWarning:
      "They forfeit a game that is still to be played, at no cost to their partner. To have it played, replace them instead.",
  },
  log: {
    imported: (count: number) => `People added from a list: ${count}.`,
    admit: (name: string) => `Admitted: ${name}.`,
    withdraw: (name: string) => `Withdrawn: ${name}.`,
    delete: (name: string) => `Entry deleted: ${name}.`,
    substitute: (_: string, player: string, replaced: string) => `A substitution: ${replaced} → ${player}.`,
  },
  lists: {
    listExample: "Aidar\nMarat\nOlga\nSergei",
    waiting: (count: number) => `${english(count, "person", "people")} will go on the waiting list.`,
    saveList: (count: number) => `Add ${english(count, "person", "people")}`,
  },
  rowFaults: { REPEAT: "somebody of this name is here already", DOUBTFUL: "does not look like a name" },
};
