export const tournaments = {
  check_in_not_open: "Check-in has not opened yet. Come back shortly before the start.",
  entered_by_organiser: "At real tables the organiser enters the pairs. Ask them.",
  entrant_gone: "One of the two can no longer play here. Replace that player first.",
  entry_changed: "This pair's entry has just changed, so nothing was done. Look at it again.",
  entry_deleted: "This entry has been deleted. Add the pair again if it is to play.",
  entry_has_played: "This pair has a result, so it cannot be deleted. Withdraw it instead.",
  entry_is_one: "People enter this tournament one by one. Reload the page, and give one name.",
  partners_are_set:
    "There are entries already, so it cannot change between pairs and people alone. Delete them first.",
  replaces_themselves: "That is the same person. Choose somebody else.",
  substitute_is_playing:
    "This person has a game in this round. Choose somebody who is sitting out, or a newcomer.",
  too_few_people: "It takes four people, checked in if there is a check-in. Add more, or wait for them.",
  game_paired_again:
    "The round has been paired again, and this game is no longer in it. Look at the new tables.",
  knockout_has_begun: "A knockout takes nobody once play has begun. The pair can enter the next tournament.",
  later_round_played:
    "A later round has been played in, so this result cannot be erased. Type the right one over it.",
  next_game_played: "A game that follows from this one has been played in. Erase the later results first.",
  not_an_organiser: "You do not run this tournament. Ask its organiser.",
  not_entered: "Your pair is not in this tournament. Enter it on the tournament's page.",
  not_for_a_deputy: "A deputy cannot cancel the tournament or change deputies. Ask the organiser.",
  pair_is_two: "A pair is two different players. Give both names.",
  player_cannot_take_part: "This player cannot take part just now. Choose another.",
  result_changed: "This game's result has just changed, so nothing was saved. Open it again.",
  round_changed: "The round has just changed, so nothing was done. Look at it again.",
  round_not_started: "This round has not started. Start it first.",
  round_played_in: "This round has been played in, so it cannot be paired again. Erase its results first.",
  settings_changed: "The settings have just changed, so nothing was saved. Open them again.",
  too_few_for_a_round: "A round takes two pairs. Let a pair back in first.",
  too_many_deputies: "There are 10 deputies, which is the most. Dismiss one first.",
  too_many_entries:
    "This tournament has had 1,024 entries, which is the most. The rest need another tournament.",
  too_many_for_format: "This format takes no more pairs. Withdraw one first.",
  too_many_rounds: "A Swiss has at most 20 rounds. To play on, organise another tournament.",
  bad_date: "Choose a date from 20 years back to a year ahead.",
  too_many_tournaments: "You have 10 unfinished tournaments, which is the most. Finish or cancel one first.",
  tournament_club_closed: "The tournament's club has closed, so it cannot go on. Organise a new one.",
  tournament_for_members:
    "Only the club's members can take part in this tournament. Each has to join the club first.",
  tournament_has_no_organiser:
    "The organiser has gone, so nobody can admit a latecomer. Look for another tournament.",
  withdrawn_by_organiser: "An organiser has withdrawn your pair. Ask them to let it back.",
  would_end: "This would end the tournament. Do it again and confirm.",
  would_reopen: "This would reopen the tournament. Do it again and confirm.",
};
