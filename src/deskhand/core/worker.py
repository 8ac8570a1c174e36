"""Runs a desk's timers and jobs inside its own process."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from deskhand.core import jobs, upkeep
from deskhand.core.wiring import Wiring
from deskhand.errors import StorageError

log = logging.getLogger(__name__)

_ROUND_SECONDS = 15


class Worker:
    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._working = asyncio.Lock()
        self._woken = asyncio.Event()
        self._rounds: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._rounds = asyncio.create_task(self._make_rounds())
        self._wiring.database.bell.on_ring = partial(
            asyncio.get_running_loop().call_soon_threadsafe, self._woken.set
        )

    async def stop(self) -> None:
        self._wiring.database.bell.on_ring = None
        await self.run_due()
        async with self._working:
            if self._rounds:
                self._rounds.cancel()

    async def catch_up(self) -> None:
        """Waits for the jobs that this process has queued, and costs nothing if there are none."""
        if self._wiring.database.bell.has_rung or self._working.locked():
            await self.run_due()

    async def run_due(self) -> None:
        async with self._working:
            self._woken.clear()
            self._wiring.database.bell.has_rung = False
            try:
                await self._wiring.database.write(partial(upkeep.run_due, wiring=self._wiring))
                await jobs.run_due(self._wiring)
            except StorageError as error:
                log.warning("Timers and jobs could not run. %s", error)

    async def _make_rounds(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_ROUND_SECONDS):
                    await self._woken.wait()
            try:
                await self.run_due()
            except Exception:
                log.exception("A round of timers and jobs failed.")
