"""The tools that a model is offered: its agent's own, and those by which it steers the conversation."""

from collections.abc import Iterator, Sequence
from typing import Any

from deskhand.brains.llm.exchange import Offer, object_of, one_of
from deskhand.brains.llm.prompts import Prompts
from deskhand.brains.llm.steering import ASK, DECLINE, DROP, HAND_OVER, MOVE, REPLY, SEARCH, TRANSFER
from deskhand.config import Priority
from deskhand.core.names import Phase, Reason
from deskhand.core.steps import View
from deskhand.core.tools import Tool

OPEN_TICKET = "open_ticket"

_TEXT = {"type": "string"}
_EXAMPLES_SHOWN = 2


def offers_for(view: View, topics: Sequence[str], prompts: Prompts) -> list[Offer]:
    """They depend on the agent alone. A list that changed with the conversation would spoil the cache."""
    sorting = ({"topic": one_of(topics)} if topics else {}) | {"urgency": one_of(list(Priority))}
    own = [
        _offer(tool, sorting if name == OPEN_TICKET else {}, prompts)
        for name, tool in view.agent.tools.items()
    ]
    signals = {name: phase.signal for name, phase in view.context.settings.phases.items() if phase.signal}
    if signals:
        signals[Phase.RESOLVE] = prompts.note("tools.back_to_resolve")
    listed = "\n".join(f"- {name}: {when}" for name, when in signals.items())
    return own + [
        Offer(name, prompts.note(f"tools.{name}", listed=listed), schema)
        for name, schema in _steering(view, sorting, list(signals))
    ]


def _steering(
    view: View, sorting: dict[str, Any], phases: Sequence[str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    yield REPLY, object_of({"text": _TEXT})
    yield DECLINE, object_of({})
    yield SEARCH, object_of({"query": _TEXT})
    if view.asked_by:
        return
    yield HAND_OVER, object_of({"reason": one_of(list(Reason))}, sorting)
    yield DROP, object_of({})
    if colleagues := [agent.name for agent in view.colleagues]:
        yield ASK, object_of({"colleague": one_of(colleagues), "question": _TEXT})
        yield TRANSFER, object_of({"colleague": one_of(colleagues)})
    if phases:
        yield MOVE, object_of({"phase": one_of(phases)})


def _offer(tool: Tool, more: dict[str, Any], prompts: Prompts) -> Offer:
    schema = tool.schema
    properties = {name: _untitled(each) for name, each in schema.get("properties", {}).items()}
    # Nothing is required: the gate asks for what is missing, where a model would make it up.
    offered = object_of({}, properties | more) | ({"$defs": schema["$defs"]} if "$defs" in schema else {})
    examples = ", ".join(f"“{each}”" for each in tool.examples[:_EXAMPLES_SHOWN])
    such_as = f" {prompts.note('tools.such_as', examples=examples)}" if examples else ""
    return Offer(tool.name, tool.description + such_as, offered)


def _untitled(schema: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in schema.items() if key not in ("title", "default")}
