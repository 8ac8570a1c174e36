"""Whose address a request counts against. Anyone can write X-Forwarded-For, so only named proxies may."""

import logging
from collections.abc import Sequence
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from fastapi import Request
from starlette.types import Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

log = logging.getLogger(__name__)


class Proxies:
    def __init__(self, app: Any, trusted: Sequence[str]) -> None:
        self._app: Any = ProxyHeadersMiddleware(app, list(trusted)) if trusted else app
        self._may_warn = not trusted

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._may_warn and any(name == b"x-forwarded-for" for name, _ in scope.get("headers", ())):
            self._may_warn = False
            log.warning(
                "A request came through a proxy. Name it in `proxies` under [web], "
                "or all of its visitors may share one rate limit."
            )
        await self._app(scope, receive, send)


def address_of(request: Request) -> str:
    host = request.client.host if request.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        # One subscriber has a whole /64 to choose from.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host
