"""Alembic's script folder, for every service. The revisions are in each service's migrations/."""
