"""Tournaments. `play/` is their logic, and the rest stores it and seats its tables."""
