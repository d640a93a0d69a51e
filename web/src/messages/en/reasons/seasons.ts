export const seasons = {
  season_changed: "Somebody else has just changed this season. Close the form, and look at it again.",
  season_days: "A season cannot end before it begins, or last over two years. Check the dates.",
  season_gone: "This season has been deleted, or the link is wrong.",
  season_not_begun: "This season has not begun, so it cannot be ended. Change its dates, or delete it.",
  season_points:
    "Give up to 128 whole numbers from 0 to 10,000, starting with first place. First place needs at least 1, and no lower place may get more.",
  too_many_seasons: "The club has 100 seasons, which is the most. Delete one first.",
};
