"""The MCP servers that a desk uses."""

import asyncio
import logging
import weakref
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from deskhand.config import Settings
from deskhand.core.tools import Tool
from deskhand.knowledge.cache import Cache

# The SDK takes a second to import, which only a desk with servers should pay.
if TYPE_CHECKING:
    from deskhand.connectors.mcp.link import Link

log = logging.getLogger(__name__)


class Servers:
    def __init__(
        self,
        settings: Settings,
        folder: Path | None,
        secrets: Mapping[str, str | None],
        cache: Path | None,
        taken: Collection[str] = (),
    ) -> None:
        """`taken` are the names of the desk's own tools."""
        self._settings, self._folder, self._secrets = settings, folder, secrets
        self._cache, self._taken = Cache(cache), taken
        self._links: list[Link] = []
        self._listings: list[object] = []
        self._tools: Sequence[Tool] = ()
        self._mistakes: dict[str, list[str]] = {}

    @property
    def faults(self) -> dict[str, str]:
        """For each server that is down, or that its settings do not fit, what is wrong."""
        found = {link.name: [link.fault, *self._mistakes.get(link.name, ())] for link in self._links}
        return {name: " ".join(filter(None, faults)) for name, faults in found.items() if any(faults)}

    async def tools(self) -> Sequence[Tool]:
        """Every server's tools: the very same sequence, for as long as nothing has changed.

        Only the first call waits. A server that is down keeps the tools that it last listed, so that
        a customer hears that one is unavailable and a request for staff to approve stays open.
        """
        if self._settings.mcp and not self._links:
            self._start()
        for link in self._links:
            await link.tried()
        if (listings := [link.listing for link in self._links]) != self._listings:
            self._listings = [*listings]
            self._adopt()
        return self._tools

    async def close(self) -> None:
        if self._links:
            self._links, self._listings, self._tools = [], [], ()
            await asyncio.to_thread(self._stop)

    def _start(self) -> None:
        from deskhand.connectors.mcp.link import Link, stop_all
        from deskhand.connectors.mcp.route import Route

        self._links = [
            Link(name, Route(own, self._folder, self._secrets), self._cache)
            for name, own in self._settings.mcp.items()
        ]
        # A desk that is never closed still ends its servers, when it is collected or the process exits.
        self._stop = weakref.finalize(self, stop_all, self._links)

    def _adopt(self) -> None:
        from deskhand.connectors.mcp.adoption import adopt

        self._tools, self._mistakes = adopt(self._links, self._settings, self._taken)
        for name, mistakes in self._mistakes.items():
            for mistake in mistakes:
                log.warning("mcp.%s: %s", name, mistake)
