"""The compiled part: the rules again on bit masks, guesses at the hidden tiles, and playing them out."""
