"""A tool's parameters: their schemas, from type hints, and the markers that teach a brain to fill them."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

from pydantic import PydanticUserError, TypeAdapter

from deskhand.core.context import Context
from deskhand.errors import SetupError
from deskhand.language import Words

Marker = TypeVar("Marker")


@dataclass(frozen=True)
class OneOf:
    """The argument is one of `options(ctx)`, newest first. A brain gives words; the gate finds the option.

    `label` is how the customer sees an option. `key` names it for good, and defaults to the label.
    `about` gives more words that may point at it. `names_one(ctx, text)` tells whether a text names
    such a thing at all, whoever's it is.
    """

    options: Callable[[Context], Iterable[Any]]
    label: Callable[[Any], Words] = str
    key: Callable[[Any], str] | None = None
    about: Callable[[Any], str] | None = None
    names_one: Callable[[Context, str], bool] | None = None


@dataclass(frozen=True)
class Read:
    """The local brain fills the argument with `parse(ctx, message)`, which gives None if it finds nothing."""

    parse: Callable[[Context, str], Any]


@dataclass(frozen=True)
class Recall:
    """Code fills the argument with `recall(ctx)` when the call is made, and no brain sees or sets it.

    The value is stored with the action, so a late approval acts on what was read back.
    """

    recall: Callable[[Context], Any]


@dataclass(frozen=True)
class Question:
    """How to ask for the argument when it is missing."""

    words: Words


@dataclass(frozen=True)
class AsText:
    """The local brain fills the argument as it would a text, and the type's validator makes the value."""


@dataclass(frozen=True)
class Parameter:
    name: str
    annotation: Any
    default: Any = inspect.Parameter.empty

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        try:
            return TypeAdapter(str if self.marker(OneOf) else self.annotation)
        except PydanticUserError:
            raise SetupError(f"'{self.name}' has a type that cannot be written as JSON.") from None

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The JSON schema of one value, without the wrapping for "or null" and for named types."""
        if self.marker(AsText):
            return {"type": "string"}
        schema = self.adapter.json_schema()
        named = schema.pop("$defs", {})
        kinds = [kind for kind in schema.pop("anyOf", []) if kind.get("type") != "null"]
        schema |= kinds[0] if kinds else {}
        found: dict[str, Any] = named.get(schema.pop("$ref", "").rpartition("/")[2], {}) | schema
        return found

    def marker(self, kind: type[Marker]) -> Marker | None:
        for annotation in (self.annotation, *get_args(self.annotation)):
            if get_origin(annotation) is Annotated:
                for extra in annotation.__metadata__:
                    if isinstance(extra, kind):
                        return extra
        return None


def parameters_of(function: Callable[..., Any]) -> tuple[bool, tuple[Parameter, ...]]:
    """Whether a function takes a context first, and the parameters that a brain fills."""
    try:
        hints = get_type_hints(function, include_extras=True)
    except NameError as error:
        raise SetupError(f"{function.__name__}: a type hint cannot be resolved ({error}).") from None
    declared = list(inspect.signature(function).parameters.values())
    takes_context = bool(declared) and (
        declared[0].name in ("ctx", "tx") or _is_context(hints.get(declared[0].name))
    )
    for each in declared[takes_context:]:
        if each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            raise SetupError(f"{function.__name__}: '{each}' must be an ordinary named parameter.")
        if each.name not in hints:
            raise SetupError(
                f"{function.__name__}: '{each.name}' needs a type hint, such as `{each.name}: str`."
            )
        if _is_context(hints[each.name]):
            raise SetupError(f"{function.__name__}: the context '{each.name}' must be the first parameter.")
    return takes_context, tuple(
        Parameter(each.name, hints[each.name], each.default) for each in declared[takes_context:]
    )


def _is_context(hint: object) -> bool:
    return isinstance(hint, type) and issubclass(hint, Context)
