"""Holds a model's arguments to what the customer has said."""

import re
from typing import Any

from deskhand.brains.local.arguments import Filler
from deskhand.core.parameters import OneOf, Read
from deskhand.core.steps import Call, Step, View
from deskhand.core.tools import Tool
from deskhand.language.language import plain


def completed(tool: Tool, proposed: dict[str, Any], view: View, local: Step) -> dict[str, Any]:
    """What a model leaves out, the customer need not say again: a reason given still brings its rule."""
    waiting = view.context.state.waiting
    if view.asked_by:
        return proposed
    if isinstance(local, Call) and local.tool == tool.name:
        known = dict(local.arguments)
    elif waiting and waiting.tool == tool.name:
        known = dict(waiting.arguments)
    else:
        known = {each.name: view.text for each in tool.parameters if each.marker(OneOf) and each.required}
    proposed = proposed | dict.fromkeys(_made_up_records(tool, proposed, view), view.text)
    return known | (proposed if tool.only_reads or tool.needs_yes else _as_said(tool, proposed, view))


def _made_up_records(tool: Tool, proposed: dict[str, Any], view: View) -> list[str]:
    """The arguments with a number that nobody has mentioned. The customer's words are a better guess."""
    results = [
        f"{view.context.language.phrasebook.say(seen.result.say)} {seen.result.data}"
        for seen in view.observations
        if seen.result
    ]
    said = " ".join(
        [
            view.text,
            view.said,
            *view.context.heard,
            *(event.text for event in view.history),
            *results,
            *view.context.state.focus.values(),
        ]
    )
    return [
        each.name
        for each in tool.parameters
        if each.marker(OneOf)
        and any(number not in said for number in re.findall(r"\d{3,}", str(proposed.get(each.name))))
    ]


def _as_said(tool: Tool, proposed: dict[str, Any], view: View) -> dict[str, Any]:
    """A note or a rating is stored as the customer's, with no read-back. So it has to be theirs."""
    heard, read = f" {plain(' '.join(view.context.heard))} ", Filler(tool, view.text, view.context).stated()
    invented = [
        each.name
        for each in tool.parameters
        if each.marker(Read)
        and each.schema.get("type") in ("string", "integer")
        and each.name in proposed
        and f" {plain(str(proposed[each.name]))} " not in heard
    ]
    return proposed | {name: read.get(name) for name in invented}
