"""Real PostgreSQL and Redis servers on loopback, each with a folder and a port of its own."""

import os
import pwd
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis
from standins.post_office import free_port

from deskhand.store import Database

_EMPTY_ALL = """
SET session_replication_role = replica;
DO $$ DECLARE each record; BEGIN
  FOR each IN SELECT relname, relkind FROM pg_class
      WHERE relnamespace = 'public'::regnamespace AND relname <> 'deskhand_version' AND relkind IN ('r', 'S')
  LOOP EXECUTE format(CASE WHEN each.relname NOT LIKE 'deskhand%' AND each.relkind = 'r' THEN 'DROP TABLE %I'
      WHEN each.relname NOT LIKE 'deskhand%' THEN 'SELECT 1' WHEN each.relkind = 'r' THEN 'DELETE FROM %I'
      ELSE 'SELECT setval(%L, 1, false)' END, each.relname);
  END LOOP;
END $$
"""


def _program(name, *also):
    found = shutil.which(name, path=os.pathsep.join([*map(str, also), os.environ["PATH"]]))
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is missing; see .ci/run")
    return Path(found)


class Postgres:
    def __init__(self, home, *, durable):
        self._bin = (
            _program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1]).resolve().parent
        )
        self._home, self.port, self._made, self._free = home, free_port(), 0, []
        self._options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={'on' if durable else 'off'}"
        # It will not run as root.
        self._user = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else None
        os.chown(home, self._user or -1, -1)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=desk", "--encoding=UTF8", "--no-locale")

    def start(self):
        self._run("pg_ctl", "start", "--log", self._home / "log", "--options", self._options)

    def stop(self):
        """As a crash would."""
        self._run("pg_ctl", "stop", "--mode", "immediate")

    def url(self, name):
        return f"postgresql://desk@127.0.0.1:{self.port}/{name}"

    def blank(self):
        """The URL of a new database, without tables."""
        self._made += 1
        with psycopg.connect(self.url("postgres"), autocommit=True) as db:
            db.execute(f"CREATE DATABASE desk{self._made}")
        return self.url(f"desk{self._made}")

    @contextmanager
    def lent(self):
        """The URL of a database with our tables, all empty. Reusing one is twenty times quicker."""
        if not self._free:
            Database(url := self.blank()).close()
            self._free.append(url)
        yield (url := self._free.pop())
        with psycopg.connect(url, autocommit=True) as db:
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            db.execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
            db.execute(_EMPTY_ALL)
        self._free.append(url)

    def _run(self, name, *arguments):
        command = [self._bin / name, *arguments, "--pgdata", self._home / "data"]
        subprocess.run(command, user=self._user, cwd=self._home, check=True, capture_output=True)


@contextmanager
def postgres_running(*, durable=False):
    # pytest's own folders are closed to any other user.
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(Path(folder), durable=durable)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def redis_running():
    """Gives its URL."""
    port = free_port()
    command = [_program("redis-server"), "--port", str(port), "--bind", "127.0.0.1", "--save", ""]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, cwd=home, stdout=subprocess.DEVNULL) as server,
    ):
        try:
            while not _answers(port):
                assert server.poll() is None
                time.sleep(0.02)
            yield f"redis://127.0.0.1:{port}"
        finally:
            server.terminate()


def _answers(port):
    try:
        with redis.Redis("127.0.0.1", port, retry=None) as client:
            return client.ping()
    except redis.ConnectionError:
        return False
