"""What a customer reads of a server's tool: the read-back before it, and the result after."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from mcp.types import CallToolResult, EmbeddedResource, TextContent, TextResourceContents
from pydantic_core import from_json

from deskhand.connectors.mcp.arguments import Argument
from deskhand.connectors.mcp.names import spoken
from deskhand.core.context import Context
from deskhand.core.results import Result
from deskhand.language import Phrase
from deskhand.language.text import printable

SLOT = re.compile(r"\{([^{}]*)\}")

_LONGEST_REPLY = 4000
_LARGEST_DATA = 16_000
_LARGEST_READ = 1_000_000


def read_back(
    ctx: Context, tool: str, own: str | None, arguments: Sequence[Argument], values: Mapping[str, Any]
) -> str:
    """Whatever the desk's own wording leaves out is listed above it, so that a yes covers every value."""
    slots = {
        name: next(each for each in arguments if each.is_called(name)) for name in SLOT.findall(own or "")
    }
    given = {name: values[each.parameter.name] for name, each in slots.items()}
    if None in given.values():
        own, slots = None, {}
    details = "\n".join(
        f"- {_entry(ctx, each.label, value)}"
        for each in arguments
        if (value := values[each.parameter.name]) is not None and each not in slots.values()
    )
    if own:
        parts = [details, SLOT.sub(lambda slot: _inline(ctx, given[slot[1]]), own)]
    else:
        parts = [
            ctx.say(Phrase("mcp.about_to", action=spoken(tool))),
            details,
            ctx.say(Phrase("mcp.go_ahead")),
        ]
    return "\n\n".join(filter(None, parts))


def result(ctx: Context, answer: CallToolResult, if_empty: Phrase) -> Result:
    texts = _texts(answer)
    text, parsed = "\n\n".join(texts), [_parsed(each) for each in texts]
    is_prose = None in parsed
    data = answer.structured_content
    if data is None and parsed and not is_prose:
        data = parsed[0] if len(parsed) == 1 else parsed
    # The SDK wraps whatever is not an object in one.
    data = data["result"] if isinstance(data, dict) and list(data) == ["result"] else data
    if not is_prose or (isinstance(data, list) and len(data) == len(texts) > 1):
        text = "\n".join(_lines(ctx, data))
    if len(text := printable(text).strip()) > _LONGEST_REPLY:
        text = f"{text[:_LONGEST_REPLY].rsplit(None, 1)[0]}\n\n{ctx.say(Phrase('mcp.cut_short'))}"
    return Result(text or if_empty, data if len(json.dumps(data)) <= _LARGEST_DATA else None)


def error_text(answer: CallToolResult) -> str:
    return printable(" ".join(_texts(answer)))


def _texts(answer: CallToolResult) -> list[str]:
    """Images, sounds and links to resources are left out."""
    parts = [each.resource if isinstance(each, EmbeddedResource) else each for each in answer.content]
    return [
        each.text[:_LARGEST_READ] for each in parts if isinstance(each, TextContent | TextResourceContents)
    ]


def _parsed(text: str) -> Any:
    """The object or list that a text is the JSON of, or None."""
    try:
        return from_json(text, allow_inf_nan=False) if text.lstrip().startswith(("{", "[")) else None
    except ValueError:
        return None


def _lines(ctx: Context, data: Any) -> list[str]:
    if isinstance(data, list):
        return [f"- {_inline(ctx, each)}" for each in data]
    if not isinstance(data, dict):
        return [] if data is None else [_inline(ctx, data)]
    lines = []
    for name, value in data.items():
        is_table = isinstance(value, list) and any(isinstance(each, dict) for each in value)
        if value and (is_table or isinstance(value, dict)):
            lines += [
                f"- {_entry(ctx, spoken(name), '')}".rstrip(),
                *(f"  {each}" for each in _lines(ctx, value)),
            ]
        elif value is not None:
            lines.append(f"- {_entry(ctx, spoken(name), value)}")
    return lines


def _entry(ctx: Context, label: str, value: object) -> str:
    return ctx.say(Phrase("mcp.entry", name=label.capitalize(), value=_inline(ctx, value)))


def _inline(ctx: Context, value: object, *, is_inner: bool = False) -> str:
    """On one line, so that no value can pass for another line of a read-back."""
    match value:
        case bool():
            return ctx.say(Phrase("mcp.yes" if value else "mcp.no"))
        case None | [] | {} if not value:
            return ctx.say(Phrase("mcp.none"))
        case date():
            return ctx.say(Phrase("mcp.value", value=value))
        case float() if value.is_integer():
            return str(int(value))
        case list():
            return ", ".join(_inline(ctx, each, is_inner=True) for each in value)
        case dict():
            inner = (
                _entry(ctx, spoken(name), _inline(ctx, each, is_inner=True)) for name, each in value.items()
            )
            return f"({'; '.join(inner)})" if is_inner else "; ".join(inner)
    return " ".join(printable(str(value)).split())
