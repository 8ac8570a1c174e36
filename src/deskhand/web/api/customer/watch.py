"""Wakes event streams when their conversations change, whichever process changed them.

One query looks at hundreds, so a thousand open widgets cost little more than one.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from deskhand.errors import StorageError
from deskhand.store import Database
from deskhand.store.conversations import marks
from deskhand.store.conversations.protocol import Mark

log = logging.getLogger(__name__)

_EVERY_SECONDS = 0.25
_AT_A_GLANCE = 500

Marks = dict[str, Mark]


class Watch:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._watchers: dict[str, list[asyncio.Event]] = {}
        self._rounds: asyncio.Task[None] | None = None
        self.is_closed = False

    def count(self, conversation: str | None = None) -> int:
        watched = self._watchers.values() if conversation is None else [self._watchers.get(conversation, [])]
        return sum(map(len, watched))

    @contextmanager
    def over(self, conversation: str) -> Iterator[asyncio.Event]:
        """An event that is set at each change."""
        changed = asyncio.Event()
        self._watchers.setdefault(conversation, []).append(changed)
        if self._rounds is None or self._rounds.done():
            self._rounds = asyncio.create_task(self._make_rounds())
        try:
            yield changed
        finally:
            self._watchers[conversation].remove(changed)
            if not self._watchers[conversation]:
                del self._watchers[conversation]

    def close(self) -> None:
        """Ends the streams, which a stopping server would otherwise wait for."""
        self.is_closed = True
        for conversation in self._watchers:
            self._wake(conversation)

    async def _make_rounds(self) -> None:
        before: Marks = {}
        while self._watchers:
            now = await self._look(list(self._watchers))
            for conversation, mark in now.items():
                if mark != before.get(conversation):
                    self._wake(conversation)
            before = now
            await asyncio.sleep(_EVERY_SECONDS)

    async def _look(self, watched: list[str]) -> Marks:
        found: Marks = {}
        try:
            for start in range(0, len(watched), _AT_A_GLANCE):
                found |= await self._database.glance(
                    partial(marks, ids=watched[start : start + _AT_A_GLANCE])
                )
                await asyncio.sleep(0)  # Turns get the event loop in between.
        except StorageError as error:
            log.warning("Open chats could not be refreshed. %s", error)
        return found

    def _wake(self, conversation: str) -> None:
        for changed in self._watchers.get(conversation, ()):
            changed.set()
