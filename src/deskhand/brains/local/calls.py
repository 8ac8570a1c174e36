"""Starts a tool call, or makes the last one again with another value. The same for every tool."""

import re
from dataclasses import replace
from typing import Any

from deskhand.brains.local.arguments import Filler
from deskhand.brains.local.sorter import Finding
from deskhand.core.choices import names_a_number
from deskhand.core.parameters import OneOf
from deskhand.core.state import LastCall, Series, Waiting
from deskhand.core.steps import Call, Reading, View
from deskhand.core.tools import Fit, Tool
from deskhand.language.asking import only_asks
from deskhand.language.language import SHORT_TERMS, plain


def start(view: View, tool: Tool, text: str, reading: Reading) -> Call:
    filler = Filler(tool, text, view.context)
    arguments = filler.implied() | filler.likely()
    for parameter in tool.parameters if tool.needs_yes and not reading.rest else ():
        if len(keys := filler.numbered(parameter) or filler.every(parameter)) > 1:
            # What the talk so far implies is of one record, and would not hold for the others.
            arguments = filler.likely() | {parameter.name: keys[0]}
            reading = replace(reading, series=Series(tool.name, parameter.name, tuple(keys[1:])))
    return Call(tool.name, arguments, reading=reading)


def vary(view: View, finding: Finding, last: LastCall) -> Call | None:
    """The last call again with another value: "and 1105?", "sorry, I meant three"."""
    tool, language = view.agent.tools.get(last.tool), view.context.language
    option = next((each for each in tool.parameters if each.marker(OneOf)), None) if tool else None
    # An action that needs no yes must not run again on a guess, and a tool that reads for itself has said no.
    if tool is None or not (tool.only_reads or tool.needs_yes) or (tool.recognises and not option):
        return None
    if (waiting := view.context.state.waiting) and waiting.action and only_asks(view.text, language):
        return None
    leans = any(language.starts_with(marker, view.text) for marker in ("follow_up", "correction", "pronoun"))
    said = language.terms(re.sub(language.marker("likewise"), " ", plain(view.text)))
    is_new = len(said) > 1 and not (leans and len(said) <= SHORT_TERMS and names_a_number(view.text))
    # "Where's the camera?" is a question of its own, however few its terms.
    is_new |= not leans and language.starts_with("question", view.text)
    if is_new and finding.names_a_tool and finding.pick and finding.pick.tool is not tool:
        return None
    contrasts = language.has("negation", view.text) and language.has("after_variant", view.text)
    corrects = option and (contrasts or language.has("corrects", view.text)) and not finding.is_convincing
    filler = Filler(tool, view.text, view.context)
    corrects = corrects or (option and not waiting and _names_another(filler, finding, option.name))
    if len(said) > (SHORT_TERMS + 1 if leans else 1) and not corrects:
        return None
    if filler.only_remarked_on():
        return None
    # A record that is not the customer's is still asked after, so that the gate can say so.
    found = changes(filler, last) or dict.fromkeys(filler.mentioned() - filler.stated().keys(), view.text)
    return continued(last, found) if found else None


def _names_another(filler: Filler, finding: Finding, option: str) -> bool:
    """As "oh wait, not that, sorry, the blue thing" does, after a change was asked for."""
    is_open = not finding.is_convincing or finding.fit is Fit.POSSIBLE
    is_marked = filler.tool.needs_yes and filler.ctx.language.has("correction", filler.text)
    return is_open and is_marked and option in filler.stated()


def in_turn(call: Waiting, argument: str, keys: list[str]) -> Call:
    """The call for the first of several choices."""
    others = Series(call.tool, argument, tuple(keys[1:]))
    reading = Reading(series=others, why=f"local: {len(keys)} of {argument} for {call.tool}")
    return Call(call.tool, call.arguments | {argument: keys[0]}, reading=reading)


def changes(filler: Filler, call: Waiting | LastCall, asked: str | None = None) -> dict[str, Any]:
    """What the message adds to a call's arguments, or alters in them."""
    corrects = asked is None or filler.ctx.language.has("correction", filler.text)
    found = filler.likely(have=call.arguments, asked=asked)
    if corrects and not found:
        found = filler.likely()
    # A choice among records comes back as the whole message, fitting or not. Only a fitting one is a change.
    stated = filler.stated()
    if asked is None and _wants_the_other(filler):
        # With more arguments than the record, it may be another of those that is meant.
        others = filler.mentioned() if len(call.arguments) == 1 else set()
        stated |= dict.fromkeys(others & call.arguments.keys(), filler.text)
        found |= stated
    if asked is None:
        remarked = filler.only_remarked_on()
        found = {name: value for name, value in found.items() if name not in remarked}
    if not corrects:
        # "The blue one" answers the question asked, and does not reopen a choice that has been made.
        made = [each.name for each in filler.tool.parameters if each.marker(OneOf) and each.name != asked]
        found = {
            name: value for name, value in found.items() if name not in made or name not in call.arguments
        }
    return {
        name: value
        for name, value in found.items()
        if value != call.arguments.get(name) and (value != filler.text or name in stated or name == asked)
    }


def _wants_the_other(filler: Filler) -> bool:
    language = filler.ctx.language
    is_other = re.search(
        rf"{language.marker('other')}(?: {language.marker('stand_in')})?$", plain(filler.text)
    )
    is_more = language.has("also", filler.text) or language.has("excludes", filler.text)
    return bool(is_other) and not (is_more or only_asks(filler.text, language))


def continued(call: Waiting | LastCall, found: dict[str, Any]) -> Call:
    why = f"local: {', '.join(found) or 'nothing new'} for {call.tool}"
    return Call(call.tool, call.arguments | found, reading=Reading(why=why))
