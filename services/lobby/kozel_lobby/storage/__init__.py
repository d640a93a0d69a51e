"""What all features use: PostgreSQL, Redis, the outbox, and the client of the rating service."""
