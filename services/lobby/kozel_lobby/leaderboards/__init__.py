"""Searching a leaderboard. The lobby finds names and club members, and the rating service ranks them."""
