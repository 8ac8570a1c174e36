"""A JSON schema as type hints, so that a server's arguments are checked and asked for as any tool's are.

What has no counterpart is let through for the server to judge. References to other documents are not fetched.
"""

import re
from collections.abc import Mapping
from datetime import date, datetime, tzinfo
from functools import partial, reduce
from operator import or_
from typing import Annotated, Any, Literal, NotRequired

from pydantic import BeforeValidator, Field, TypeAdapter, with_config
from pydantic_core import SchemaError
from typing_extensions import TypedDict  # Pydantic needs this one before Python 3.12.

from deskhand.language.text import printable, shorten

Schema = dict[str, Any]

_BOUNDS = {"minimum": "ge", "maximum": "le", "exclusiveMinimum": "gt", "exclusiveMaximum": "lt"}
_LENGTHS = {"minLength": "min_length", "maxLength": "max_length"}
_COUNTS = {"minItems": "min_length", "maxItems": "max_length"}
_DEEPEST = 6
_MOST_PARTS = 2000
_LONGEST_DESCRIPTION = 500


class Hints:
    def __init__(self, root: Schema, zone: tzinfo) -> None:
        self._root, self._zone, self._parts = root, zone, 0
        self.inner_names: set[str] = set()
        """The keys of the objects that have been hinted."""

    def plain(self, schema: object, depth: int = 0) -> Schema:
        """A schema without the wrapping for a named type, for "or null" and for a list of one choice."""
        self._parts += 1
        if self._parts > _MOST_PARTS:
            raise ValueError("it is too large")
        if not isinstance(schema, dict) or depth > _DEEPEST:
            return {}
        found = dict(schema)
        if isinstance(found.get("type"), list):
            found["anyOf"] = [{"type": kind} for kind in found.pop("type")]
        kinds = [*found.pop("anyOf", ()), *found.pop("oneOf", ())]
        real = [each for each in kinds if not (isinstance(each, dict) and each.get("type") == "null")]
        found |= {"nullable": True} if real != kinds else {}
        found |= {"anyOf": real} if len(real) > 1 else {}
        inner = [
            self._target(found.pop("$ref", "")),
            *found.pop("allOf", ()),
            *(real if len(real) == 1 else ()),
        ]
        return reduce(_merged, [*(self.plain(each, depth + 1) for each in inner if each), found])

    def of(self, schema: Schema, depth: int = 0) -> Any:
        """The hint for a plain schema."""
        hint, description = self._bare(schema, depth), schema.get("description")
        hint = hint | None if schema.get("nullable") and hint is not Any else hint
        if not isinstance(description, str):
            return hint
        return Annotated[hint, Field(description=shorten(printable(description), _LONGEST_DESCRIPTION))]

    def _bare(self, schema: Schema, depth: int) -> Any:
        choices = [schema["const"]] if "const" in schema else schema.get("enum", ())
        if choices := tuple(each for each in choices if isinstance(each, str | int | float)):
            return Literal[choices]
        if depth >= _DEEPEST:
            return Any
        match schema.get("type", "object" if "properties" in schema else None):
            case _ if "anyOf" in schema:
                return self._either([self.plain(each) for each in schema["anyOf"]], depth)
            case "string":
                return self._text(schema)
            case "integer":
                return Annotated[int, Field(**_whole(_limits(schema, _BOUNDS)))]
            case "number":
                return Annotated[float, Field(allow_inf_nan=False, **_limits(schema, _BOUNDS))]
            case "boolean":
                return bool
            case "array":
                item = self.of(self.plain(schema.get("items")), depth + 1)
                return Annotated[list[item], Field(**_limits(schema, _COUNTS))]  # type: ignore[valid-type]
            case "object":
                return self._object(schema, depth)
        return Any

    def _either(self, kinds: list[Schema], depth: int) -> Any:
        # Choices that each have a title are written as a list of constants.
        if all("const" in each for each in kinds):
            return self._bare({"enum": [each["const"] for each in kinds]}, depth)
        hints = [self.of(each, depth + 1) for each in kinds]
        return Any if Any in hints else reduce(or_, hints)

    def _text(self, schema: Schema) -> Any:
        form = schema.get("format")
        if form == "date":
            return date
        if form == "date-time":
            return Annotated[datetime, BeforeValidator(partial(_moment, zone=self._zone))]
        limits = _limits(schema, _LENGTHS) | _pattern(schema.get("pattern"))
        extra: Schema | None = {"format": form} if isinstance(form, str) else None
        return Annotated[str, Field(coerce_numbers_to_str=True, json_schema_extra=extra, **limits)]

    def _object(self, schema: Schema, depth: int) -> Any:
        if not (properties := schema.get("properties")):
            return dict[str, Any]
        self.inner_names.update(properties)
        hints = {name: self.of(self.plain(each), depth + 1) for name, each in properties.items()}
        keys = {
            name: hint if name in schema.get("required", ()) else NotRequired[hint]
            for name, hint in hints.items()
        }
        made = TypedDict(f"Part{self._parts}", keys)  # type: ignore[misc]
        return with_config(extra="allow" if schema.get("additionalProperties") else "ignore")(made)

    def _target(self, reference: str) -> object:
        found: Any = self._root if re.match(r"#(/|$)", reference) else None
        for step in reference.split("/")[1:]:
            found = found.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(found, dict) else None
        return found


def _merged(one: Schema, other: Schema) -> Schema:
    merged = one | other
    if "properties" in one and "properties" in other:
        merged["properties"] = one["properties"] | other["properties"]
        merged["required"] = [*one.get("required", ()), *other.get("required", ())]
    return merged


def _limits(schema: Schema, names: Mapping[str, str]) -> dict[str, Any]:
    return {
        names[key]: value for key, value in schema.items() if key in names and type(value) in (int, float)
    }


def _whole(limits: dict[str, Any]) -> dict[str, Any]:
    return {name: int(value) for name, value in limits.items() if value == int(value)}


def _pattern(pattern: object) -> dict[str, Any]:
    """Pydantic's patterns take linear time, so they cannot look around. The server checks those that do."""
    if not isinstance(pattern, str):
        return {}
    try:
        TypeAdapter(Annotated[str, Field(pattern=pattern)])
    except SchemaError:
        return {}
    return {"pattern": pattern}


def _moment(given: object, zone: tzinfo) -> datetime:
    """The format needs an offset, and a customer who gives none means the desk's own clock."""
    moment = datetime.fromisoformat(str(given))
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)
