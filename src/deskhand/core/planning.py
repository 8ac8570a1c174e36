"""Works out what a call would do, without doing it: before the read-back, and again before it runs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic_core import to_jsonable_python

from deskhand.core.actions import Action
from deskhand.core.binding import bind
from deskhand.core.context import Context
from deskhand.core.invoke import invoke
from deskhand.core.parameters import OneOf
from deskhand.core.results import Plan
from deskhand.core.tools import Tool


class FactsChanged(Exception):
    """What would happen now is not what the customer said yes to."""


@dataclass(frozen=True)
class Prepared:
    run: Callable[[], Any]
    read_back: str = ""
    facts: Any = None

    def check_against(self, action: Action) -> None:
        if self.facts != action.facts:
            raise FactsChanged


async def prepare(tool: Tool, action: Action, ctx: Context) -> Prepared:
    seconds = ctx.settings.limits.tool_seconds
    values = await invoke(partial(bind, tool, action.arguments, ctx), seconds)
    plan = await invoke(_calling(tool, tool.plan, ctx, values), seconds) if tool.plan else None
    return _prepared(tool, ctx, values, plan)


def prepare_here(tool: Tool, action: Action, ctx: Context) -> Prepared:
    """The same on this thread, so that an action's facts are read in the transaction that acts on them."""
    values = bind(tool, action.arguments, ctx)
    return _prepared(tool, ctx, values, _calling(tool, tool.plan, ctx, values)() if tool.plan else None)


def _prepared(tool: Tool, ctx: Context, values: dict[str, Any], plan: Plan[Any] | None) -> Prepared:
    if tool.plan:
        if not isinstance(plan, Plan):
            raise TypeError(f"The plan of {tool.name} must return a Plan, not {type(plan).__name__}.")
        run, facts = partial(tool.function, ctx, plan.facts), to_jsonable_python(plan.facts, fallback=vars)
        read_back = ctx.language.phrasebook.say(plan.read_back)
        return Prepared(run, read_back, {"facts": facts, "read_back": read_back})
    run = _calling(tool, tool.function, ctx, values)
    if tool.confirm is None:
        return Prepared(run)
    read_back = tool.confirm.format_map(values | _labels(tool, values))
    return Prepared(run, read_back, {"read_back": read_back})


def _calling(tool: Tool, function: Callable[..., Any], ctx: Context, values: dict[str, Any]) -> partial[Any]:
    return partial(function, ctx, **values) if tool.takes_context else partial(function, **values)


def _labels(tool: Tool, values: dict[str, Any]) -> dict[str, str]:
    """A bare `{order}` in a read-back shows the option as the customer saw it."""
    return {
        each.name: one_of.label(values[each.name])
        for each in tool.parameters
        if (one_of := each.marker(OneOf)) and values[each.name] is not None
    }
