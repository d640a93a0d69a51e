export const score = {
  codes_in_person: "Only a tournament at real tables has codes for them.",
  sheet_before_round: "The organiser has not started this round yet. Confirm the result once it has started.",
  sheet_changed: "The sheet has just been changed on another phone. Look at it again.",
  sheet_game_gone: "This game is no longer at this table. Ask the organiser.",
  sheet_has_result: "This game already has its result. Only the organiser can change it.",
  sheet_is_yours: "This phone kept the sheet, so it cannot confirm it. Ask the other pair or the organiser.",
  sheet_no_time_limit: "This round has no time limit. Play on, or ask the organiser to type the result.",
  sheet_not_finished: "The match is not over yet. Enter its last round first.",
  table_code_unknown:
    "This code is wrong, or has been replaced. Ask the organiser for the table's new code, and scan it.",
};
