export const play = {
  checker_busy: "Other files are being checked just now. Try again in a few seconds.",
  hints_only_in_practice: "Hints are given only at practice tables. Choose a move yourself.",
  play_on_decided: "The match is already decided here. Go back a move or more.",
  play_on_too_late: "You can play on only from a match's first 200 rounds. Choose an earlier one.",
  too_many_interruptions:
    "You have paused or come back too many times in this match. You can again in the next one.",
  too_many_spectators:
    "This table has as many spectators as it can hold. Try again later, or watch the replay when the match is over.",
};
