"""What the services agree on about the game: tickets, subjects, presence, results and the way to a table."""
