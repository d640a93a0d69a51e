export const waiting = {
  callTitle: "When shall we call you?",
  howTitle: "How shall we call you?",
  aboutCall: "When there are enough players, we will let you know. You will not have to stay here.",
  aboutTableCall:
    "When the table is full, we will let you know. You will not have to stay here to keep your seat.",
  spans: { hour: "In the next hour", evening: "Until the evening ends" },
  until: (time: string) => `until ${time}`,

  notes: {
    UNSPECIFIED: "Something changed while you were away.",
    MISSED_CALL: "We called you to a game, but you did not answer in time.",
    CALLED_IN_VAIN: "We called you, but the game fell through: somebody did not come.",
    OTHERS_WERE_QUICKER: "We called you, but others answered first.",
    CALLS_STOPPED: "You did not answer several calls, so we stopped calling.",
    CALL_TIME_OVER: "No game came together in the time that you chose, so we will not call.",
    SEAT_LOST_UNANSWERED:
      "Your table filled and we called you. You did not answer in time, and lost the seat.",
    SEAT_LOST_AWAY: "You were away when the others wanted to play, and lost your seat.",
    MISSED_CHECK: "You did not confirm in time. There is no penalty.",
    MATCH_LOST: "Our server lost your match. You have not lost, and there is no penalty.",
    PARTNER_LEFT: "Your pair is no longer looking for a game, so we will not call.",
    WAIT_OVER: "No game came together in an hour.",
  },
  lostMatch: {
    title: "We have lost this match.",
    ourFault:
      "It was a fault on our server, and we are sorry. Nobody has lost or is penalised, and ratings are unchanged.",
    noRecord: "We have no record of how this match ended.",
    lateOrLost:
      "It is delayed, or a fault on our server has lost it. We are sorry. If it turns up, you will see it here.",
    playAgain: "Play again",
    inTournament: "If the game has no result yet, the tournament calls you to a new table.",
  },
  stillLooking: "We are still looking.",
  notLooking: "The search has ended.",
  stillSeated: "You have a seat at the table.",

  whoAreYou: "This browser does not know you",
  otherBrowser: "Open the link in the browser where you asked to be called, or sign in here.",
  tooLate: "This game is no longer waiting for you",
  orNotYours: (name: string) =>
    `Here you are ${name}. If you waited under another name, open the link in the browser where you did.`,
};
