"""Backs up a desk that keeps its records in SQLite, or moves those to PostgreSQL."""

import os
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import inspect

from deskhand.errors import InputError, SetupError
from deskhand.folder import Folder, mark_of_a_move
from deskhand.store import Database, copying
from deskhand.store.database import backend_for

VARIABLE = "DESKHAND_DATABASE_URL"


def back_up(home: Folder, target: Path) -> Path:
    """A copy of the folder without its secrets and cache. Gives the database's place within the copy."""
    file = _sqlite_file(home, otherwise="Use pg_dump for the records, and copy the folder.")
    root, target = home.path.resolve(), target.resolve()
    if target.exists():
        raise InputError(f"{target} exists already. Name a new folder.")
    if target.is_relative_to(root):
        raise InputError("Put the backup outside the desk's folder, or the next would hold it too.")
    within = file.relative_to(root) if file.is_relative_to(root) else Path(file.name)
    live = [file.with_name(file.name + ending) for ending in ("", "-wal", "-shm", "-journal")]
    left_out = {root / ".env", root / home.cache.name, *live}

    def leave_out(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if Path(folder, name) in left_out]

    target.parent.mkdir(parents=True, exist_ok=True)
    # Only a whole backup ever has the name.
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".unfinished-") as aside:
        copy = shutil.copytree(root, Path(aside) / "desk", symlinks=True, ignore=leave_out)
        copying.snapshot(file, copy / within)
        shutil.copymode(file, copy / within)
        copy.rename(target)
    return within


def move(home: Folder, url: str) -> tuple[int, list[str]]:
    """All or nothing. Gives the number of rows, and the tables that are not ours and so stay behind."""
    file = _sqlite_file(home, otherwise="There is nothing to move.")
    if not backend_for(url).is_shared:
        raise InputError("Give a PostgreSQL database, as postgresql://user:password@host/name.")
    if VARIABLE in os.environ:
        raise SetupError(f"Unset {VARIABLE} first, since it would override the new address in .env.")
    with (
        closing(Database(home.settings().database_url or str(file))) as source,
        closing(Database(url)) as target,
        source.reading() as old,
        copying.to_ourselves(old),
    ):
        with target.writing() as new:
            count = copying.copy_rows(old, new)
        _remember(home, url)
        mark_of_a_move(file).touch()
        return count, [name for name in inspect(old).get_table_names() if not name.startswith("deskhand_")]


def _sqlite_file(home: Folder, otherwise: str) -> Path:
    backend = backend_for(home.settings().database_url or "")
    if backend.is_shared:
        raise InputError(f"This desk's database is PostgreSQL ({backend.place}). {otherwise}")
    if not Path(backend.place).is_file():
        raise InputError(f"This desk has no database file yet ({backend.place}).")
    return Path(backend.place).resolve()


def _remember(home: Folder, url: str) -> None:
    """In .env, since it may hold a password."""
    from dotenv import set_key

    (file := home.path / ".env").touch()
    file.chmod(0o600)
    set_key(file, VARIABLE, url)
