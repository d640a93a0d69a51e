"""Tournaments that people enter alone: the draw of partners, turns to sit out, and individual standings."""
