"""Refuses a body that is too large as soon as that is known, and before it is held in memory."""

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 2_000_000

_LIMIT = "deskhand.most_bytes"


class BodyLimit:
    """Starlette's own limit answers in plain text, where every error of ours has one form."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        limit = scope[_LIMIT] = [MOST_BYTES]
        declared, received = int(Request(scope).headers.get("content-length", 0)), 0

        async def counted() -> Message:
            nonlocal received
            _check(declared, limit[0])
            message = await receive()
            received += len(message.get("body", b""))
            _check(received, limit[0])
            return message

        return await self._app(scope, counted, send)


async def read(request: Request, most_bytes: int) -> bytes:
    """The body of a request that is allowed another size."""
    request.scope[_LIMIT][0] = most_bytes
    try:
        return await request.body()
    except ClientDisconnect:
        raise HTTPException(400, "The body was cut short.") from None


def _check(size: int, most: int) -> None:
    if size > most:
        raise HTTPException(413, f"That is too large. The limit is {most // 1_000_000} MB.")
