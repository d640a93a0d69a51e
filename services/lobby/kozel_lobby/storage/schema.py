"""What each package's schema.py builds on. The migrations make the tables, and a test compares the two."""

from datetime import datetime
from pathlib import Path

from sqlalchemy import Boolean, Column, DateTime, MetaData, Table, Text, false, func

MIGRATIONS = Path(__file__).parent.parent / "migrations"
metadata = MetaData(schema="lobby")


def now_column(name: str = "created_at", *, index: bool = False) -> Column[datetime]:
    return Column(name, DateTime(timezone=True), nullable=False, server_default=func.now(), index=index)


def time_column(name: str) -> Column[datetime]:
    return Column(name, DateTime(timezone=True))


def flag_column(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


spent_requests = Table(
    "spent_requests", metadata, Column("id", Text, primary_key=True), now_column(index=True)
)
