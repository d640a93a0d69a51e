import { english } from "../plural";

export const ratings = {
  players: "Players",
  rating: "Rating",
  more: "Show more",
  leaderPlace: (place: number) => `No. ${place} on the leaderboard`,
  noLeaders: "Nobody has a rating in this game yet. Play a rated match, and be the first.",
  search: "Find by name",
  whose: "Who is shown",
  wholeSite: "The whole site",
  sitePlace: (place: number) => `No. ${place} on the site`,
  nobodyFound: "Nobody with this name has a rating here.",
  noClubLeaders: "No member has a rating in this game yet.",
  noClubPairs: "No pair of two members has a rating in this game yet.",
  clubLeaders: "The club on the leaderboard",
  provisional: "provisional",
  provisionalNote:
    "A rating with “?” is provisional: it needs more matches, and stands below the established ones.",
  matchCount: (count: number) => english(count, "match", "matches"),
  ratedMatches: (count: number) => english(count, "rated match", "rated matches"),
  chart: (first: number, last: number, best: number) =>
    `The rating went from ${first} to ${last}. Its best was ${best}.`,
  unrated: "No rating yet. It comes with the first rated match.",

  matches: "Matches",
  wins: "Wins",
  losses: "Losses",
  goats: "Goats",
  fish: "Fish",
  history: "Matches played",
  headToHead: "Head to head",
  opponent: "Opponent",
  againstYou: "Against you",
  noMatches: "No rated or public matches yet.",
  privateToo: "These counts include private matches. Others see only rated and public ones.",
  pairDeleted: "One of the two has deleted their account, and the pair's rating went with it.",

  since: (date: string) => `Here since ${date}`,
  pairSince: (date: string) => `A pair since ${date}`,
  parted: "This pair has parted.",
  noPlayer: "There is no such player, or the account is deleted.",
  noPair: "There is no such pair. Check the link.",
};
