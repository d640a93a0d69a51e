"""The rating service: finished matches, ratings and reviews, in the PostgreSQL schema `rating`."""
