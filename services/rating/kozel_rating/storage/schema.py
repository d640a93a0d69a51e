"""The PostgreSQL schema. Each package adds its own tables to `metadata`, in its own schema.py.

migrations/ creates the tables, and a test checks that the two agree.
"""

from pathlib import Path

from sqlalchemy import MetaData

MIGRATIONS = Path(__file__).parents[1] / "migrations"
metadata = MetaData(schema="rating")
