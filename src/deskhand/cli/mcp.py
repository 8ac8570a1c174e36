"""`deskhand mcp`"""

import asyncio
import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli.serve import until_stopped
from deskhand.cli.terminal import DeskFolder, open_desk
from deskhand.config import read_environment
from deskhand.core.customers import Caller

_HOST, _PORT = "127.0.0.1", 8765


def mcp(
    folder: DeskFolder,
    user: Annotated[
        str | None, typer.Option(metavar="ID", help="The id or e-mail address of the customer it acts for.")
    ] = None,
    role: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A role of that customer. It can be repeated.")
    ] = None,
    http: Annotated[bool, typer.Option("--http", help="Serve Streamable HTTP instead of stdio.")] = False,
    host: Annotated[str | None, typer.Option(help=f"With --http; by default {_HOST}.")] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help=f"With --http; by default {_PORT}.")
    ] = None,
) -> None:
    """Serve a desk's articles and tools to an MCP client."""
    if role and user is None:
        raise typer.BadParameter("--role needs --user.")
    if user is not None and not user.strip():
        raise typer.BadParameter("--user needs an id. Leave it out for a visitor who is not signed in.")
    if not http and (host, port) != (None, None):
        raise typer.BadParameter("--host and --port need --http.")
    caller = None if user is None else Caller(user, role or ())
    if http:
        _serve_http(folder, caller, host or _HOST, _PORT if port is None else port)
    else:
        _serve_stdio(folder, caller)


def _serve_stdio(folder: Path, caller: Caller | None) -> None:
    from deskhand.channels.mcp.transports import over_stdio

    # The protocol gets standard output to itself, before tools.py or a program that it starts can print.
    with os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", newline="\n") as wire:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        # The SDK's reader cannot be interrupted, so an orderly end would wait for one more line.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        asyncio.run(over_stdio(open_desk(folder), caller, wire))


def _serve_http(folder: Path, caller: Caller | None, host: str, port: int) -> None:
    from deskhand.channels.mcp.tokens import Tokens
    from deskhand.channels.mcp.transports import over_http, url_of

    desk, tokens = open_desk(folder), Tokens(read_environment(folder), caller)
    with until_stopped(host, port) as listener:
        print(f"Serving MCP at {url_of(listener)}", file=sys.stderr, flush=True)
        asyncio.run(over_http(desk, tokens, listener))
