import importlib
import pkgutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from deskhand import Desk, SetupError, StorageError
from deskhand.store import IN_MEMORY, Database, tables
from deskhand.store.migrations import VERSION_TABLE
from deskhand.store.schema import metadata

pytestmark = pytest.mark.own_database


def test_the_migrations_build_the_schema():
    for module in pkgutil.iter_modules(tables.__path__):
        importlib.import_module(f"{tables.__name__}.{module.name}")
    with closing(Database(IN_MEMORY)) as database, database.reading() as db:
        assert (
            compare_metadata(MigrationContext.configure(db, opts={"version_table": VERSION_TABLE}), metadata)
            == []
        )


def test_it_shares_an_applications_database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "app.db")) as app:
        app.executescript("CREATE TABLE customers (name); INSERT INTO customers VALUES ('Ada')")
        Database(f"sqlite:///{tmp_path}/app.db").close()
        assert app.execute("SELECT name FROM customers").fetchall() == [("Ada",)]


def test_a_database_from_a_newer_release_is_refused(tmp_path):
    Database(f"sqlite:///{tmp_path}/desk.db").close()
    with closing(sqlite3.connect(tmp_path / "desk.db")) as db:
        db.executescript(f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer Deskhand"):
        Database(f"sqlite:///{tmp_path}/desk.db")


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / "desk.db").write_text("my notes " * 100)
    with pytest.raises(StorageError, match="not a database"):
        Desk({"database_url": f"sqlite:///{tmp_path}/desk.db"})
    assert (tmp_path / "desk.db").read_text() == "my notes " * 100


def test_another_kind_of_database_is_refused_by_name():
    with pytest.raises(SetupError, match="'mysql' is not supported"):
        Desk({"database_url": "mysql://localhost/desk"})
