"""Tournaments. `play` is their pure logic, `lists` reads entry lists, and `updater` applies every change."""
