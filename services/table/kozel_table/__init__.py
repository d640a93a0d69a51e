"""Runs matches: the engine, the clocks and absence. Its data is in Redis."""
