"""What the five services share. `contracts` is about the game, and the rest is infrastructure."""
