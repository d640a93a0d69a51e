"""Finds puzzles: positions in which one move is clearly better than all the others."""
