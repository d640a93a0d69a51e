"""Winners-stay, the courtyard's «на вылет»: one round, whose games are added as tables fall free."""
