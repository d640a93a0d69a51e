import { english } from "../plural";

export const fairPlay = {
  pairsTab: "Pairs",
  feedingTab: "Feeding",
  ratedMatches: (count: number) => `${english(count, "rated match", "rated matches")} together`,
  waiting: (count: number) =>
    `The site's rated matches are still being counted, so this may be incomplete. Still to count: at least ${count}.`,

  report: {
    wholeMatch: "The whole match",
    move: (round: number, move: number) => `Round ${round}, move ${move}`,
    openMove: "Open it with the hands shown",
    onlooker: "did not play in it",
    noPairs: "This game had no pairs, so the test of partners has nothing to say about it.",
    noPartner: "Nobody sat opposite this player, so there is no pair to test.",
    unrated: "This game was not rated. The test counts only their rated matches.",
    noPartners: "This player has no rated match with a partner that the test has counted.",
    open: "Open reports",
  },

  verdicts: {
    flagged: "Flagged: very unlikely for honest partners",
    unusual: "Unusual, but not enough to flag",
    usual: "Nothing unusual",
    tooFew: "Too few matches to say",
    none: "No rated match together has been counted",
  },
  odds: (pairs: string) => `At most 1 honest pair in ${pairs} ever gets a record like this.`,
  briefOdds: (pairs: string) => `Among honest pairs: at most 1 in ${pairs}`,
  faded: "That was at its peak. With their later matches, it is under the line again.",
  meaning: {
    flagged:
      "That is how rare the record is among honest pairs. It is not the chance that these two are honest, and it does not say how they could know the tiles. The decision is yours.",
    unusual:
      "On a site with many pairs, some honest ones get this far by luck. It is no ground for a measure.",
    usual: "Honest pairs get records like this too. The test cannot find every way of cheating.",
    tooFew: "The test can need dozens of matches. So far it speaks neither for them nor against them.",
    none: "The test counts only rated matches in which the two were partners.",
  },
  howTitle: "How the test works",
  how: [
    "At the start of a round, an honest player cannot tell their partner's hand from an opponent's. So in the long run their move suits the partner no better, however well they play and whatever they have agreed.",
    "The test takes the first two moves of each round, if the player chose them, and counts the tiles in each of those hands that fit the ends left open.",
  ],
  counted: (moves: number) => `Moves counted for these two: ${moves}.`,

  chart: {
    title: "How rare the record is, match by match",
    top: "1 in a billion, or rarer",
    line: "1 in 10,000: the flag",
    match: (number: number) => `Match ${number}`,
    crossed: "The record has crossed the line at which a pair is flagged.",
    below: "The record stays below the line at which a pair is flagged.",
  },

  positions: {
    title: "The most telling moves",
    caution:
      "These are picked from all their moves. Honest pairs have such moves too: one alone proves nothing.",
    more: (count: number) => `${count} more`,
    anyway: "Show them anyway",
    lead: (name: string, tile: string) => `${name} leads ${tile}`,
    reply: (name: string, tile: string) => `${name} answers the lead with ${tile}`,
    whyLead: (partner: number, others: string) =>
      `Tiles that then fit: the partner has ${partner}, the opponents ${others} on average.`,
    whyReply: (partner: number, others: string) =>
      `Tiles that then fit: the partner has ${partner}, the next opponent ${others}.`,
    round: (number: number) => `round ${number}`,
    voided: "match voided",
  },

  model: {
    title: "The bot's opinion: not evidence",
    tooFew: "The bot has reviewed too few of their moves to have an opinion.",
    counts: (matches: number, better: number, worse: number) =>
      `Reviewed matches: ${matches}. Where, later in a round, they did not play the bot's move, theirs suited the partner's real hand better in ${english(better, "case")}, and worse in ${worse}.`,
    caution:
      "For honest pairs, about half are better. This rests on the bot's model of play, and a lawful convention can tilt it. It is no part of the test above, and flags nobody.",
  },

  decide: {
    title: "Your decision",
    hint: "Nothing happens by itself. The players, and whoever reported them, see none of this page.",
    measures: (name: string) => `Mute or ban: ${name}`,
    markSeen: "Mark as dealt with",
    unmark: "Put back on the list",
    seenBy: (name: string, time: string) => `Marked as dealt with: ${name}, ${time}`,
    returned: "Back on the list: their later matches alone flag them again.",
  },

  lists: {
    pairsHint:
      "Partners whose opening moves suit each other's hidden tiles far too often. Only moderators see this.",
    noPairs: "No flagged pair is waiting.",
    noneSeen: "Nothing has been marked as dealt with.",
    seen: "Already dealt with",
    waiting: "Back to those that wait",
  },

  feeding: {
    hint: "New accounts that lose again and again to the same winners. A beginner among stronger friends, or a victim of cheats, can look the same, so open the matches.",
    none: "No such account is waiting.",
    record: (matches: number, wins: number) =>
      `Won ${wins} of its first ${english(matches, "rated match", "rated matches")}`,
    lostTo: "Keeps losing to",
    against: (losses: number, wins: number) => `Lost ${losses}, won ${wins}`,
    resigned: (count: number) => `resigned ${count}`,
    left: (count: number) => `left to a bot ${count}`,
    latest: "The latest losses",
    loss: (number: number, name: string) => `Loss ${number} to ${name}`,
    act: "Take a measure",
  },
};
