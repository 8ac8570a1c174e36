"""A server tool's arguments as a brain sees them: flat, plainly named, and without the customer."""

import inspect
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from functools import partial
from typing import Annotated, Any

from dateutil import parser
from pydantic import BeforeValidator, ValidationError
from pydantic_core import to_jsonable_python

from deskhand.config.mcp import Bindings
from deskhand.connectors.mcp import names
from deskhand.connectors.mcp.hints import Hints, Schema
from deskhand.core.context import Context
from deskhand.core.customers import Customer
from deskhand.core.parameters import AsText, Parameter, Question, Read
from deskhand.core.results import Refused, Unverified
from deskhand.errors import SetupError
from deskhand.language import Phrase
from deskhand.language.values import day

_DEEPEST_OPENED = 3
_CLOCK = re.compile(r"\b\d{1,2}(?:(?::\d\d)? ?[ap]m|:\d\d|h(?:\d\d)?)\b", re.I)


@dataclass(frozen=True)
class Argument:
    path: tuple[str, ...]
    """Where it goes in a call, by the server's names."""

    parameter: Parameter
    is_expected: bool
    """The server wants it even if it is null."""

    bound_to: str | None = None

    @property
    def label(self) -> str:
        return self.parameter.label if self.path[-1].isascii() else names.spoken(self.path[-1])

    @property
    def aliases(self) -> tuple[str, ...]:
        """What desk.toml may call it."""
        return ".".join(self.path), self.path[-1]

    def is_called(self, name: str) -> bool:
        return names.key(name) in map(names.key, self.aliases)


class Arguments:
    def __init__(self, schema: Schema, bindings: Bindings, zone: tzinfo) -> None:
        self._hints, self._objects = Hints(schema, zone), list[tuple[str, ...]]()
        self.all: list[Argument] = []
        leaves = list(self._leaves(self._hints.plain(schema), ()))
        # The name of an object that only wraps all the others says nothing.
        is_wrapped = len({path[0] for path, _, _ in leaves}) == 1 and bool(self._objects)
        for path, leaf, is_required in leaves:
            name = names.argument_name(" ".join(path[is_wrapped:]))
            name = names.unused(name, [each.parameter.name for each in self.all])
            argument = Argument(path, self._parameter(name, leaf, is_required), is_required)
            # The later binding is the tool's own, which overrides the server's.
            details = [None, *(detail for bound, detail in bindings.items() if argument.is_called(bound))]
            self.all.append(replace(argument, bound_to=details[-1]))
        for name in bindings:
            if names.key(name) in map(names.key, self._hints.inner_names):
                raise SetupError(
                    f"'{name}' is inside a list or an optional object, where it cannot be bound."
                )
        self.open = [each for each in self.all if not each.bound_to]

    def to_send(self, values: Mapping[str, Any], customer: Customer | None) -> dict[str, Any]:
        sent: dict[str, Any] = {}
        for path in self._objects:
            _put(sent, path, {})
        for each in self.all:
            value = _detail(each, customer) if each.bound_to else values[each.parameter.name]
            if value is not None or each.is_expected:
                _put(sent, each.path, to_jsonable_python(value))
        return sent

    def _leaves(
        self, schema: Schema, path: tuple[str, ...]
    ) -> Iterator[tuple[tuple[str, ...], Schema, bool]]:
        """A required object is opened, so that each of its parts can be asked for or bound."""
        for name, written in schema.get("properties", {}).items():
            inner, is_required = self._hints.plain(written), name in schema.get("required", ())
            if is_required and inner.get("properties") and len(path) < _DEEPEST_OPENED:
                self._objects.append((*path, name))
                yield from self._leaves(inner, (*path, name))
            else:
                yield (*path, name), inner, is_required

    def _parameter(self, name: str, schema: Schema, is_required: bool) -> Parameter:
        schema = schema | {"format": "date"} if _is_a_day(name, schema) else schema
        hint, label = self._hints.of(schema), name.replace("_", " ")
        if schema.get("format") == "date-time":
            hint = Annotated[
                hint, Read(partial(_read_moment, name)), Question(Phrase("mcp.ask_moment", name=label))
            ]
        elif schema.get("type") == "array" and (question := self._list_question(schema, label)):
            hint = Annotated[hint, BeforeValidator(_split), AsText(), Question(question)]
        elif not schema.keys() & {"type", "enum", "anyOf", "properties"}:
            hint = Annotated[hint, AsText()]
        # A default is sent like any value, so that the read-back shows all that will happen.
        default = schema.get("const", schema.get("default"))
        is_needed = is_required and default is None and not schema.get("nullable")
        return Parameter(name, hint, inspect.Parameter.empty if is_needed else default)

    def _list_question(self, schema: Schema, label: str) -> Phrase | None:
        item = self._hints.plain(schema.get("items"))
        if "enum" in item:
            return Phrase("mcp.ask_several_of", name=label, choices=[str(each) for each in item["enum"]])
        is_flat = item.get("type") not in ("array", "object")
        return Phrase("mcp.ask_several", name=label) if is_flat else None


def _is_a_day(name: str, schema: Schema) -> bool:
    """Many servers take a day as plain text, and "tomorrow" would mean nothing to them."""
    if schema.get("type") != "string" or "format" in schema:
        return False
    described = str(schema.get("description", "")).lower()
    if "yyyy" in described or "hh" in described or "pattern" in schema:
        return "yyyy-mm-dd" in described and "hh" not in described
    return "date" in name.split("_")[-1:]


def _read_moment(name: str, ctx: Context, text: str) -> str | None:
    """A day and a time, once it has been asked for. Unasked, it could be either of a start and an end."""
    clock, waiting = _CLOCK.search(text), ctx.state.waiting
    if not (clock and waiting and waiting.argument == name):
        return None
    try:
        at = parser.parse(clock[0]).time()
    except ValueError:
        return None
    on = day(text.replace(clock[0], " "), ctx.now.date(), ctx.language)
    return datetime.combine(on, at).isoformat() if on else None


def _split(given: object) -> object:
    return [part.strip() for part in given.split(",") if part.strip()] if isinstance(given, str) else given


def _detail(argument: Argument, customer: Customer | None) -> Any:
    if customer is None:
        raise Unverified
    if not (detail := customer.id if argument.bound_to == "id" else customer.email):
        raise Refused(Phrase("mcp.no_address"))
    try:
        value = argument.parameter.adapter.validate_python(detail)
    except ValidationError:
        value = None
    # As a number, the id "007" would be customer 7.
    if str(value) != detail:
        raise Refused(Phrase("mcp.unfit_account"))
    return value


def _put(sent: dict[str, Any], path: tuple[str, ...], value: object) -> None:
    for name in path[:-1]:
        sent = sent[name]
    sent[path[-1]] = value
