"""Puzzles: serving them, rating attempts, and asking the bots for more."""
