export const clubs = {
  announcement_empty: "The announcement is empty. Write something first.",
  call_not_seated: "Only somebody seated at a club's table can call the club. Take a seat first.",
  club_changed:
    "Somebody else has just changed the same setting. This is what is saved now: make your change again.",
  club_full: "The club has 1,000 members, which is the most. Somebody has to leave first.",
  club_gone: "This club has closed, or the link is wrong.",
  member_gone: "This player is no longer in the club, and is not asking to join.",
  not_officer: "This is for the club's officers. Ask one of them.",
  owner_only: "Only the club's owner can do this to an officer, or make one. Ask the owner.",
  removed_from_club: "You were removed from this club. Only an officer can let you back.",
  role_changed: "This player's role has just changed, so nothing was done. Look at it again.",
  too_many_applicants: "Too many are waiting to join this club. Ask an officer for its link, or try later.",
  too_many_clubs: "You are in 10 clubs, which is the most. Leave one first.",
};
