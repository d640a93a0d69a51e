"""Chooses a move from one seat's view. It has no data."""
