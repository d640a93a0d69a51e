"""Finding players and pairs on a leaderboard. The lobby has names and clubs; the rating service, places."""
