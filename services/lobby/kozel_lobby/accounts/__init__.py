"""Guests, accounts and their sessions, and the rules for the names and texts that players type."""
