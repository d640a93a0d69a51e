import { defaults } from "../../game/examples.json";
import type { Chapters } from "../chapters";

const { kozel, sea } = defaults;

const chapters: Chapters = {
  kozel: {
    title: "Kozel",
    sections: [
      [
        "The idea",
        `Two pairs play, and you face your partner across the table. Get rid of your tiles: whatever the losers still hold is written against them. The pair whose score reaches ${kozel.target} are the goats.`,
      ],
      [
        "Dealing and leading",
        "Everybody takes seven of the 28 tiles. Should anybody pick up five doubles, or six tiles of a suit, all the tiles go back for a new deal.",
        "The match opens with 1-1, laid by whoever has it, and play goes clockwise. After that, the player who finished a round opens the next with a tile of their choice.",
      ],
      [
        "Your turn",
        "Put a tile against either end of the line, number to number. You cannot sit a turn out while you have such a tile. When you have none, knock on the table, and the next player goes.",
        { drawing: "line", caption: "The circles show what each end asks for." },
        "With the double of each end in your hand, you can put both down at once, if you like.",
        { drawing: "doubles", caption: "Both doubles went down in one move." },
      ],
      [
        "Going out, and the fish",
        "Lay your last tile, and your pair has won the round, however much your partner still holds.",
        "Sometimes nobody at all can go on. That is a fish: hands are turned over, and the pair with fewer points wins. Whoever laid the last tile leads next.",
        {
          drawing: "fish",
          caption: "A fish: both ends ask for a suit whose seven tiles are all on the table.",
        },
        { choice: "It is not a fish while somebody can still add a double." },
        {
          choice:
            "When the pairs are level in a fish, it is “eggs”: all the points are put aside, and the next pair to lose a round gets them on top.",
        },
      ],
      [
        "Counting",
        `The losers add up the pips in both their hands. Two tiles cost more when one is all that a player has left: 0-0 counts ${kozel.lone_blank}, and 6-6 counts ${kozel.lone_six}.`,
        { choice: "Held together, those two count just their pips." },
        { drawing: "hands", caption: "What a hand is worth." },
        {
          choice: `It takes ${kozel.threshold} points in one round, not counting eggs, to open a pair's score. Less than that hangs, eggs and all, and is added when the score opens. From then on every point is written.`,
        },
        { choice: "Win a round, and whatever hangs over you burns." },
        { drawing: "hanging", caption: "One pair loses four rounds running." },
      ],
      [
        "House rules",
        "Whoever opens a table can change the opening tile, the direction, the doubles, the fish and all of these numbers. The differences are shown to you before you sit down.",
      ],
    ],
  },
  alone: {
    title: "Without partners",
    sections: [
      [
        "Each for themselves",
        `Two, three or four can play Kozel with a score each. Everybody but the round's winner counts their own hand. When somebody reaches ${kozel.target}, the highest score is the goat; equal scores share the horns.`,
      ],
      [
        "The boneyard",
        "Two or three players leave tiles over, and those lie face down as the boneyard. If you cannot move, take from it tile by tile until you can, and then make that move. You knock only when it is empty, and only then can there be a fish.",
        {
          choice:
            "If 1-1 is in the boneyard, the next double up opens the match, with 0-0 coming after 6-6. If nobody has a double, the heaviest tile does.",
        },
      ],
      [
        "A fish among three or four",
        { choice: "Players who share the lightest hand all win. It is eggs only when every hand is equal." },
        "Eggs go to the loser with the heaviest hand, and to each of them if there are several.",
      ],
    ],
  },
  sea: {
    title: "Sea Kozel",
    sections: [
      [
        "Points for the winner",
        { choice: "Every courtyard has a Sea Kozel of its own. This whole page is our choice." },
        `Two players or two pairs lay tiles just as in Kozel, but here points are good: you collect what the losers hold, with any eggs. Reach ${sea.target}, and the other side is the goat.`,
        `Fewer than ${sea.threshold} points bring nothing, and do not hang. With ${sea.threshold} or more, you write them down if your opponents stand at zero. If they do not, you knock their score back to zero instead.`,
        { drawing: "sea", caption: "Four rounds, and the score after each." },
        { drawing: "seaHands", caption: "Left together, these two both count as lone tiles." },
      ],
      [
        "On the stake",
        `Open a round with 6-6 of your own free will while you have points, and you are on the stake. Win that round and the match is yours; lose it holding ${sea.threshold} or more and the match is lost.`,
        "A tied fish calls the stake off, and the next round opens like the first.",
      ],
      [
        "Finishing with a double",
        "Go out with 0-0 and you take the match on the spot: that is the bald goat.",
        `Go out with 6-6 and you take it if the losers hold ${sea.threshold} or more. If they hold less, you play the next round on the stake.`,
      ],
    ],
  },
  osel: {
    title: "Osel",
    sections: [
      [
        "The cross",
        { choice: "Osel is played in many ways. This whole page is our choice." },
        "The deal, the lead and the score are Kozel's. What changes is the line: the round's first double becomes a cross, and tiles can be added on all four of its sides. Other doubles do not branch.",
        {
          drawing: "cross",
          caption: "A cross with three ends open. The fourth is closed by a double lying face down.",
        },
      ],
      [
        "Doubles",
        "You can put down as many as four doubles in a turn, each on its own end, provided those ends were there when your turn began. Should the round have no cross so far, you choose which of them makes it.",
      ],
      [
        "Closing an end",
        "Turn a double over as you lay it, and nothing more can go on that end in this round. The others are told which double it was. The opening tile cannot be turned over.",
        "If you turn over the double that would have made the cross, the round goes on without one.",
        "Closing the last end makes a fish, even with tiles in the boneyard, unless you went out by it.",
      ],
    ],
  },
};

export const rules = {
  chapters,
  ourChoice: "Our choice",
  choiceNote: "◇ marks a rule on which courtyards differ. We had to choose, and this is how we play it.",
  left: "Losers hold",
  points: "Points",
  hanging: "Hanging",
  winner: "Winner",
};
