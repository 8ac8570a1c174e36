"""Runs a business's own code, which may be sync or async, and may never return."""

import asyncio
import contextvars
import inspect
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any


async def invoke(work: Callable[[], Any], seconds: float | None) -> Any:
    """What `work` returns, awaited if need be. Raises TimeoutError if that takes too long."""
    async with asyncio.timeout(seconds):
        returned = work() if inspect.iscoroutinefunction(work) else await _on_a_thread(work)
        return await returned if inspect.isawaitable(returned) else returned


def _on_a_thread(work: Callable[[], Any]) -> asyncio.Future[Any]:
    future: Future[Any] = Future()
    # A thread cannot be stopped. One of its own, and a daemon, holds up neither a pool nor the exit.
    threading.Thread(target=contextvars.copy_context().run, args=(_run, work, future), daemon=True).start()
    return asyncio.wrap_future(future)


def _run(work: Callable[[], Any], future: Future[Any]) -> None:
    if not future.set_running_or_notify_cancel():
        return
    try:
        future.set_result(work())
    except (SystemExit, StopIteration) as error:
        # Neither can cross into a task as it is: one would end the process, and futures refuse the other.
        future.set_exception(RuntimeError(repr(error)))
    except Exception as error:
        future.set_exception(error)
