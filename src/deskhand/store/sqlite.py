"""SQLite, in a file or in memory. It has one writer at a time."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

from sqlalchemy import URL, Connection, StaticPool, create_engine, event, exc

from deskhand.errors import StorageError
from deskhand.store.backend import WAIT_FOR_WRITER_SECONDS

T = TypeVar("T")

# In bytes. Writers would give up waiting for a larger file.
_LARGEST_REWRITTEN = 500_000_000


class Sqlite:
    is_shared = False

    def __init__(self, url: URL) -> None:
        self.is_in_memory = url.database in (None, "", ":memory:")
        self.reads_at_once = not self.is_in_memory
        self.place = "in memory" if self.is_in_memory else str(url.database)
        self.engine = create_engine(
            url,
            # The driver's own BEGIN comes too late to lock, so `writing` issues it instead.
            connect_args={
                "isolation_level": None,
                "check_same_thread": False,
                "timeout": WAIT_FOR_WRITER_SECONDS,
            },
            hide_parameters=True,
            # A reader on the event loop must never wait for a free connection.
            **({"poolclass": StaticPool} if self.is_in_memory else {"max_overflow": -1}),
        )
        event.listen(self.engine, "connect", _configure)
        # Writers in this process queue here, which is quicker than SQLite's sleeping and retrying.
        self._writer = threading.RLock()
        # A database in memory has one connection, so its readers queue too.
        self._reader: AbstractContextManager[object] = self._writer if self.is_in_memory else nullcontext()
        self._impatient: Connection | None = None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._reader, self.engine.connect() as db:
            yield db

    @contextmanager
    def writing(self, only: str | None) -> Iterator[Connection]:
        with self._writer, self.engine.begin() as db:
            db.exec_driver_sql("BEGIN IMMEDIATE")
            yield db

    def at_once(self, work: Callable[[Connection], T]) -> tuple[T] | None:
        if self.is_in_memory or not self._writer.acquire(blocking=False):
            return None
        try:
            with (db := self._impatient_connection()).begin():
                return (work(db),) if _begins_at_once(db) else None
        finally:
            self._writer.release()

    def explain(self, error: exc.SQLAlchemyError) -> StorageError | None:
        cause = getattr(error, "orig", None)
        code = getattr(cause, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
            return None
        hint = " Is the disk full?" if code == sqlite3.SQLITE_IOERR else ""
        return StorageError(
            f"The database {self.place} could not be used: {cause}.{hint} The last step was not saved."
        )

    def damage(self, db: Connection) -> str | None:
        verdict = str(db.exec_driver_sql("PRAGMA quick_check(1)").scalar())
        return None if verdict == "ok" else verdict

    def scrub(self) -> None:
        with self._writer, self.engine.connect() as db:
            size = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
            # secure_delete misses the copies that are left when rows move between pages.
            if db.exec_driver_sql(size).scalar_one() <= _LARGEST_REWRITTEN:
                db.exec_driver_sql("VACUUM")
            db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._writer:
            if self._impatient:
                self._impatient.close()
            self._impatient = None
            self.engine.dispose()

    def _impatient_connection(self) -> Connection:
        if self._impatient is None:
            db = self.engine.connect()
            db.detach()
            db.exec_driver_sql("PRAGMA busy_timeout = 0")
            # With WAL this survives any crash of the process, and a power cut never harms the file.
            db.exec_driver_sql("PRAGMA synchronous = NORMAL")
            db.commit()
            self._impatient = db
        return self._impatient


def _begins_at_once(db: Connection) -> bool:
    try:
        db.exec_driver_sql("BEGIN IMMEDIATE")
    except exc.OperationalError:
        return False  # If it was more than another writer, the patient attempt will meet it too.
    return True


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    # "Running" must be on the disk before an outside call starts, or a power cut could repeat the call.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
