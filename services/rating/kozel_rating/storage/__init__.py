"""What the other packages share of PostgreSQL: the schema's metadata, and statements on many rows."""
