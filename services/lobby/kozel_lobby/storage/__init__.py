"""What every feature stands on: PostgreSQL, Redis, the outbox and the client of the rating service."""
