"""PostgreSQL, for any number of servers.

Writers take one advisory lock, so a rule that holds on SQLite holds here for the same reason. A write that
keeps to one thing, such as a turn's to its conversation, shares that lock and takes the thing's own too.
"""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from sqlalchemy import URL, Connection, create_engine, exc

from deskhand.errors import DeskhandError, InputError, StorageError
from deskhand.store.backend import WAIT_FOR_WRITER_SECONDS

_CONNECTIONS = 10
_CONNECTING = {
    "application_name": "deskhand",
    "connect_timeout": 5,
    # Without these, a server that vanishes from the network is waited for during a quarter of an hour.
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}
# Each statement must see what was committed while the lock was awaited. And a server that freezes
# while it has the lock must lose it, or it would stop all the others.
_BEGIN = f"""BEGIN ISOLATION LEVEL READ COMMITTED;
SET LOCAL lock_timeout = '{WAIT_FOR_WRITER_SECONDS}s';
SET LOCAL idle_in_transaction_session_timeout = '60s';"""
# Desks in other schemas of the database have locks of their own.
_WRITERS = "hashtext('deskhand'), hashtext(coalesce(current_schema(), ''))"

_NO_PRIVILEGE, _NO_SCHEMA, _READ_ONLY, _IDLE_TOO_LONG = "42501", "3F000", "25006", "25P03"


class Postgres:
    is_shared, reads_at_once = True, False

    def __init__(self, url: URL) -> None:
        self.place = f"{url.database or ''} on {url.host or url.query.get('host', 'this machine')}".strip()
        self.engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args={name: value for name, value in _CONNECTING.items() if name not in url.query},
            # As on SQLite, a reader needs no transaction, and `writing` begins its own.
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            pool_size=_CONNECTIONS,
            pool_pre_ping=True,
            pool_timeout=WAIT_FOR_WRITER_SECONDS,
        )
        # Those who would only wait for each other at the database wait here, without a connection.
        self._writer = threading.RLock()

    def reading(self) -> Connection:
        return self.engine.connect()

    @contextmanager
    def writing(self, only: str | None) -> Iterator[Connection]:
        locks = f"SELECT pg_advisory_xact_lock({_WRITERS})"
        if only is not None:
            locks = f"SELECT pg_advisory_xact_lock_shared({_WRITERS}); {_lock(only)}"
        with self._writer if only is None else nullcontext(), self.engine.begin() as db:
            db.exec_driver_sql(_BEGIN + locks)
            yield db

    def at_once(self, work: Callable[[Connection], object]) -> None:
        return None

    def explain(self, error: exc.SQLAlchemyError) -> DeskhandError | None:
        if isinstance(error, exc.DataError):
            return InputError("A number is too large, or a text holds a character that cannot be stored.")
        cause = getattr(error, "orig", "no connection came free")
        is_lost = getattr(error, "connection_invalidated", False)
        is_refused = getattr(cause, "sqlstate", "") in (_NO_PRIVILEGE, _NO_SCHEMA, _READ_ONLY, _IDLE_TOO_LONG)
        if not (is_lost or is_refused or isinstance(error, exc.OperationalError | exc.TimeoutError)):
            return None
        # Later lines may quote a row.
        why = str(cause).partition("\n")[0].rstrip(".")
        fate = " The last step may not have been saved." if is_lost else ""
        return StorageError(f"The database {self.place} could not be used: {why}.{fate}")

    def damage(self, db: Connection) -> None:
        return None

    def scrub(self) -> None:
        """Its own vacuum reuses the space in time. Rewriting the tables would stop every server."""

    def close(self) -> None:
        self.engine.dispose()


def take_lock(db: Connection, name: str) -> None:
    db.exec_driver_sql(_lock(name))


def _lock(name: str) -> str:
    digest = hashlib.blake2b(name.encode(errors="replace"), digest_size=7).digest()
    return f"SELECT pg_advisory_xact_lock({int.from_bytes(digest)})"
