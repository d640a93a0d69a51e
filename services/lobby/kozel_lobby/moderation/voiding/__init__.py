"""Voiding rated matches: the decision, following it through the rating service, and telling the players."""
