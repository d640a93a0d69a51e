"""The gateway's clients of the lobby, rating and table services."""
