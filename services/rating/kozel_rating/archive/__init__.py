"""Finished matches: storing each result once, histories, replays, and checking match files."""
