"""Empties the mailbox into the desk. As a job, one server does it at a time and staff see when it fails."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection, select

from deskhand.channels.email.intake import take_in
from deskhand.channels.email.reading import read
from deskhand.connectors.mail.imap import Folder, Imap
from deskhand.core import jobs
from deskhand.core.wiring import Wiring
from deskhand.desk import Desk
from deskhand.store import schema
from deskhand.store.tables.mail import bookmarks

JOB = "mailbox"

# A mailbox that has been in use for years must not have its whole past answered.
_BACKLOG = timedelta(days=7)

_Wait = Callable[[Coroutine[Any, Any, bool]], bool]


async def watch(desk: Desk) -> None:
    """From now on, the desk's jobs include its mailbox, if it has one."""
    settings = desk.wiring.settings.mail.imap
    if settings:
        imap, pause = (
            Imap(desk.wiring.settings, settings, desk.engine.secrets),
            timedelta(seconds=settings.every_seconds),
        )

        async def look(wiring: Wiring, _: str) -> None:
            raise jobs.Later(pause if await collect(desk, imap) else timedelta())

        desk.engine.take_on(JOB, look)

    def schedule(db: Connection) -> None:
        # Anew at each start, since a restart is how a wrong password is mended.
        db.execute(schema.jobs.delete().where(schema.jobs.c.kind == JOB))
        if settings:
            jobs.add(db, JOB, settings.folder, desk.wiring.clock())

    await desk.wiring.database.write(schedule)


async def collect(desk: Desk, imap: Imap) -> bool:
    """False if more is waiting. It stops in time to stay within its job's lease."""
    loop = asyncio.get_running_loop()
    return await asyncio.to_thread(
        _collect, desk, imap, lambda work: asyncio.run_coroutine_threadsafe(work, loop).result()
    )


def _collect(desk: Desk, imap: Imap, wait: _Wait) -> bool:
    wiring, until = desk.wiring, time.monotonic() + desk.wiring.settings.limits.tool_seconds
    with imap.opened() as folder:
        newest, next_uid = folder.newest(), _bookmark(wiring, imap, folder)
        since = (wiring.clock() - _BACKLOG).date()
        for uid in folder.from_on(next_uid) if next_uid else folder.unread_since(since):
            if fetched := folder.fetch(uid):
                mail = read(fetched.raw, wiring.settings.mail.sender or "", is_whole=fetched.is_whole)
                if wait(take_in(desk, mail)):
                    folder.mark_read(uid)
            if next_uid:
                _move_bookmark(wiring, imap, folder, uid + 1)
            if time.monotonic() > until:
                return False
        if not next_uid:
            _move_bookmark(wiring, imap, folder, newest + 1)
    return True


def _bookmark(wiring: Wiring, imap: Imap, folder: Folder) -> int | None:
    """Where to go on from. Being marked as read is no guide, since staff may open the mailbox too."""
    this = bookmarks.c.mailbox == imap.name, bookmarks.c.validity == folder.validity
    with wiring.database.reading() as db:
        next_uid: int | None = db.scalar(select(bookmarks.c.next_uid).where(*this))
        return next_uid


def _move_bookmark(wiring: Wiring, imap: Imap, folder: Folder, next_uid: int) -> None:
    with wiring.database.writing() as db:
        db.execute(bookmarks.delete().where(bookmarks.c.mailbox == imap.name))
        db.execute(
            bookmarks.insert(), {"mailbox": imap.name, "validity": folder.validity, "next_uid": next_uid}
        )
