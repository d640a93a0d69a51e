import { defaults, lessonResults } from "../../game/examples.json";

const { threshold, lone_blank, lone_six, target } = defaults.kozel;
const { out, hang, six, goat, fish, eggs } = lessonResults;

// tests/test_lessons.py checks what these say of tiles and ends against the engine.
const steps = {
  lead: {
    ask: "Four play, with seven tiles each. Whoever holds 1-1 begins, and that is you. Tap it twice to lay it.",
    right: "A round's first tile is called the lead. Now the turn goes clockwise.",
  },
  match: {
    ask: "The line has two ends, now a 3 and a 6. A tile joins an end number to number. Lay the one that fits.",
    right: "Three to three. The tile's other half, the 2, is the new end.",
  },
  end: {
    ask: "Your 4-5 fits both ends. Tap it, then tap the end with the 4, so that both ends become fives.",
    wrong: "That is allowed too, but it made both ends fours. Try the other end.",
    right: "Both ends are fives. So you choose what the next player has to match.",
  },
  double: {
    ask: "A tile with equal halves is a double. Lay the double that fits.",
    wrong: "0-2 fits too, but its halves differ. Look for two pips on each half.",
    right: "A double lies across the line, and the end keeps its number.",
  },

  knock: {
    ask: "Later in a round. The ends are 2 and 6, and you have neither. So you miss your turn: knock on the table.",
    right: "You knock only when nothing fits. If you can lay a tile, you must.",
  },
  doubles: {
    ask: "You hold a double for each end, and both may go in one move. Tap “Doubles together”, and lay them.",
    wrong: "One double is allowed too, but it leaves you two tiles. Both together leave you just one.",
    right: "Two tiles gone in one move. Only doubles may go like that.",
  },
  out: {
    ask: "Lay your last tile. The first to have none left wins the round for their pair.",
    right: "You went out! Your partner, who sits opposite, wins with you, whatever they still hold.",
  },

  count: {
    ask: "You went out. The losers add up the pips that they still hold, as penalty points. How many do your opponents get?",
    wrong: "Add up the pips of both opponents, left and right. The winners' tiles do not count.",
    right: `${out.worth[1]} + ${out.worth[3]} = ${out.sides[1]}, which goes on their score. The winners write nothing. Whoever went out leads next, with any tile.`,
  },
  hang: {
    ask: `A new match, and you went out. A score opens only with ${threshold} or more in one round. How many go on theirs now?`,
    wrong: `Together they hold ${hang.sides[1]}. That is under ${threshold}, too little to open a score.`,
    right: `None yet: the ${hang.hanging[1]} hang. They are added when the score opens, or burn if that pair wins a round first.`,
  },
  six: {
    ask: `The opponent on your left has one tile. A 6-6 left alone in a hand counts ${lone_six}, not 12. What do you lay?`,
    wrong: `Allowed, but now your only tile is 6-6. If that opponent goes out, it costs your pair ${lone_six}.`,
    right: `The opponent went out. Your 3-5 costs ${six.worth[0]}, where the lone 6-6 would have cost ${lone_six}.`,
  },
  goat: {
    ask: `You went out, and one opponent has only 0-0. Alone it counts ${lone_blank}. How many does their pair get for this round?`,
    wrong: `The lone 0-0 is ${lone_blank}. Add the other opponent's pips to that.`,
    right: `${goat.sides[1]} more makes ${goat.score[1]}. The pair that reaches ${target} is the goat, so you have won the match!`,
  },

  fish: {
    ask: "When nobody can move, it is a fish. Your 4-6 is the last tile with a six: make both ends sixes.",
    wrong: "Now both ends are fours. Somebody still has a four, so play goes on. Try the other end.",
    right: "Fish! All seven sixes are on the table, so nobody can move. Everybody shows their tiles.",
  },
  lighter: {
    ask: "The pair with fewer points wins a fish. The other pair writes its own points. How many does it write here?",
    wrong: `Your pair holds ${fish.worth[0]} + ${fish.worth[2]}, and theirs ${fish.worth[1]} + ${fish.worth[3]}. The heavier pair writes only its own.`,
    right: `${fish.sides[0]} against ${fish.sides[1]}: the fish is yours. It pays to make one when your tiles are light.`,
  },
  heavy: {
    ask: `Your 2-6 can make a fish. But you would keep a lone 0-0, worth ${lone_blank}. Lay it so that play goes on.`,
    wrong: "That is a fish: no sixes are left. Your lone 0-0 loses it for your pair. Try the other end.",
    right: "Play went on, and your partner went out. With a heavy hand, keep away from a fish.",
  },
  eggs: {
    ask: "A fish with both pairs equal is called eggs. The points of all four players are set aside. How many is that here?",
    wrong: `Each pair holds ${eggs.sides[0]}, and both pairs' points go to the eggs.`,
    right: `Nobody writes anything now. The pair that loses next gets these ${eggs.eggs} on top of its own.`,
  },

  cover: {
    ask: "Your partner knocked on 2 and 5, and so has neither. Help them: lay your tile so that no end is a five.",
    wrong: "Now both ends are fives, and your partner has none. Lay it on the five instead.",
    right:
      "You covered the five, and your partner could move. Partners may not name their tiles, so remember every knock.",
  },
  block: {
    ask: "The opponent on your left knocked on ones, and moves right after you. Make them knock again.",
    wrong: "Now both ends are twos, and they may well have one. You know only that they have no ones.",
    right: "Both ends are ones, and they knock again. They keep their tiles while you get rid of yours.",
  },
  suit: {
    ask: "Your partner has opened a five three times in this round, and may have more. Make a move that leaves the five open.",
    wrong: "That covers the five that your partner opened. Play on the other end.",
    right: "The five stayed open, and your partner went out. You two win or lose together.",
  },
};

export const lessons = {
  heading: "Lessons",
  title: (number: number) => `Lesson ${number}`,
  names: {
    tiles: "The first tiles",
    out: "Knocking and going out",
    points: "Points and the goat",
    fish: "Fish and eggs",
    partner: "Playing as a pair",
  },
  begin: "Start here: two minutes",
  carryOn: "Carry on",
  done: "Done",
  findBestMove: "Find the best move",
  solvePuzzles: "Solve puzzles",
  atYourLevel: "Chosen for your level",
  themes: "Puzzles by theme",
  progressDetail: "How accurately you play, and what to work on",
  fromRules: "Learn by playing: five short lessons",

  you: "You",
  partner: "Partner",
  opponent: "Opponent",
  leave: "Leave the lesson",
  step: (number: number, count: number) => `Step ${number} of ${count}`,
  watch: "Watch the others move…",
  mustLead: "A match begins with 1-1: the tile with one pip on each half.",
  doesNotFit: (tile: string, one: number, other: number) =>
    `${tile} does not fit: the ends are ${one} and ${other}, and it has neither.`,
  tryAnother: "Try another tile.",
  knockInstead: "No tile of yours does, so knock.",
  next: "Next",
  steps,

  finished: (number: number) => `Lesson ${number} is done`,
  nextLesson: "Next lesson",
  allLessons: "All lessons",
  ready: "Time for your first match",
  withBots: "Your partner and your opponents will be bots, so nobody minds a mistake.",
  withPeople: "Find three others here, or send your friends a link. The score counts itself.",
  inviteFriends: "Invite friends",
  solvePuzzle: "Solve a puzzle",
};
