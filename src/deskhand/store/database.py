"""Transactions. They are synchronous, and cost async callers one hop to a thread at most."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

from sqlalchemy import URL, Connection, StaticPool, create_engine, event, exc, make_url

from deskhand.errors import SetupError, StorageError
from deskhand.store.migrations import migrate

T = TypeVar("T")

IN_MEMORY = "sqlite://"

_WAIT_FOR_WRITER_SECONDS = 15


class Bell:
    def __init__(self) -> None:
        self.has_rung = False
        self.on_ring: Callable[[], object] | None = None

    def ring(self) -> None:
        self.has_rung = True
        if self.on_ring:
            self.on_ring()


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = _sqlite_url(url)
        self._in_memory = self.url.database in (None, "", ":memory:")
        self._engine = create_engine(
            self.url,
            # The driver's own BEGIN comes too late to lock, so `writing` issues it instead.
            connect_args={
                "isolation_level": None,
                "check_same_thread": False,
                "timeout": _WAIT_FOR_WRITER_SECONDS,
            },
            hide_parameters=True,
            **({"poolclass": StaticPool} if self._in_memory else {}),
        )
        event.listen(self._engine, "connect", _configure)
        # Writers in this process queue here, which is quicker than SQLite's sleeping and retrying.
        self._writer = threading.RLock()
        # A database in memory has one connection, so its readers queue too.
        self._reader: AbstractContextManager[object] = self._writer if self._in_memory else nullcontext()
        self._impatient: Connection | None = None
        self.bell = Bell()
        """Rung by a transaction that leaves work behind."""
        self._engine.update_execution_options(bell=self.bell)
        migrate(self.reading, self.writing)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._reader, self._explained(), self._engine.connect() as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, alone among writers from its start, so what it reads stays true until it ends."""
        with self._writer, self._explained(), self._engine.begin() as db:
            db.exec_driver_sql("BEGIN IMMEDIATE")
            yield db

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.to_thread(_within, self.reading, work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.to_thread(_within, self.writing, work)

    async def jot(self, work: Callable[[Connection], T]) -> T:
        """A write of a few rows, which a power cut may undo.

        Hopping to a thread costs more than such a write, so it does that only if it would have to wait.
        """
        if not self._in_memory and self._writer.acquire(blocking=False):
            try:
                with self._explained(), (db := self._impatient_connection()).begin():
                    if _begins_at_once(db):
                        return work(db)
            finally:
                self._writer.release()
        return await self.write(work)

    def close(self) -> None:
        with self._writer:
            if self._impatient:
                self._impatient.close()
            self._impatient = None
            self._engine.dispose()

    def _impatient_connection(self) -> Connection:
        if self._impatient is None:
            db = self._engine.connect()
            db.detach()
            db.exec_driver_sql("PRAGMA busy_timeout = 0")
            # With WAL this survives any crash of the process, and a power cut never harms the file.
            db.exec_driver_sql("PRAGMA synchronous = NORMAL")
            db.commit()
            self._impatient = db
        return self._impatient

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except exc.DatabaseError as error:
            # A broken constraint or a wrong statement is a fault in code, and keeps its traceback.
            code = getattr(error.orig, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            if code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
                raise
            hint = " Is the disk full?" if code == sqlite3.SQLITE_IOERR else ""
            place = self.url.database or "in memory"
            raise StorageError(
                f"The database {place} could not be used: {error.orig}.{hint} The last step was not saved."
            ) from error


def _within(
    transaction: Callable[[], AbstractContextManager[Connection]], work: Callable[[Connection], T]
) -> T:
    with transaction() as db:
        return work(db)


def _begins_at_once(db: Connection) -> bool:
    try:
        db.exec_driver_sql("BEGIN IMMEDIATE")
    except exc.OperationalError:
        return False  # If it was more than another writer, the patient attempt will meet it too.
    return True


def _sqlite_url(url: str | URL) -> URL:
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise SetupError("database_url is not a URL. Write it as sqlite:///path/to/desk.db.") from None
    if parsed.drivername not in ("sqlite", "sqlite+pysqlite"):
        raise SetupError(
            f"database_url: '{parsed.drivername}' is not supported. Use sqlite:///path/to/desk.db."
        )
    return parsed


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    # "Running" must be on the disk before an outside call starts, or a power cut could repeat the call.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
