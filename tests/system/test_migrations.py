import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import NullPool, create_engine, make_url, text

import kozel_lobby.main  # noqa: F401 - each package adds its tables to the metadata
import kozel_rating.main  # noqa: F401
from kozel_lobby.storage import schema as lobby
from kozel_rating.storage import schema as rating
from kozel_runtime.stores.migrations import migrate
from tests.servers import create_database

SCHEMAS = pytest.mark.parametrize("schema", [lobby, rating], ids=["lobby", "rating"])


@pytest.fixture
def empty_database(postgres):
    url = make_url(create_database(postgres)).set(drivername="postgresql+psycopg")
    return create_engine(url, poolclass=NullPool)


def run_migrations(engine, schema):
    with engine.begin() as connection:
        migrate(connection, schema.metadata.schema, schema.MIGRATIONS)


@SCHEMAS
def test_the_migrations_make_the_schema_that_the_queries_expect(empty_database, schema):
    run_migrations(empty_database, schema)
    run_migrations(empty_database, schema)
    with empty_database.connect() as connection:
        options = {"include_schemas": True, "version_table_schema": schema.metadata.schema}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), schema.metadata) == []


@SCHEMAS
def test_a_schema_newer_than_the_code_is_left_alone(empty_database, schema):
    run_migrations(empty_database, schema)
    versions = f"{schema.metadata.schema}.alembic_version"
    with empty_database.begin() as connection:
        connection.execute(text(f"UPDATE {versions} SET version_num = '9999'"))
    run_migrations(empty_database, schema)
    with empty_database.connect() as connection:
        assert connection.scalar(text(f"SELECT version_num FROM {versions}")) == "9999"


def test_replicas_that_start_together_take_turns(empty_database):
    with ThreadPoolExecutor(3) as replicas:
        list(replicas.map(run_migrations, [empty_database] * 3, [rating] * 3))
    with empty_database.connect() as connection:
        versions = connection.scalars(text("SELECT version_num FROM rating.alembic_version")).all()
    assert versions == [max(rating.MIGRATIONS.glob("0*.py")).name[:4]]


def test_an_older_schema_is_upgraded_wherever_the_code_is_installed(empty_database, tmp_path):
    folder = tmp_path / "100% of it, in: one folder"
    folder.mkdir()
    for script in sorted(rating.MIGRATIONS.glob("0*.py")):
        shutil.copy(script, folder)
        with empty_database.begin() as connection:
            migrate(connection, "rating", folder)
            assert (
                connection.scalar(text("SELECT version_num FROM rating.alembic_version")) == script.name[:4]
            )
