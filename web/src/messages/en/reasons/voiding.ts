export const voiding = {
  nothing_to_void: "These matches have been voided already. The log shows by whom.",
  own_matches: "You played in these matches. Leave them to another moderator.",
  too_many_voidings: "Many voidings are waiting for their ratings. Try again when some are done.",
  voiding_too_large: "That is too many matches at once. Choose a shorter period.",
  voiding_under_way: "The ratings are still being worked out. Undo it when that is done.",
};
