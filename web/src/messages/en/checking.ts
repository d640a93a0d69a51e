export const checking = {
  legal: "Every move is legal.",
  finished: "The moves play the match to its end.",
  unfinished: "The moves stop before the match's end, so they prove no goat.",
  onlyClaimed: "The file says, and nothing in it proves:",
  start: (score: string) => `Play began at ${score}.`,
  contradicted: "The file's result contradicts its moves.",
  itSays: "It says:",
  endings: {
    PLAYED_OUT: "The match was played to its end.",
    RESIGNED: "The match was resigned.",
    ON_TIME: "The time ran out.",
  },
  but: {
    OTHER_GOATS: "But the moves give another goat.",
    FINISHED: "But the moves play the match to its end.",
    UNFINISHED: "But the moves stop before the end.",
    NOT_BEHIND: "But the moves do not leave that side behind at the end of a round.",
  },
};
