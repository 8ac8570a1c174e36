"""Changes that a desk makes to its own files. On PostgreSQL they reach the folders of its other servers."""

import asyncio
import hashlib
import logging
import os
import shutil
import threading
import uuid
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, func, select

from deskhand.errors import Conflict, DeskhandError
from deskhand.store import Database
from deskhand.store.tables.servers import edits

log = logging.getLogger(__name__)

ARTICLES, EXAMPLES, TESTS = "knowledge", "examples", "tests"

_EVERY_SECONDS = 1


class Edits:
    def __init__(self, database: Database, places: Mapping[str, Path | None]) -> None:
        """`places` are this server's folders, under the names that all servers know them by."""
        self._database = database
        self.places = {name: folder for name, folder in places.items() if folder}
        self._seen: int | None = None
        self._unlearnt: set[str] = set()
        self._copying = threading.Lock()

    def write(self, db: Connection, file: Path, content: bytes | None) -> None:
        """None removes it. To build on what it holds, call `catch_up` first, in the same transaction."""
        self.catch_up(db)
        before = _digest(_read(file))
        _put(file, content)
        self._announce(db, file, content, before)

    @contextmanager
    def announcing(self, place: str) -> Iterator[None]:
        """For work that writes a folder's files by itself."""
        with self._database.reading() as db:
            self.catch_up(db)
        before = self._digests(place)
        try:
            yield
        finally:
            after = self._digests(place)
            with self._database.writing() as db:
                for file in before.keys() | after.keys():
                    if before.get(file) != after.get(file):
                        self._announce(db, file, _read(file), before.get(file))

    def catch_up(self, db: Connection) -> None:
        """At the start, a file that no edit has met is left alone: a newer deployment has brought it."""
        if not self._database.backend.is_shared:
            return
        with self._copying:
            seen, later = self._seen or 0, edits.c.number > (self._seen or 0)
            for edit in db.execute(select(edits).where(later).order_by(edits.c.number)).all():
                place, _, path = edit.path.partition("/")
                if (folder := self.places.get(place)) and ".." not in Path(path).parts:
                    ours = _digest(_read(folder / path))
                    if ours != _digest(edit.content) and (self._seen is not None or ours in edit.replaces):
                        _put(folder / path, edit.content)
                    # Servers that share a disk have the file already, and must learn it too.
                    if self._seen is not None:
                        self._unlearnt.add(place)
                seen = edit.number
            self._seen = seen

    async def follow(self, learn: Callable[[str], Awaitable[None]]) -> None:
        while True:
            await asyncio.sleep(_EVERY_SECONDS)
            try:
                await self._database.read(self.catch_up)
                while self._unlearnt:
                    await learn(self._unlearnt.pop())
            except (DeskhandError, OSError) as error:
                log.warning("Another server's edits could not be copied. %s", error)
                await asyncio.sleep(10 * _EVERY_SECONDS)

    def _announce(self, db: Connection, file: Path, content: bytes | None, before: str | None) -> None:
        if not self._database.backend.is_shared:
            return
        place, folder = next(each for each in self.places.items() if file.is_relative_to(each[1]))
        path, number = f"{place}/{file.relative_to(folder).as_posix()}", db.scalar(func.max(edits.c.number))
        earlier = db.scalar(edits.delete().where(edits.c.path == path).returning(edits.c.replaces)) or []
        row = {"path": path, "number": (number or 0) + 1, "content": content}
        db.execute(edits.insert(), row | {"replaces": list({*earlier, before})})

    def _digests(self, place: str) -> dict[Path, str | None]:
        files = self.places[place].rglob("*") if self._database.backend.is_shared else ()
        return {file: _digest(_read(file)) for file in files if file.is_file()}


def _read(file: Path) -> bytes | None:
    return file.read_bytes() if file.is_file() else None


def _digest(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()


def _put(file: Path, content: bytes | None) -> None:
    if content is not None:
        return replace(file, content)
    try:
        file.unlink(missing_ok=True)
    except OSError as error:
        raise Conflict(f"{file.name} cannot be deleted: {error.strerror}.") from None


def replace(file: Path, content: bytes) -> None:
    """Written aside and renamed, so that nobody reads half of it."""
    # The readers pass over a name that starts with a dot.
    draft = file.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as out:
            out.write(content)
            out.flush()
            os.fsync(out.fileno())
        if file.is_file():
            shutil.copymode(file, draft)
        draft.replace(file)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise Conflict(f"{file.name} cannot be written: {error.strerror}.") from None
