export const accounts = {
  already_an_account: "You already have an account here. To make another, sign out first.",
  banned_for_abuse: "A moderator has banned this account for insults.",
  banned_for_cheating: "A moderator has banned this account for cheating.",
  banned_for_name: "A moderator has banned this account for an offensive name.",
  banned_for_spoiling: "A moderator has banned this account for spoiling games.",
  code_replaced:
    "This code no longer works: a newer one was made. If you do not have that one, get another under “Account”.",
  many_signing_in: "Many people are signing in just now. Try again in a moment.",
  measure_taken_meanwhile:
    "This has changed since you opened the form. See how it stands now, and choose again.",
  not_moderator: "This is for moderators, and you are not one. The site's operator appoints them.",
  password_being_guessed:
    "Somebody has been guessing this account's password. Use your usual connection or your recovery code, or wait.",
  player_deleted: "This player has deleted their account.",
  renamed_pair_parted: "This pair has parted, and its name has gone with it.",
  report_closed: "This report has been closed already. The log shows how.",
  report_of_another_table: "One of you is no longer at this table. Report the player from their own page.",
  report_of_yourself: "This report is about you. Leave it to another moderator.",
  subject_is_moderator: "This player is a moderator. Ask the site's operator to demote them first.",
  talk_not_seated: "Only those seated at a table can talk at it. Take a seat first.",
  talk_over: "Talk ends an hour after the match. Open a new table to go on.",
  too_many_exports: "Your data has been downloaded several times this hour.",
  too_many_reports: "You have sent all of today's reports. Moderators will look at those.",
  too_many_wrong_passwords: "Too many wrong passwords from here. Wait, or use your recovery code.",
  too_much_talk: "You are writing too often.",
  search_too_wide: "Too many names have these letters. Type more of the name.",
};
