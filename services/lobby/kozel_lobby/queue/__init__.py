"""Quick match: the queue, the matching of four players, and their ready check."""
