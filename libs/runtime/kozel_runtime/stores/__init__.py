"""Connections to PostgreSQL, Redis and NATS."""
