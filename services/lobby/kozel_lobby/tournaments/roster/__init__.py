"""How a club's in-person tournaments use its roster."""
