"""Leaderboards and profiles, which show the ratings and each player's counts of wins, goats and fish."""
