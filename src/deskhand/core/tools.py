"""Ordinary functions, declared as tools. One declaration serves every brain."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, TypedDict, Unpack, overload

from pydantic import Field, create_model

from deskhand.core.context import Context
from deskhand.core.parameters import OneOf, Parameter, Recall, parameters_of
from deskhand.core.results import Plan
from deskhand.errors import SetupError, nearest
from deskhand.language.phrases import Phrase, Words, placeholders

Function = Callable[..., Any]
Planner = Callable[..., Plan[Any] | Awaitable[Plan[Any]]]


class Fit(IntEnum):
    """How surely a message is for a tool, by that tool's own reading of it."""

    NONE = 0

    POSSIBLE = 1
    """If nothing else answers it."""

    LIKELY = 2
    """Unless it is all but one of the desk's examples. A language model may read it better."""

    CERTAIN = 3
    """Every word is accounted for."""


Recogniser = Callable[[Context, str], Fit]


class Options(TypedDict, total=False):
    examples: Sequence[str]
    """What customers say when they want this. The local brain learns from them."""

    unlike: Sequence[str]
    """What resembles the examples but is not for this tool."""

    recognises: Recogniser
    """Reads a message beside the examples, where what customers say depends on the desk's records."""

    verified: bool
    """Only for a customer whose identity is known."""

    confirm: Words
    """A read-back that needs a yes first, with arguments in braces. A `Phrase` is given them as values."""

    declined: Words
    """What to say after a no to the read-back."""

    plan: Planner
    """Takes the arguments and works out facts and a read-back. The tool then takes the facts."""

    role: str
    """Only for a caller whom the host application has given this role."""

    approval: bool
    """After the customer's yes, staff must approve it too. A plan can decide that case by case."""

    second_factor: bool
    """The customer must have proved who they are in two ways. A plan can decide that case by case."""

    agents: Sequence[str]
    """Who may use it. By default the lead does, and the escalation agent too if it only reads."""


@dataclass(frozen=True)
class Tool:
    function: Function
    parameters: tuple[Parameter, ...]
    takes_context: bool
    in_transaction: bool
    examples: Sequence[str] = ()
    unlike: Sequence[str] = ()
    recognises: Recogniser | None = None
    verified: bool = False
    confirm: Words | None = None
    declined: Words | None = None
    plan: Planner | None = None
    role: str | None = None
    approval: bool = False
    second_factor: bool = False
    agents: Sequence[str] | None = None

    server: str | None = None
    """The MCP server that it comes from."""

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return inspect.getdoc(self.function) or self.name.replace("_", " ")

    @property
    def needs_yes(self) -> bool:
        return bool(self.confirm or self.plan)

    @property
    def only_reads(self) -> bool:
        return not (self.needs_yes or self.in_transaction)

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The arguments' JSON schema. The context, and with it the customer, is no part of it."""
        # Named by alias, since an argument may be called "schema" or "model_config", and a field may not.
        fields: dict[str, Any] = {
            f"argument_{place}": (
                str if each.marker(OneOf) else each.annotation,
                Field(... if each.required else each.default, alias=each.name),
            )
            for place, each in enumerate(self.parameters)
            if not each.marker(Recall)
        }
        schema: dict[str, Any] = create_model(self.name, **fields).model_json_schema()
        return schema

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        """Calls the function itself, past the gate, as a unit test would."""
        return self.function(*arguments, **named)


@overload
def tool(function: Function, /) -> Tool: ...
@overload
def tool(**options: Unpack[Options]) -> Callable[[Function], Tool]: ...
def tool(
    function: Function | None = None, /, **options: Unpack[Options]
) -> Tool | Callable[[Function], Tool]:
    """Declares a function, sync or async, that may call anything.

    Without `confirm` or `plan` it must only read: it runs unasked, and may run again after a crash.
    """
    return _declare(function, False, options) if function else lambda later: _declare(later, False, options)


@overload
def action(function: Function, /) -> Tool: ...
@overload
def action(**options: Unpack[Options]) -> Callable[[Function], Tool]: ...
def action(
    function: Function | None = None, /, **options: Unpack[Options]
) -> Tool | Callable[[Function], Tool]:
    """Declares a function that changes the desk's own database and nothing else, in one transaction."""
    return _declare(function, True, options) if function else lambda later: _declare(later, True, options)


def _declare(function: Function, in_transaction: bool, options: Options) -> Tool:
    name, plan = function.__name__, options.get("plan")
    for option in options.keys() - Options.__annotations__.keys():
        raise SetupError(f"{name}: '{option}' is not an option. {nearest(option, Options.__annotations__)}")
    for option in ("examples", "unlike", "agents"):
        if isinstance(options.get(option), str):
            raise SetupError(f"{name}: {option} must be a list of texts.")
    if in_transaction and any(map(inspect.iscoroutinefunction, (function, plan))):
        raise SetupError(f"{name}: an action runs in a transaction, so neither it nor its plan can be async.")
    if plan and "confirm" in options:
        raise SetupError(f"{name}: give confirm or plan, not both. A plan writes its own read-back.")
    for option in ("approval", "second_factor"):
        if options.get(option) and not (plan or "confirm" in options):
            raise SetupError(f"{name}: {option} needs confirm or plan too, to say what is being asked for.")
    if plan and len(inspect.signature(function).parameters) != 2:
        raise SetupError(f"{name}: with a plan, it takes two parameters: the context and the plan's facts.")
    takes_context, parameters = parameters_of(plan or function)
    if "confirm" in options and not isinstance(options["confirm"], Phrase):
        _check_read_back(name, options["confirm"], [each.name for each in parameters])
    return Tool(function, parameters, takes_context, in_transaction, **options)


def _check_read_back(name: str, confirm: object, arguments: Sequence[str]) -> None:
    if not isinstance(confirm, str) or not confirm.strip():
        raise SetupError(f"{name}: confirm must be the question to ask, such as 'Pause your plan?'.")
    for used in placeholders(confirm):
        if used.partition(".")[0] not in arguments:
            raise SetupError(
                f"{name}: confirm uses {{{used}}}, which is not an argument. {nearest(used, arguments)}"
            )


def verb_of(tool: str) -> list[str]:
    """A tool's name starts with its verb, which a yes may repeat: "yes, refund it"."""
    return tool.split("_")[:1]
