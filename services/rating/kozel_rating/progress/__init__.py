"""How accurately each player chooses, in one match and over time."""
