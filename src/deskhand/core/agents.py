"""An agent is a name, instructions and the tools that it may use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from deskhand.config import Settings
from deskhand.config.settings import AgentSettings
from deskhand.core.tools import Tool
from deskhand.errors import SetupError, nearest

LEAD: Literal["lead"] = "lead"
ESCALATION: Literal["escalation"] = "escalation"


@dataclass(frozen=True)
class Agent:
    name: str
    instructions: str
    tools: Mapping[str, Tool]


def build_agents(tools: Sequence[Tool], settings: Settings, *, is_all: bool = True) -> dict[str, Agent]:
    """Unless the tools are all that there are, a name that is not among them may be a silent server's."""
    by_name: dict[str, Tool] = {}
    for tool in tools:
        if by_name.setdefault(tool.name, tool) is not tool:
            raise SetupError(f"Two tools are named '{tool.name}'. Rename one.")
        for name in tool.agents or ():
            if name not in (LEAD, ESCALATION):
                raise SetupError(
                    f"{tool.name}: there is no agent '{name}'. {nearest(name, (LEAD, ESCALATION))}"
                )
    for name in settings.tools.keys() - by_name.keys() if is_all else ():
        raise SetupError(f"tools.{name}: there is no such tool. {nearest(name, by_name)}")
    return {
        name: _agent(name, settings.agents.get(name, AgentSettings()), by_name) for name in (LEAD, ESCALATION)
    }


def _agent(name: str, settings: AgentSettings, tools: Mapping[str, Tool]) -> Agent:
    for listed in settings.tools or ():
        if listed not in tools:
            raise SetupError(f"agents.{name}.tools: there is no tool '{listed}'. {nearest(listed, tools)}")
    chosen = (
        [each for each in tools if _serves(tools[each], name)] if settings.tools is None else settings.tools
    )
    return Agent(name, settings.instructions, {each: tools[each] for each in chosen})


def _serves(tool: Tool, agent: str) -> bool:
    if tool.agents is not None:
        return agent in tool.agents
    # While a person is on the way, the assistant may look things up but not change them.
    return agent == LEAD or tool.only_reads
