export const share = {
  // What is said before a link, in a message.
  bePartners: "Be my partner at Kozel:",
  beFriends: "Let us play Kozel together. Add me as a friend:",
  joinClub: (name: string) => `Come and play Kozel with us at “${name}”:`,
  enterTournament: (name: string, start: string) =>
    `“${name}”, a Kozel tournament${start && `, ${start}`}. Enter here:`,
  followTournament: (name: string) => `“${name}”, a Kozel tournament. The pairs and the scores are here:`,

  victory: "Victory!",
  sharePodium: "Share the podium",
  save: "Save",
  thenAttach: "Save the picture, and attach it to a message.",

  callMeToMyTurn: "Call me when it is my turn",
  willBeCalled: "Done. We will call you to your turn.",
  whyCalled: "If this page is out of sight on your turn, we will call you back before a bot takes your seat.",
};
