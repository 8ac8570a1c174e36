"""Works out what a call would do, without doing it: before the read-back, and again before it runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic_core import to_jsonable_python

from deskhand.core.actions import Action
from deskhand.core.binding import bind
from deskhand.core.cards import Card
from deskhand.core.context import Context
from deskhand.core.invoke import invoke
from deskhand.core.parameters import OneOf
from deskhand.core.results import Plan
from deskhand.core.tools import Tool
from deskhand.language import Phrase, Words
from deskhand.money import Money


class FactsChanged(Exception):
    """What would happen now is not what the customer said yes to."""


@dataclass(frozen=True)
class Prepared:
    run: Callable[[], Any]
    facts: Any = None
    amount: Money | None = None
    record: str | None = None
    why_approval: Words | None = None
    second_factor: bool = False
    in_doubt: bool = False
    data: Any = None
    cards: Sequence[Card] = ()

    def write_into(self, action: Action) -> None:
        action.result = self.data
        action.facts, action.amount, action.record = self.facts, self.amount, self.record

    def check_against(self, action: Action) -> None:
        if (self.facts, self.amount, self.record) != (action.facts, action.amount, action.record):
            raise FactsChanged


async def prepare(tool: Tool, action: Action, ctx: Context) -> Prepared:
    seconds = ctx.settings.limits.tool_seconds
    binding = partial(bind, tool, action.arguments, ctx)
    looks_up = any(each.marker(OneOf) for each in tool.parameters)
    values = await invoke(binding, seconds) if looks_up else binding()
    plan = await invoke(_calling(tool, tool.plan, ctx, values), seconds) if tool.plan else None
    return _prepared(tool, ctx, values, plan)


def prepare_here(tool: Tool, action: Action, ctx: Context) -> Prepared:
    """The same on this thread, so that an action's facts are read in the transaction that acts on them."""
    values = bind(tool, action.arguments, ctx)
    return _prepared(tool, ctx, values, _calling(tool, tool.plan, ctx, values)() if tool.plan else None)


def _prepared(tool: Tool, ctx: Context, values: dict[str, Any], plan: Plan[Any] | None) -> Prepared:
    if tool.plan and not isinstance(plan, Plan):
        raise TypeError(f"The plan of {tool.name} must return a Plan, not {type(plan).__name__}.")
    run = partial(tool.function, ctx, plan.facts) if plan else _calling(tool, tool.function, ctx, values)
    if tool.confirm:
        plan = Plan(_plain(tool, ctx, values), _filled(tool.confirm, values | _labels(tool, ctx, values)))
    if plan is None:
        return Prepared(run)
    read_back = ctx.language.phrasebook.say(plan.read_back)
    facts = {"facts": to_jsonable_python(plan.facts, fallback=vars), "read_back": read_back}
    approval = plan.approval or tool.approval or None
    why = Phrase("approval.always") if isinstance(approval, bool) else approval
    second_factor = plan.second_factor or tool.second_factor
    return Prepared(
        run, facts, plan.amount, plan.record, why, second_factor, plan.in_doubt, plan.data, plan.cards
    )


def _filled(confirm: Words, values: dict[str, Any]) -> Words:
    if isinstance(confirm, Phrase):
        return Phrase(confirm.key, **confirm.values | values)
    return confirm.format_map(values)


def _plain(tool: Tool, ctx: Context, values: dict[str, Any]) -> dict[str, Any]:
    """The arguments as facts, since a read-back need not show them all. An option goes by its key."""
    facts = {each.name: values[each.name] for each in tool.parameters}
    for each in tool.parameters:
        if (one_of := each.marker(OneOf)) and (option := facts[each.name]) is not None:
            facts[each.name] = one_of.key(option) if one_of.key else ctx.note(one_of.label(option))
    return facts


def _calling(tool: Tool, function: Callable[..., Any], ctx: Context, values: dict[str, Any]) -> partial[Any]:
    return partial(function, ctx, **values) if tool.takes_context else partial(function, **values)


def _labels(tool: Tool, ctx: Context, values: dict[str, Any]) -> dict[str, str]:
    """A bare `{order}` in a read-back shows the option as the customer saw it."""
    return {
        each.name: ctx.say(one_of.label(values[each.name]))
        for each in tool.parameters
        if (one_of := each.marker(OneOf)) and values[each.name] is not None
    }
