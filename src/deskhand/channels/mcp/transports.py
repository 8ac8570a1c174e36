"""Serves a desk over standard input and output, or over Streamable HTTP."""

import socket
from typing import TextIO

import anyio
import uvicorn
from mcp.server.auth.settings import AuthSettings
from mcp.server.stdio import stdio_server
from pydantic import AnyHttpUrl

from deskhand.channels.mcp.asking import Request
from deskhand.channels.mcp.server import server_for
from deskhand.channels.mcp.tokens import Tokens
from deskhand.core.customers import Caller
from deskhand.desk import Desk
from deskhand.errors import SetupError

_LAST_CALLS_SECONDS = 5


async def over_stdio(desk: Desk, caller: Caller | None, wire: TextIO) -> None:
    server = server_for(desk, lambda request: caller)
    async with desk, stdio_server(stdout=anyio.wrap_file(wire)) as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise SetupError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/mcp"


async def over_http(desk: Desk, tokens: Tokens, listener: socket.socket) -> None:
    def caller_of(request: Request) -> Caller | None:
        assert request.request is not None
        return tokens.caller(request.request.user.access_token)

    app = server_for(desk, caller_of).streamable_http_app(
        host=listener.getsockname()[0],
        token_verifier=tokens,
        # The SDK wants an issuer. Without a resource's address it publishes none, and offers no OAuth.
        auth=AuthSettings(issuer_url=AnyHttpUrl(url_of(listener)), resource_server_url=None),
    )
    config = uvicorn.Config(
        app, log_config=None, access_log=False, timeout_graceful_shutdown=_LAST_CALLS_SECONDS
    )
    async with desk:
        await uvicorn.Server(config).serve([listener])
