"""Serves a desk over standard input and output, or over Streamable HTTP."""

import socket
from typing import TextIO

import anyio
from mcp.server.auth.settings import AuthSettings
from mcp.server.stdio import stdio_server
from pydantic import AnyHttpUrl

from deskhand.channels.listening import origin_of, serve
from deskhand.channels.mcp.asking import Request
from deskhand.channels.mcp.server import server_for
from deskhand.channels.mcp.tokens import Tokens
from deskhand.core.customers import Caller
from deskhand.desk import Desk


async def over_stdio(desk: Desk, caller: Caller | None, wire: TextIO) -> None:
    server = server_for(desk, lambda request: caller)
    async with desk, stdio_server(stdout=anyio.wrap_file(wire)) as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())


def url_of(listener: socket.socket) -> str:
    return f"{origin_of(listener)}/mcp"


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
    async with desk:
        await serve(app, listener)
