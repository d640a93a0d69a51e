"""A club's seasons, which are worked out from its tournaments whenever they are read."""
