"""Copies of a SQLite database: a snapshot while it is in use, and its rows in PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, MetaData, Table, exc, func, select

from deskhand.errors import Conflict, InputError, StorageError
from deskhand.store.migrations import VERSION_TABLE

_PREFIX = "deskhand_"
_ROWS_AT_ONCE = 200  # A row may hold a customer's photo.


def snapshot(file: Path, target: Path) -> None:
    """As it stood at one moment. Writers carry on meanwhile."""
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?mode=rw", uri=True)) as source:
            source.execute("VACUUM INTO ?", [str(target)])
    except sqlite3.Error as error:
        raise StorageError(f"The database {file} could not be copied: {error}.") from None


@contextmanager
def to_ourselves(db: Connection) -> Iterator[None]:
    """Fails if any other connection has the file open, and keeps them out."""
    db.exec_driver_sql("PRAGMA busy_timeout = 0")
    try:
        # SQLite leaves WAL only when nobody else is using it. The next to connect returns to it.
        db.exec_driver_sql("PRAGMA journal_mode = DELETE")
        db.exec_driver_sql("BEGIN EXCLUSIVE")
    except exc.OperationalError:
        raise Conflict("The desk is running. Stop it first, or what it does next would be lost.") from None
    yield


def copy_rows(source: Connection, target: Connection) -> int:
    """Into PostgreSQL's empty tables, of the same revision. Gives the number of rows."""
    originals = {table.name: table for table in _ours(source)}
    tables = _ours(target)
    if any(target.execute(select(table).limit(1)).first() for table in tables):
        raise Conflict("That database already holds a desk's records. Give an empty one.")
    return sum(_copy(source, originals[table.name], target, table) for table in tables)


def _ours(db: Connection) -> list[Table]:
    """Those that others refer to come first."""
    found = MetaData()
    found.reflect(db, only=lambda name, _: name.startswith(_PREFIX) and name != VERSION_TABLE)
    return found.sorted_tables


def _copy(source: Connection, original: Table, target: Connection, table: Table) -> int:
    count = 0
    for rows in source.execute(select(original)).mappings().partitions(_ROWS_AT_ONCE):
        try:
            target.execute(table.insert(), [dict(row) for row in rows])
        except (exc.DataError, exc.IntegrityError) as error:
            why = type(error.orig).__name__
            raise InputError(
                f"PostgreSQL refused a row of {table.name} ({why}). Nothing was moved."
            ) from None
        count += len(rows)
    if (serial := table.autoincrement_column) is not None:
        target.execute(
            select(func.setval(func.pg_get_serial_sequence(table.name, serial.name), func.max(serial)))
        )
    return count
