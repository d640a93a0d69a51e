"""Clubs: their members, announcements, tables and ladders."""
