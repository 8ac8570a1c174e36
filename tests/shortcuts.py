"""Work that every desk repeats, and that the tests' process does once. Commands that tests run do it all."""

import functools
import os
from contextlib import contextmanager
from unittest.mock import patch

from argon2 import PasswordHasher

from deskhand.core.identity import hashes
from deskhand.store import database
from deskhand.store.migrations import VERSION_TABLE, migrate


@contextmanager
def taken():
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    sessions, load = {}, onnxruntime.InferenceSession

    def shared_session(weights, *arguments, **options):
        if weights not in sessions:
            sessions[weights] = load(weights, *arguments, **options)
        return sessions[weights]

    with (
        patch.object(onnxruntime, "InferenceSession", shared_session),
        patch.object(hashes, "_hasher", lambda: PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)),
        patch.object(database, "migrate", _migrate_by_copying),
    ):
        yield


def _migrate_by_copying(reading, writing):
    with reading() as db:
        is_blank = (
            db.dialect.name == "sqlite" and not db.exec_driver_sql("SELECT 1 FROM sqlite_master").first()
        )
        is_in_memory = not db.engine.url.database
    if not (is_blank and is_in_memory):
        return migrate(reading, writing)
    with writing() as db:
        for statement in _statements():
            db.exec_driver_sql(statement)
    return None


@functools.cache
def _statements():
    made = database.Sqlite(database.make_url(database.IN_MEMORY))
    migrate(made.reading, lambda: made.writing(None))
    with made.reading() as db:
        own = "SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'"
        revision = db.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
        return [*db.exec_driver_sql(own).scalars(), f"INSERT INTO {VERSION_TABLE} VALUES ('{revision}')"]
