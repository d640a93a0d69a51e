"""Finished matches. Its data is the PostgreSQL schema `rating`."""
