"""What the services agree on about the game: tickets, subjects, presence, results and the table client."""
