"""One server's connection, kept up on a thread and an event loop of its own.

The SDK's contexts must be entered and left by one task, and a desk may outlive any one of its
callers' loops. So a single task here connects, watches and reconnects, and calls are handed over to it.
"""

import asyncio
import logging
import math
import threading
from collections.abc import Coroutine, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar, cast

import anyio
from mcp import Client
from mcp.types import CallToolResult, RequestParamsMeta

from deskhand.connectors.mcp import listing
from deskhand.connectors.mcp.route import Route, innermost, is_cut_off, never_arrived
from deskhand.core.results import Unavailable
from deskhand.knowledge.cache import Cache

log = logging.getLogger(__name__)

T = TypeVar("T")

_LOOK_EVERY_SECONDS = 60
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 1, 30
# A program may be installing itself. The desk goes on without it, but lets it finish.
_WAITS_FOR_A_START = 6
_STOP_SECONDS = 15


class Link:
    def __init__(self, name: str, route: Route, cache: Cache) -> None:
        self.name, self.settings = name, route.settings
        self._route, self._cache, self._address = (
            route,
            cache,
            str(route.settings.command or route.settings.url),
        )
        self.listing = listing.recall(cache, name, self._address)
        self.fault: str | None = None
        self._client: Client | None = None
        self._calls: set[asyncio.Task[CallToolResult]] = set()
        self._tried: Future[None] = Future()
        self._tried.set_running_or_notify_cancel()  # So that one who stops waiting cannot cancel it.
        self._doubted, self._judged, self._stopped = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name=f"mcp-{name}", daemon=True)
        self._thread.start()

    async def tried(self) -> None:
        """Waits until the server has first answered, or failed to."""
        if not self._tried.done():
            await asyncio.wrap_future(self._tried)

    async def check(self) -> None:
        """Raises Unavailable unless the server answers now, on this connection or a new one."""
        await self._hand_over(self._check())

    async def call(self, tool: str, arguments: dict[str, Any], key: str) -> CallToolResult:
        """Sends a call once. Unavailable means that it never arrived; after any other error, it may have."""
        return await self._hand_over(self._call(tool, arguments, key))

    def stop(self) -> None:
        with suppress(RuntimeError):  # The loop is closed already.
            self._loop.call_soon_threadsafe(self._stopped.set)

    def join(self) -> None:
        if self._thread is not threading.current_thread():
            self._thread.join(_STOP_SECONDS)

    async def _hand_over(self, work: Coroutine[Any, Any, T]) -> T:
        if self._stopped.is_set():
            work.close()
            raise Unavailable
        try:
            return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise ConnectionError("The desk closed during the call.") from None

    async def _check(self) -> None:
        if not self.fault:
            self._doubted.set()
            await self._judged.wait()
        if self.fault:
            raise Unavailable

    async def _call(self, tool: str, arguments: dict[str, Any], key: str) -> CallToolResult:
        if self._client is None and not self.fault:
            await self._judged.wait()  # It is reconnecting.
        if self._client is None:
            raise Unavailable
        meta = cast(RequestParamsMeta, {"deskhand/idempotency_key": key})
        call = asyncio.create_task(self._client.call_tool(tool, arguments, meta=meta))
        self._calls.add(call)
        try:
            return await call
        except BaseException as error:
            self._doubted.set()
            if never_arrived(error):
                raise Unavailable from error
            raise
        finally:
            self._calls.discard(call)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._live())

    async def _live(self) -> None:
        # Cancelled by anyio and not by asyncio, or the SDK could not shield the ending of its process.
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._keep_up)
            await self._stopped.wait()
            tasks.cancel_scope.cancel()
        if not self._tried.done():
            self._tried.set_result(None)

    async def _keep_up(self) -> None:
        pause = _FIRST_PAUSE_SECONDS
        while True:
            if await self._connect():
                pause = _FIRST_PAUSE_SECONDS
            if self.fault:
                await anyio.sleep(pause)
                pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)

    async def _connect(self) -> bool:
        """Holds one connection until it fails. True if it ever worked."""
        wait, has_worked = self.settings.wait_seconds, False
        overdue = self._loop.call_later(wait, self._fail, TimeoutError())
        try:
            with anyio.fail_after(wait * _WAITS_FOR_A_START) as start:
                async with self._route.client() as client:
                    self._succeed(client, await listing.fetch(client))
                    overdue.cancel()
                    start.deadline, has_worked = math.inf, True
                    await self._watch(client)
                    start.deadline = anyio.current_time() + wait  # For saying goodbye.
        except Exception as error:
            if not (has_worked and isinstance(innermost(error), TimeoutError)):
                self._fail(error)
        finally:
            overdue.cancel()
        return has_worked

    async def _watch(self, client: Client) -> None:
        """Lists the tools now and then, which shows both that they have changed and that it has died."""
        try:
            while True:
                with anyio.move_on_after(_LOOK_EVERY_SECONDS):
                    await self._doubted.wait()
                with anyio.fail_after(self.settings.wait_seconds):
                    self._succeed(client, await listing.fetch(client))
        except Exception as error:
            self._client = None
            # A restart or an expired session is no fault, if the next connection works.
            if not is_cut_off(error):
                self._fail(error)
        # It may only be busy with a change, which ending its process would leave half made.
        if self._calls:
            await asyncio.wait(self._calls)

    def _succeed(self, client: Client, found: listing.Listing) -> None:
        if found != self.listing:
            self.listing = found
            listing.remember(self._cache, self.name, self._address, found)
        self._judge(client, None)

    def _fail(self, error: Exception) -> None:
        fault = self._route.explain(error)
        if fault != self.fault:
            log.warning("mcp.%s is down, so its tools are unavailable. %s", self.name, fault)
        self._judge(None, fault)

    def _judge(self, client: Client | None, fault: str | None) -> None:
        self._client, self.fault = client, fault
        self._doubted.clear()
        self._judged.set()  # This wakes those who wait now, even though it is cleared at once.
        self._judged.clear()
        if not self._tried.done():
            self._tried.set_result(None)


def stop_all(links: Sequence[Link]) -> None:
    for link in links:
        link.stop()
    for link in links:
        link.join()
