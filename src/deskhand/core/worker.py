"""Runs a desk's timers and jobs inside its own process.

Each kind of job has a lane of its own, so that a slow webhook never holds up a customer's code.
"""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from deskhand.core import jobs, upkeep
from deskhand.core.wiring import Wiring
from deskhand.errors import StorageError

log = logging.getLogger(__name__)

_ROUND_SECONDS = 15


class Worker:
    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._starting = asyncio.Lock()
        self._woken = asyncio.Event()
        self._rounds: asyncio.Task[None] | None = None
        self._lanes: dict[str, asyncio.Task[bool]] = {}

    def start(self) -> None:
        self._rounds = asyncio.create_task(self._make_rounds())
        self._wiring.database.bell.on_ring = partial(
            asyncio.get_running_loop().call_soon_threadsafe, self._woken.set
        )

    async def stop(self) -> None:
        self._wiring.database.bell.on_ring = None
        async with self._starting:
            if self._rounds:
                self._rounds.cancel()
        await self.run_due()

    async def catch_up(self) -> None:
        """Waits for the jobs that this process has queued, and costs nothing if there are none."""
        if self._wiring.database.bell.has_rung or self._starting.locked() or self._lanes:
            await self.run_due()

    async def run_due(self) -> None:
        stalled: set[str] = set()
        # One job may leave another behind, as a payment does its receipt.
        while lanes := await self._start_lanes(stalled):
            await asyncio.wait(lanes.values())
            stalled |= {kind for kind, lane in lanes.items() if not lane.result()}

    async def _start_lanes(self, stalled: Collection[str] = ()) -> dict[str, asyncio.Task[bool]]:
        """Runs the timers, and gives the lanes that are now at work."""
        async with self._starting:
            self._woken.clear()
            self._wiring.database.bell.has_rung = False
            at_work = dict(self._lanes)
            try:
                due = await self._wiring.database.write(self._look_round)
            except StorageError as error:
                log.warning("Timers and jobs could not run. %s", error)
                due = set()
            for kind in due.difference(stalled, self._lanes):
                self._lanes[kind] = asyncio.create_task(self._work(kind))
            return at_work | self._lanes

    def _look_round(self, db: Connection) -> set[str]:
        upkeep.run_due(db, self._wiring)
        return jobs.kinds_due(db, self._wiring)

    async def _work(self, kind: str) -> bool:
        try:
            return await jobs.run_due(self._wiring, kind)
        except StorageError as error:
            log.warning("Timers and jobs could not run. %s", error)
            return False
        finally:
            del self._lanes[kind]

    async def _make_rounds(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_ROUND_SECONDS):
                    await self._woken.wait()
            try:
                await self._start_lanes()
            except Exception:
                log.exception("A round of timers and jobs failed.")
