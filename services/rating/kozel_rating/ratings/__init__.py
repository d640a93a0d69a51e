"""How a rated match changes the ratings of players and pairs. `calculation.py` has the rules."""
