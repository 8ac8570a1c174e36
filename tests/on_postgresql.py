"""`pytest --postgresql` runs the same tests, with PostgreSQL wherever they ask for SQLite."""

import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from deskhand.store import Database, copying, database

_BACKEND_FOR, _POPEN = database.backend_for, subprocess.Popen


@contextmanager
def swapped_in(server):
    """Each SQLite file stands for one database, which begins with what the file holds."""
    urls = {}

    def backend_for(url):
        asked = _BACKEND_FOR(url)
        if asked.is_shared:
            return asked
        key = object() if asked.is_in_memory else asked.place
        if key not in urls:
            urls[key] = stack.enter_context(server.lent())
            if Path(asked.place).is_file():
                _fill(urls[key], asked)
            elif not asked.is_in_memory:
                Path(asked.place).touch()
        return stack.enter_context(closing(_BACKEND_FOR(urls[key])))

    with ExitStack() as stack, _using(backend_for, _NoCommands):
        yield


def as_usual():
    """For making what outlasts a test."""
    return _using(_BACKEND_FOR, _POPEN)


@contextmanager
def _using(backend_for, popen):
    with patch.object(database, "backend_for", backend_for), patch.object(subprocess, "Popen", popen):
        yield


def _fill(url, sqlite):
    with closing(sqlite), closing(Database(url)) as target, sqlite.reading() as old, target.writing() as new:
        copying.copy_rows(old, new)


class _NoCommands(_POPEN):
    def __init__(self, command, *arguments, **options):
        if command[0] == sys.executable:
            pytest.skip("another process would use SQLite")
        super().__init__(command, *arguments, **options)
