"""Lets the allowed origins' scripts call the customers' routes, and no others."""

from collections.abc import Sequence

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send


class OtherOrigins:
    def __init__(self, app: ASGIApp, origins: Sequence[str], path: str) -> None:
        self._app, self._path = app, path
        self._shared = CORSMiddleware(
            app,
            allow_origins=origins,
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["Authorization", "Idempotency-Key", "Last-Event-ID"],
            expose_headers=["Retry-After"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_shared = scope.get("path", "").removeprefix(scope.get("root_path", "")).startswith(self._path)
        await (self._shared if is_shared else self._app)(scope, receive, send)
