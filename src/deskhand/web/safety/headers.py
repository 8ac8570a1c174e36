"""The headers that keep a browser from being turned against its user. A route may set its own instead."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send


def policy(*, framed_by: str = "'none'", images: str = "'self'") -> str:
    return (
        f"default-src 'self'; img-src {images}; object-src 'none'; base-uri 'none'; form-action 'self'; "
        f"frame-ancestors {framed_by}"
    )


_USUAL = {
    "Content-Security-Policy": policy(),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Headers:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # A static file is checked again at each use, so that an upgrade never meets an old script.
                caching = {"Cache-Control": "no-cache" if "etag" in headers else "no-store"}
                for name, value in (_USUAL | caching).items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, receive, with_headers)
