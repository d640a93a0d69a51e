"""Alembic runs this file for `command.upgrade`, inside the transaction that `migrate` was given."""

from alembic import context

context.configure(
    context.config.attributes["connection"], version_table_schema=context.config.attributes["schema"]
)
context.run_migrations()
