"""A club's people, with or without accounts."""
