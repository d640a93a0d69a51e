import { english } from "../plural";

export const roster = {
  roster: "Roster",
  summary: (count: number) => `All who play here: ${count}`,
  claimsWait: (count: number) => `Claims to names waiting:\u00a0${count}`,
  forMembers: "Only the club's members see its roster.",
  about: "Everybody who plays here, with or without an account.",
  findYourself: "Did you play here before you joined? Tap your name to claim its evenings.",
  find: "Find a name",
  you: "you",
  account: (name: string) => `account ${name}`,
  noAccount: "no account",
  hasLeft: "has left the club",
  evenings: (count: number) => english(count, "evening"),

  addPeople: "Add people",
  add: "Add",
  addCount: (count: number) => `Add ${english(count, "person", "people")}`,
  names: "Names",
  namesHint: "One to a line. You can paste a list from a chat or a spreadsheet.",
  willAdd: (names: string) => `To be added: ${names}`,
  alreadyThere: (names: string) => `On the roster already: ${names}`,
  tooLong: (name: string) => `This is over 60 characters, too long for a name: ${name}`,

  profile: "Profile",
  rename: "Change the name",
  name: "Name",
  renameHint: "It changes in the club's in-person tournaments and its seasons, past ones too.",
  mergeWith: "Merge with another entry",
  whoIsTheSame: "Which entry is the same person?",
  mergeHint: (one: string, other: string) =>
    `“${one}” and “${other}” become one person, with the evenings of both. You can undo it.`,
  whichName: "Which name stays?",
  merge: "Merge",
  mergeAnyway: "Merge anyway",
  sameEvening:
    "Both have been at one evening, so they may be two people. If they are one, a season counts the better of the two results.",
  unmerge: (name: string) => `Separate “${name}”`,
  unclaim: (name: string) => `Detach the account ${name}`,
  separateWarning: (part: string, whole: string) =>
    `“${part}” becomes an entry of its own again, with its earlier evenings. Evenings ticked since stay with “${whole}”.`,
  remove: "Remove from the roster",
  removeWarning:
    "The name is erased for good from the roster, and from the club's in-person tournaments and seasons. The results stay, with no name.",
  accountStays: "Online tournaments still show the account.",
  otherSpellings:
    "If it was spelt differently in earlier tournaments, link those and merge the entries first.",

  thisIsMe: "This is me",
  claimHint: "Once an officer confirms it, this name and its evenings belong to your account.",
  askOfficers: "Ask the officers",
  youClaimed: (name: string) => `You say that you are “${name}”. An officer has yet to confirm it.`,
  youWereDeclined: (name: string) => `The officers did not confirm that you are “${name}”.`,
  withdraw: "Take back",
  claims: (name: string) => ` says: “${name}” is me.`,
  wouldGet: (count: number) =>
    count
      ? `The account gets this name and its ${english(count, "evening")}.`
      : "The account gets this name.",
  disputed: "Somebody else claims it too, and only one can have it.",
  grant: "Confirm",
  grantAnyway: "Confirm anyway",
  decline: "Decline",

  unlinked: (count: number) =>
    `Names in ${english(count, "earlier tournament")} are not linked to the roster, so they count for nobody.`,
  link: "Link",
  linkTitle: "Link earlier tournaments",
  linkHint: "If somebody's name was spelt in two ways, merge the two entries afterwards.",
  onlyFirstShown: "Only the first 200 names are shown.",

  whoCame: "Who came",
  tickWhoCame: "Tick who came",
  forOrganisers: "This is for those who run a club's in-person tournament.",
  eveningOver: "This tournament is over.",
  afterStart: "Play has begun. Tick a latecomer, and untick somebody who has gone: their results stay.",
  takeOut: "Take them out",
  takeOutWarning: (names: string) =>
    `Out of play: ${names}. Their results stay. A game with no result is not played out, unless its table keeps a score sheet. If it was played, type its result first.`,
  findOrAdd: "Find or add a name",
  addNewcomer: (name: string) => `Add “${name}”`,
  newcomers: "New",
  cameLastTime: "Came last time",
  others: "Others",
  tickAll: "Tick all",
  toPairs: (count: number) => `Pair up ${english(count, "person", "people")}`,
  doneWith: (count: number) => `Done: ${english(count, "person", "people")}`,
  done: "Done",
  backToList: "Back",
  pairs: "Pairs",
  noPartner: "No partner yet",
  tapTwo: "Tap two names to make a pair. Only pairs play.",
  oddOne: "Only pairs play. This person stays ticked until a partner comes.",
  drawPairs: "Draw their pairs",
  pairThem: "Pair these two",
  part: (names: string) => `Part the pair: ${names}`,
  pairedMeanwhile: "One of them is in another pair by now. Look at the pairs again.",
};
