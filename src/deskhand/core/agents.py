"""An agent is a name, instructions and the tools that it may use."""

import logging
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from deskhand.config import Settings
from deskhand.config.agents import AgentSettings
from deskhand.config.settings import topic_key
from deskhand.core.tools import Tool
from deskhand.errors import SetupError, nearest

log = logging.getLogger(__name__)

LEAD: Literal["lead"] = "lead"
ESCALATION: Literal["escalation"] = "escalation"


@dataclass(frozen=True)
class Agent:
    name: str
    instructions: str
    tools: Mapping[str, Tool]

    about: str = ""
    """What its colleagues are told of it."""

    topics: Collection[str] = ()

    @property
    def as_adviser(self) -> "Agent":
        """Asked a question by a colleague, it may look things up but not change them."""
        return replace(self, tools={name: tool for name, tool in self.tools.items() if tool.only_reads})


def tools_of(agents: Iterable[Agent]) -> dict[str, Tool]:
    return {name: tool for agent in agents for name, tool in agent.tools.items()}


def owner_of(tool: str, agents: Iterable[Agent]) -> Agent | None:
    return next((agent for agent in agents if tool in agent.tools), None)


def expert_in(topic: str | None, agents: Iterable[Agent]) -> Agent | None:
    return next((agent for agent in agents if topic and topic_key(topic) in agent.topics), None)


def build_agents(
    tools: Sequence[Tool], settings: Settings, *, common: Collection[Tool] = (), is_all: bool = True
) -> dict[str, Agent]:
    """The lead, the escalation agent and the specialists, each of whom also gets the lead's `common` tools.

    Unless the tools are all that there are, a name that is not among them may be a silent server's.
    """
    declared = {LEAD: AgentSettings(), ESCALATION: AgentSettings()} | settings.agents
    _check_tools(tools, declared)
    _check_servers(declared, settings)
    if is_all:
        _check_names([tool.name for tool in tools], settings)
    shared = {tool.name for tool in common if _serves(tool, LEAD)}
    claimed = {
        name: {tool.name for tool in tools if _claims(name, own, tool)} for name, own in declared.items()
    }
    owned = {tool for name in declared.keys() - {LEAD, ESCALATION} for tool in claimed[name]} - shared

    def may_use(name: str, tool: Tool) -> bool:
        if tool.name in claimed[name]:
            return True
        if name not in (LEAD, ESCALATION):
            return tool.name in shared
        return (
            declared[name].tools is None and _serves(tool, name) and (name != LEAD or tool.name not in owned)
        )

    return {
        name: Agent(
            name,
            own.instructions.strip(),
            {tool.name: tool for tool in tools if may_use(name, tool)},
            own.about,
            {topic_key(topic) for topic in own.topics},
        )
        for name, own in declared.items()
    }


def _claims(agent: str, settings: AgentSettings, tool: Tool) -> bool:
    if settings.tools is None and agent in (tool.agents or ()):
        return True
    return tool.name in (settings.tools or ()) or tool.server in settings.servers


def _serves(tool: Tool, agent: str) -> bool:
    if tool.agents is not None:
        return agent in tool.agents
    # While a person is on the way, the assistant may look things up but not change them.
    return agent == LEAD or tool.only_reads


def _check_tools(tools: Sequence[Tool], agents: Collection[str]) -> None:
    by_name: dict[str, Tool] = {}
    for tool in tools:
        if by_name.setdefault(tool.name, tool) is not tool:
            raise SetupError(f"Two tools are named '{tool.name}'. Rename one.")
        for name in set(tool.agents or ()).difference(agents):
            raise SetupError(f"{tool.name}: there is no agent '{name}'. {nearest(name, agents)}")


def _check_servers(agents: Mapping[str, AgentSettings], settings: Settings) -> None:
    for name, own in agents.items():
        for server in own.servers - settings.mcp.keys():
            hint = nearest(server, settings.mcp)
            raise SetupError(f"agents.{name}.servers: there is no [mcp.{server}]. {hint}")


def _check_names(tools: Collection[str], settings: Settings) -> None:
    for name in settings.tools.keys() - tools:
        raise SetupError(f"tools.{name}: there is no such tool. {nearest(name, tools)}")
    lists = {f"agents.{name}.tools": own.tools or [] for name, own in settings.agents.items()}
    harmless = {f"agents.{name}.tools" for name in settings.agents.keys() - {LEAD, ESCALATION}}
    lists |= {f"phases.{name}.after_tools": own.after_tools for name, own in settings.phases.items()}
    for key, listed in lists.items():
        for name in set(listed).difference(tools):
            mistake = f"{key}: there is no tool '{name}'. {nearest(name, tools)}"
            # Removing a tool from tools.py only leaves its specialist with less to do.
            if key not in harmless:
                raise SetupError(mistake)
            log.warning("%s", mistake)
