"""Markers by which a skill tells what a customer has left unsaid, from its records and the talk so far."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from deskhand.core.context import Context

Sieve = Callable[[Context, str, list[Any]], Sequence[Any]]


@dataclass(frozen=True)
class Narrow:
    """Beside `OneOf`. Each takes the customer's words and the options in the running, and gives the best."""

    described: Sieve
    """By what the words say of them: "the one that came"."""

    likeliest: Sieve
    """By what the tool could do with them. It only spares a question, so it is used where one is left."""


@dataclass(frozen=True)
class Implied:
    """The local brain starts a call with `recall(ctx, message)` if the message itself gives no value.

    Unlike a value that is read, it is no sign that the message is for this tool.
    """

    recall: Callable[[Context, str], Any]


@dataclass(frozen=True)
class Unless:
    """Where `holds(ctx, message)`, the local brain keeps this argument of a call that needs a yes."""

    holds: Callable[[Context, str], bool]


@dataclass(frozen=True)
class LastResort:
    """Marks the argument that takes a message about a record, where the local brain has no other reading.

    `choose(ctx, message)` gives the call's other arguments, or None if the message is not for this tool.
    """

    choose: Callable[[Context, str], dict[str, Any] | None]
