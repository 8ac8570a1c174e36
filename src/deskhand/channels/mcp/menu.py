"""The tools that a desk offers to other programs."""

from mcp import types

from deskhand.core.agents import ESCALATION
from deskhand.core.tools import Tool
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase

QUERY = "query"


def served(wiring: Wiring) -> dict[str, Tool]:
    """The escalation agent's own tools are about a place in the queue, which a single call does not have."""
    agents = (agent for agent in wiring.agents.values() if agent.name != ESCALATION)
    return {name: tool for agent in agents for name, tool in agent.tools.items()}


def search_name(wiring: Wiring) -> str:
    name = "search_articles"
    while name in wiring.tools:
        name = f"desk_{name}"
    return name


def menu(wiring: Wiring) -> list[types.Tool]:
    query = {"type": "string", "description": wiring.say(Phrase("mcp_server.query"))}
    search = types.Tool(
        name=search_name(wiring),
        description=wiring.say(Phrase("mcp_server.search")),
        input_schema={"type": "object", "properties": {QUERY: query}, "required": [QUERY]},
        annotations=types.ToolAnnotations(read_only_hint=True),
    )
    return [search, *(_entry(wiring, tool) for tool in served(wiring).values())]


def _entry(wiring: Wiring, tool: Tool) -> types.Tool:
    asks = tool.needs_yes and wiring.settings.reads_back(tool.name)
    return types.Tool(
        name=tool.name,
        description=wiring.say(tool.description, Phrase("mcp_server.needs_yes") if asks else None),
        input_schema=tool.schema,
        annotations=types.ToolAnnotations(read_only_hint=tool.only_reads, destructive_hint=tool.needs_yes),
    )
