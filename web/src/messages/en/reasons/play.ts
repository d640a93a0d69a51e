export const play = {
  checker_busy: "Other files are being checked just now. Try again in a few seconds.",
  hints_only_in_practice: "Hints are given only at practice tables. Choose a move yourself.",
  too_many_interruptions:
    "You have paused or come back too many times in this match. You can again in the next one.",
  too_many_spectators:
    "This table has as many spectators as it can hold. Try again later, or watch the replay when the match is over.",
};
