"""Brings a service's schema up to date with Alembic."""

import zlib
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, inspect, select, text
from sqlalchemy.schema import CreateSchema

_ENVIRONMENT = Path(__file__).parent / "alembic_env"


def migrate(connection: Connection, schema: str, migrations: Path) -> None:
    """Runs the missing migrations in the connection's transaction, one replica at a time.

    A schema newer than this code is left as it is, which is safe because migrations only add.
    """
    connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(f"kozel/{schema}".encode()))))
    # While a migration waits for a table, every query waits behind it. So it gives up, and is retried.
    connection.execute(text("SET LOCAL lock_timeout = '1s'"))
    # IF NOT EXISTS needs the right to create a schema, even when it is there.
    if not inspect(connection).has_schema(schema):
        connection.execute(CreateSchema(schema))
    config = Config(attributes={"connection": connection, "schema": schema})
    # The separator is a newline, because a path may have a space, a comma or a colon in it.
    config.set_main_option("path_separator", "newline")
    for option, path in (("script_location", _ENVIRONMENT), ("version_locations", migrations)):
        config.set_main_option(option, str(path).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(
        connection, opts={"version_table_schema": schema}
    ).get_current_heads()
    if known.issuperset(current):
        command.upgrade(config, "head")
