"""Transactions. They are synchronous, and cost async callers one hop to a thread at most."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy import URL, Connection, exc, make_url

from deskhand.config import Settings
from deskhand.errors import SetupError
from deskhand.store import postgres
from deskhand.store.backend import Backend
from deskhand.store.conversations.stash import Stash
from deskhand.store.migrations import VERSION_TABLE, migrate
from deskhand.store.sqlite import Sqlite

if TYPE_CHECKING:
    from deskhand.store.conversations.in_redis import InRedis

T = TypeVar("T")

IN_MEMORY = "sqlite://"

_FORMS = "sqlite:///path/to/desk.db or postgresql://user:password@host/name"


class Bell:
    def __init__(self) -> None:
        self.has_rung = False
        self.on_ring: Callable[[], object] | None = None

    def ring(self) -> None:
        self.has_rung = True
        if self.on_ring:
            self.on_ring()


class Database:
    def __init__(self, url: str | URL, redis: "InRedis | None" = None) -> None:
        self.backend, self.redis = backend_for(url), redis
        self.bell = Bell()
        """Rung by a transaction that leaves work behind."""
        self.backend.engine.update_execution_options(bell=self.bell)
        try:
            migrate(self.reading, self.writing)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._explained(), self.backend.reading() as db:
            self._give_stash(db)
            yield db

    @contextmanager
    def writing(self, only: str | None = None) -> Iterator[Connection]:
        """One transaction, alone among writers from its start, so what it reads stays true until it ends.

        With `only`, it promises to change nothing but the thing of that name, such as a conversation. It
        may then run beside those that have named other things.
        """
        with self._explained(), self.backend.writing(only) as db:
            stash = self._give_stash(db)
            yield db
            if stash:
                stash.write_back()
        if stash:
            stash.drop_moved()

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.to_thread(_within, self.reading, work)

    async def glance(self, work: Callable[[Connection], T]) -> T:
        """A read of a few rows. In a SQLite file it never has to wait, so it needs no thread either."""
        is_quick = self.backend.reads_at_once and not self.redis
        return _within(self.reading, work) if is_quick else await self.read(work)

    async def write(self, work: Callable[[Connection], T], only: str | None = None) -> T:
        return await asyncio.to_thread(_within, partial(self.writing, only), work)

    async def jot(self, work: Callable[[Connection], T], only: str | None = None) -> T:
        """A write of a few rows, which on SQLite a power cut may undo.

        Hopping to a thread costs more than such a write, so it does that only if it would have to wait.
        """
        with self._explained():
            done = None if self.redis else self.backend.at_once(work)
        return done[0] if done else await self.write(work, only)

    async def ping(self) -> None:
        await self.read(lambda db: db.exec_driver_sql(f"SELECT 1 FROM {VERSION_TABLE}").all())
        if self.redis:
            await asyncio.to_thread(self.redis.ping)

    def scrub(self) -> None:
        """Overwrites what has been deleted, where the database leaves that to us."""
        with self._explained():
            self.backend.scrub()

    def close(self) -> None:
        self.backend.close()
        if self.redis:
            self.redis.close()

    def _give_stash(self, db: Connection) -> Stash | None:
        if self.redis is None:
            return None
        db.execution_options(stash=(stash := Stash(db, self.redis)))
        return stash

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except exc.SQLAlchemyError as error:
            if explanation := self.backend.explain(error):
                raise explanation from error
            raise


def open_database(settings: Settings) -> Database:
    redis = None
    if settings.redis_url:
        from deskhand.store.conversations.in_redis import InRedis

        redis = InRedis(settings.redis_url, settings.name, timedelta(hours=settings.redis_hours))
    return Database(settings.database_url or IN_MEMORY, redis)


def take_turns(db: Connection, name: str) -> None:
    """For a write with `only` that must touch something common to all. It waits for the others that do."""
    if db.dialect.name == "postgresql":
        postgres.take_lock(db, name)


def backend_for(url: str | URL) -> Backend:
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise SetupError(f"database_url is not a URL. Write it as {_FORMS}.") from None
    kind = parsed.get_backend_name()
    if kind == "sqlite":
        return Sqlite(parsed.set(drivername=kind))
    if kind in ("postgresql", "postgres"):
        return postgres.Postgres(parsed)
    raise SetupError(f"database_url: '{kind}' is not supported. Use {_FORMS}.")


def _within(
    transaction: Callable[[], AbstractContextManager[Connection]], work: Callable[[Connection], T]
) -> T:
    with transaction() as db:
        return work(db)
