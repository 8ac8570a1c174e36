"""Turns proposed arguments into checked values, or into the question that would supply them."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from deskhand.core.choices import Choice, choices_of, meant, names_one, narrowed, offered_for
from deskhand.core.context import Context
from deskhand.core.hints import Narrow
from deskhand.core.parameters import OneOf, Parameter, Question, Recall
from deskhand.core.results import Ask, Refused
from deskhand.core.tools import Tool
from deskhand.language import Either, Language, Phrase, Words

_MOST_LISTED = 8


def admitted(tool: Tool, proposed: Mapping[str, Any], ctx: Context) -> dict[str, Any]:
    """Only declared arguments get through, so a brain cannot slip in a customer or a price."""
    arguments = {}
    for each in tool.parameters:
        if marker := each.marker(Recall):
            arguments[each.name] = each.adapter.dump_python(marker.recall(ctx), mode="json")
        elif each.name in proposed:
            arguments[each.name] = proposed[each.name]
    return arguments


def bind(tool: Tool, arguments: dict[str, Any], ctx: Context) -> dict[str, Any]:
    """The values to call a tool with. `arguments` is rewritten to their exact form, to be stored."""
    values = {}
    for parameter in tool.parameters:
        given = arguments.get(parameter.name)
        if given is None or given == "":
            arguments.pop(parameter.name, None)
        if one_of := parameter.marker(OneOf):
            if given or parameter.required:
                choice = _choose(tool, parameter, one_of, str(given or ""), ctx)
                values[parameter.name], arguments[parameter.name] = choice.value, choice.key
                ctx.state.focus[parameter.name] = choice.key
        elif parameter.name in arguments:
            values[parameter.name] = _validate(parameter, given, ctx)
            arguments[parameter.name] = parameter.adapter.dump_python(values[parameter.name], mode="json")
        elif parameter.required:
            raise _ask_for(parameter, ctx)
    return {each.name: each.default for each in tool.parameters} | values


def _choose(tool: Tool, parameter: Parameter, one_of: OneOf, said: str, ctx: Context) -> Choice:
    choices = choices_of(one_of, ctx)
    fitting = meant(said, choices, offered_for(parameter.name, ctx.state), ctx.language)
    if not fitting and names_one(one_of, said, ctx):
        raise Refused(Phrase("tool.not_found", name=ctx.language.name(parameter.name)))
    if not choices:
        raise Refused(Phrase("tool.none_to_choose", name=ctx.language.name(parameter.name)))
    candidates = _candidates(tool, parameter, said, fitting, choices, ctx)[:_MOST_LISTED]
    if len(candidates) == 1:
        return candidates[0]
    listed = "\n".join(f"{place}. {choice.label}" for place, choice in enumerate(candidates, 1))
    own = parameter.marker(Question)
    question = ctx.say(own.words if own else Phrase("ask.which", name=ctx.language.name(parameter.name)))
    keys = tuple(each.key for each in candidates)
    ctx.state.listed = list(keys)
    # Two that look alike cannot be told apart by a button.
    is_clear = len({each.label for each in candidates}) == len(candidates)
    buttons = {each.label if is_clear else f"{each.key}: {each.label}": each.key for each in candidates}
    raise Ask(f"{question}\n\n{listed}", argument=parameter.name, choices=keys, buttons=buttons)


def _candidates(
    tool: Tool, parameter: Parameter, said: str, fitting: list[Choice], choices: list[Choice], ctx: Context
) -> Sequence[Choice]:
    waiting, narrow = ctx.state.waiting, parameter.marker(Narrow)
    is_asked = waiting is not None and (waiting.tool, waiting.argument) == (tool.name, parameter.name)
    offered = waiting.choices if waiting and is_asked else []
    found = [each for each in fitting or choices if each.key in offered] or fitting or choices
    if len(choices) == 1 or any(said == each.key for each in found):
        return found
    if narrow:
        found = narrowed(narrow.described, said, found, choices, ctx)
    found = list(_in_focus(tool, ctx.state.focus.get(parameter.name), said, found, ctx))
    is_open = len(found) > 1 and not offered
    return narrowed(narrow.likeliest, said, found, choices, ctx) if narrow and is_open else found


def _in_focus(
    tool: Tool, focus: str | None, said: str, choices: Sequence[Choice], ctx: Context
) -> Sequence[Choice]:
    """Narrows the choices by the one last spoken of. To change that one, the customer has to point back."""
    waiting = ctx.state.waiting
    if ctx.language.has("other", said):
        return [each for each in choices if each.key != focus] or choices
    is_amending = waiting is not None and waiting.tool == tool.name and waiting.action is not None
    if tool.only_reads or is_amending or ctx.language.has("points_back", said):
        return [each for each in choices if each.key == focus] or choices
    return choices


def _validate(parameter: Parameter, given: object, ctx: Context) -> Any:
    try:
        return parameter.adapter.validate_python(given)
    except ValidationError:
        problem = _bounds(parameter) or Phrase("ask.invalid", name=ctx.language.name(parameter.name))
        raise _ask_for(parameter, ctx, problem) from None


def _ask_for(parameter: Parameter, ctx: Context, problem: Phrase | None = None) -> Ask:
    question, values = question_for(parameter, ctx.language), parameter.schema.get("enum", [])
    buttons = {ctx.language.name(str(each)): each for each in values} if len(values) <= _MOST_LISTED else {}
    return Ask(ctx.say(problem, question) if problem else question, argument=parameter.name, buttons=buttons)


def _bounds(parameter: Parameter) -> Phrase | None:
    schema = parameter.schema
    least, most = schema.get("minimum"), schema.get("maximum")
    if schema.get("type") == "integer":
        least = schema["exclusiveMinimum"] + 1 if "exclusiveMinimum" in schema else least
        most = schema["exclusiveMaximum"] - 1 if "exclusiveMaximum" in schema else most
    if least is None:
        return None if most is None else Phrase("ask.at_most", most=most)
    return (
        Phrase("ask.at_least", least=least) if most is None else Phrase("ask.between", least=least, most=most)
    )


def question_for(parameter: Parameter, language: Language) -> Words:
    if own := parameter.marker(Question):
        return own.words
    schema, name = parameter.schema, language.name(parameter.name)
    if "enum" in schema:
        return Phrase(
            "ask.choice", name=name, choices=Either(language.name(str(each)) for each in schema["enum"])
        )
    if schema.get("format") == "date":
        return Phrase("ask.day", name=name)
    if schema.get("type") == "boolean":
        return Phrase("ask.yes_no", name=name.capitalize())
    return Phrase(
        "ask.count" if schema.get("type") == "integer" and parameter.name.endswith("s") else "ask.text",
        name=name,
    )
