"""A desk's tools, shared out among its agents. Those of an MCP server may arrive late."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from deskhand.brains.llm import steering
from deskhand.config import Settings
from deskhand.connectors.mcp.servers import Servers
from deskhand.core.agents import build_agents
from deskhand.core.tools import Tool
from deskhand.errors import SetupError
from deskhand.skills import support
from deskhand.skills.restaurant import toolset as restaurant
from deskhand.skills.shop import toolset as shop

_SKILLS = {"support": support.TOOLS, "shop": shop.TOOLS, "restaurant": restaurant.TOOLS}


class Toolbox:
    def __init__(
        self,
        settings: Settings,
        own: Sequence[Tool],
        folder: Path | None,
        secrets: Mapping[str, str | None],
        cache: Path | None,
    ) -> None:
        for each in own:
            if not isinstance(each, Tool):
                raise SetupError(f"{each!r} is not a tool. Decorate it with @tool or @action.")
        self._settings = settings
        self._tools = [*(each for skill in settings.skills for each in _SKILLS[skill]), *own]
        self._discovered: Sequence[Tool] | None = None
        self.agents = build_agents(self._tools, settings, common=support.TOOLS, is_all=not settings.mcp)
        taken = [*(each.name for each in self._tools), *steering.ALL]
        self.servers = Servers(settings, folder, secrets, cache, taken=taken)

    async def connect(self) -> None:
        """Gives the agents the tools of the servers that have answered."""
        if self._settings.mcp and (found := await self.servers.tools()) is not self._discovered:
            # A name is checked at the start. A tool that a server drops later must not stop the desk.
            is_all = self._discovered is None and not self.servers.faults
            self.agents.update(
                build_agents([*self._tools, *found], self._settings, common=support.TOOLS, is_all=is_all)
            )
            self._discovered = found
