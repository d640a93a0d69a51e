"""Clients' WebSockets: their frames, their way to a table, and the notices that they subscribe to."""
