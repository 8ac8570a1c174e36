"""`deskhand serve`"""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from deskhand.cli import logs
from deskhand.cli.terminal import DeskFolder, open_desk
from deskhand.desk import Desk
from deskhand.office import accounts
from deskhand.web import web_app

if TYPE_CHECKING:
    from fastapi import FastAPI

LOOPBACK, PORT = "127.0.0.1", 8000

# Nearly all that a turn makes is freed without the collector, which by default runs several times in each.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def serve(
    folder: DeskFolder,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = LOOPBACK,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = PORT,
) -> None:
    """Serve the API, the widget and the staff console, read the mailbox, and run the desk's jobs."""
    from deskhand.channels.listening import origin_of

    # A log that is kept holds only JSON.
    desk = open_desk(folder) if sys.stderr.isatty() else Desk.open(folder)
    logs.keep(desk.wiring.settings.monitoring.log_level)
    app = web_app(desk)
    with until_stopped(host, port) as listener:
        with desk.wiring.database.reading() as db:
            hint = "" if accounts.count(db) else f"  (first: deskhand staff add {folder} NAME)"
        origin = origin_of(listener)
        notice = (
            f"Serving at {origin}\n"
            f"  Chat    {origin}/chat\n"
            f"  Staff   {origin}/staff{hint}\n"
            f'  Widget  <script src="{origin}/widget.js" async></script>'
        )
        asyncio.run(run(desk, app, listener, notice))


@contextmanager
def until_stopped(host: str, port: int) -> Iterator[socket.socket]:
    from deskhand.channels.listening import listen

    # Once it has stopped, Uvicorn raises the signal again. This way the desk is closed too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        yield listener


async def run(desk: Desk, app: "FastAPI", listener: socket.socket, notice: str) -> None:
    from deskhand.channels import listening
    from deskhand.channels.email import collecting

    async with desk:
        await desk.prepare()
        # Each full collection would otherwise walk all that has been loaded, while customers wait.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        await collecting.watch(desk)
        print(f"{notice}\nPress Ctrl+C to stop.", flush=True)
        await listening.serve(app, listener, on_stop=app.state.watch.close)
