"""Turns a sample that make.py has made back into a data folder."""

import json
import re
import tarfile
from datetime import datetime
from pathlib import Path

import psycopg
from psycopg import sql

from kozel_cli.stack.folder import DataFolder
from kozel_cli.stack.ports import Ports
from kozel_cli.stack.postgres import Postgres
from tests.waiting import wait_until

_TIMES = """SELECT table_schema, table_name, column_name FROM information_schema.columns
            WHERE data_type = 'timestamp with time zone'
            AND (table_schema = 'lobby' OR table_name = 'hidden')"""


def unpack(release: str, into: Path) -> dict:
    """Makes the data folder `into / "data"`, and returns what fill.py wrote down."""
    with tarfile.open(Path(__file__).with_name(f"{release}.tar.xz")) as archive:
        # Debian 12's Python has no filters, and later ones warn without one.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(into)
    known = json.loads((into / "known.json").read_text())
    # Lines that begin with a backslash are for psql.
    dump = re.sub(r"(?m)^\\.*$", "", (into / "postgres.sql").read_text())
    folder = DataFolder(into / "data")
    with folder.claimed(), Ports() as ports:
        server = Postgres(folder, ports.take(), folder.secrets().postgres)
        server.start()
        try:
            wait_until(server.is_ready, "PostgreSQL")
            with psycopg.connect(server.url) as db:
                db.execute(dump)
                _make_recent(db, datetime.fromisoformat(known["made_at"]))
        finally:
            server.send(server.stop_signal)
            server.process.wait(60)
    return known


def _make_recent(db: psycopg.Connection, made_at: datetime) -> None:
    """Moves the stored times up to now, or the sample's ban, guests and reports would expire as it aged."""
    for schema, table, column in db.execute(_TIMES).fetchall():
        moving = sql.SQL("UPDATE {0} SET {1} = {1} + (now() - %s)")
        db.execute(moving.format(sql.Identifier(schema, table), sql.Identifier(column)), [made_at])
