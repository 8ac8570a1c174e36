"""Brings a database up to date. Revisions are numbered files in `versions/`, such as `0001_first.py`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from sqlalchemy import Connection, inspect

from deskhand.errors import StorageError

VERSION_TABLE = "deskhand_version"

_FOLDER = Path(__file__).parent

Transaction = Callable[[], AbstractContextManager[Connection]]


def migrate(reading: Transaction, writing: Transaction) -> None:
    revisions = sorted(file.name[:4] for file in (_FOLDER / "versions").glob("[0-9]*.py"))
    with reading() as db:
        current = _revision(db)
    # Importing Alembic would double the time to start, so it is left out when there is nothing to do.
    if current == revisions[-1]:
        return
    if current is not None and current not in revisions:
        raise StorageError(f"A newer Deskhand made this database (revision {current}). Upgrade to open it.")
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    with writing() as db:
        config.attributes["connection"] = db
        command.upgrade(config, "head")


def _revision(db: Connection) -> str | None:
    if not inspect(db).has_table(VERSION_TABLE):
        return None
    return db.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
