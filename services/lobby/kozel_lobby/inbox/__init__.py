"""All that waits for a player, gathered from the other features into one answer."""
