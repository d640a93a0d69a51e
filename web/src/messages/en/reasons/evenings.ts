export const evenings = {
  bad_move: "Choose a time that is yet to come, between the evenings before and after.",
  club_evening_changed: "Another officer has changed the evening. Close this and look again.",
  club_evening_over: "That evening is over, or is no longer held. Look at the next one.",
  entries_not_copied:
    "Players are copied only to an in-person tournament that is entered in the same way. Take the tick off.",
  evening_has_started: "This evening's tournament has started. Cancel it on its page first.",
  evening_skipped: "This evening is cancelled. Choose another week.",
  too_many_evenings:
    "10 of this evening's tournaments are unfinished. Finish or cancel one: they are on the club's page.",
  unknown_time_zone: "This time zone is unknown. Choose a city from the list.",
};
