"""The MCP servers that a desk uses."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from deskhand.config import Settings
from deskhand.core.tools import Tool


class Servers:
    def __init__(
        self, settings: Settings, folder: Path | None, secrets: Mapping[str, str | None], cache: Path | None
    ) -> None:
        self.faults: dict[str, str] = {}
        """Why each server that is down is."""

    async def tools(self) -> Sequence[Tool]:
        """Every server's tools: the very same sequence, for as long as nothing has changed."""
        return ()

    async def close(self) -> None:
        pass
