"""Who plays with whom. Its data is the PostgreSQL schema `lobby`."""
