export const playOn = {
  button: "Play on from here against bots",
  about: "You take this seat's tiles, and bots take the others. It is practice, with hints and no rating.",
  play: "Play",
  endsPractice: "This ends the practice match that you have not finished.",
  matchGone: "This match is no longer kept, so it cannot be played on.",
};
