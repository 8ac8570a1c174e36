"""Work that every desk repeats, and that a run of the tests does once."""

import functools
import os
import pickle
import re
import sqlite3
import threading
from contextlib import contextmanager
from unittest.mock import patch

import httpcore2
from argon2 import PasswordHasher
from sqlalchemy import create_engine

from deskhand.core.identity import hashes
from deskhand.guards import hostility
from deskhand.store import database, sqlite
from deskhand.store.migrations import migrate

MEMORY = "TESTS_EMBEDDINGS"
"""Names a file that all of a run's processes share."""


@contextmanager
def taken():
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    import tokenizers

    load = onnxruntime.InferenceSession
    sessions = {}

    def shared_session(weights, *arguments, **options):
        if weights not in sessions:
            sessions[weights] = _Remembering(load(weights, *arguments, **options), weights)
        return sessions[weights]

    with (
        patch.object(onnxruntime, "InferenceSession", shared_session),
        patch.object(tokenizers, "Tokenizer", _shared_tokenizers(tokenizers.Tokenizer)),
        patch.object(hostility, "load_rulebook", _shared_rulebooks(hostility.load_rulebook)),
        patch.object(sqlite, "_configure", _without_waiting_for_the_disk(sqlite._configure)),
        patch.object(sqlite, "create_engine", _with_shared_statements),
        patch.object(re, "_MAXCACHE", 20_000, create=True),
        patch.object(httpcore2, "default_ssl_context", functools.cache(httpcore2.default_ssl_context)),
        patch.object(hashes, "_hasher", lambda: PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)),
    ):
        yield


class _Remembering:
    """The real model, which sees each text once. Every new desk learns the same thousands."""

    def __init__(self, session, weights):
        self._session, self._weights, self._lock = session, str(weights), threading.Lock()
        self._db = sqlite3.connect(
            os.environ[MEMORY], timeout=60, isolation_level=None, check_same_thread=False
        )
        self._db.execute("PRAGMA synchronous = OFF")

    def __getattr__(self, name):
        return getattr(self._session, name)

    def run(self, names, feed):
        key = repr((self._weights, names, [each.tolist() for each in feed.values()]))
        with self._lock:
            known = self._db.execute("SELECT output FROM runs WHERE feed = ?", [key]).fetchone()
        if known:
            return pickle.loads(known[0])
        output = self._session.run(names, feed)
        with self._lock:
            self._db.execute("INSERT OR IGNORE INTO runs VALUES (?, ?)", [key, pickle.dumps(output)])
        return output


def _without_waiting_for_the_disk(configure):
    """Only a power cut could tell the difference."""

    def quicker(connection, record):
        configure(connection, record)
        connection.execute("PRAGMA synchronous = OFF")

    return quicker


class _Statements:
    """Compiled SQL. Its keys begin with an engine's own dialect, though all of SQLite's are alike."""

    def __init__(self):
        self._compiled = {}

    def get(self, key):
        return self._compiled.get(key[1:])

    def __setitem__(self, key, compiled):
        self._compiled[key[1:]] = compiled


_with_shared_statements = functools.partial(
    create_engine, execution_options={"compiled_cache": _Statements()}
)


def _shared_tokenizers(kind):
    class Shared:
        def __init__(self, file):
            self.compile = functools.cache(kind.from_file(file).compile)

        from_file = classmethod(functools.cache(lambda cls, file: cls(file)))

    return Shared


def _shared_rulebooks(load):
    books = {}

    def shared(tables, business, cache):
        if cache.folder:
            return load(tables, business, cache)
        if (key := (repr(tables), business)) not in books:
            books[key] = load(tables, business, cache)
        return books[key]

    return shared


def schema_copied():
    """A blank SQLite database gets what the migrations once made, without running them."""
    return patch.object(database, "migrate", _migrate_by_copying)


def _migrate_by_copying(reading, writing):
    with reading() as db:
        if db.dialect.name == "sqlite" and not db.exec_driver_sql("SELECT 1 FROM sqlite_master").first():
            db.rollback()
            return _migrated().backup(db.connection.driver_connection)
    return migrate(reading, writing)


@functools.cache
def _migrated():
    made = database.Sqlite(database.make_url(database.IN_MEMORY))
    migrate(made.reading, lambda: made.writing(None))
    with made.reading() as db:
        db.connection.driver_connection.backup(copy := sqlite3.connect(":memory:", check_same_thread=False))
    return copy
