"""`pytest --postgresql` runs the same tests, with PostgreSQL wherever they ask for SQLite."""

import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import forks
import pytest

from deskhand.store import Database, copying, database

_BACKEND_FOR, _POPEN, _FORK = database.backend_for, subprocess.Popen, forks.start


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

    with ExitStack() as stack, _using(backend_for, _NoCommands, _skip):
        yield


def as_usual():
    """For making what outlasts a test."""
    return _using(_BACKEND_FOR, _POPEN, _FORK)


@contextmanager
def _using(backend_for, popen, fork):
    with (
        patch.object(database, "backend_for", backend_for),
        patch.object(subprocess, "Popen", popen),
        patch.object(forks, "start", fork),
    ):
        yield


def _fill(url, sqlite):
    with closing(sqlite), closing(Database(url)) as target, sqlite.reading() as old, target.writing() as new:
        copying.copy_rows(old, new)


def _skip(*command, **options):
    pytest.skip("another process would use SQLite")


class _NoCommands(_POPEN):
    def __init__(self, command, *arguments, **options):
        if command[0] == sys.executable:
            _skip()
        super().__init__(command, *arguments, **options)
