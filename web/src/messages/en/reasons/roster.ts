export const roster = {
  both_entered: "Both are entered in a tournament that is not over. First take one of them out of it.",
  claim_gone: "This request has been answered or taken back already.",
  name_has_account: "This name belongs to another member already. If that is a mistake, tell an officer.",
  name_on_roster: "Somebody on the roster has this name. Add a surname, or merge the two if they are one.",
  person_gone: "This person is no longer on the roster.",
  person_is_member: "A member stays on the roster for as long as they are in the club.",
  roster_full: "The roster has had 5,000 names, which is the most.",
  same_evening: "Both have been at one evening, so they may be two people.",
  too_many_names: "That is over 200 names. Do it in parts.",
  two_accounts: "Each of these has an account, so they cannot be merged.",
};
