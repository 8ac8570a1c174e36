"""Starts tool calls and carries them on: answers, corrections and cancelling, the same for every tool."""

import re
from typing import Any

from deskhand.brains.local.arguments import Filler
from deskhand.brains.local.cues import Cue
from deskhand.brains.local.sorter import OWN_EXAMPLE, Finding, Kind
from deskhand.core.choices import names_a_number
from deskhand.core.names import Outcome
from deskhand.core.parameters import OneOf, Question
from deskhand.core.state import LastCall, Waiting
from deskhand.core.steps import Call, Reading, Reply, View
from deskhand.core.tools import Tool
from deskhand.language import Phrase
from deskhand.language.asking import only_asks
from deskhand.language.language import plain
from deskhand.language.questions import has_question_mark, inquires, is_question
from deskhand.language.yes_no import yes_or_no

_SHORT_TERMS = 3


def start(view: View, tool: Tool, text: str, reading: Reading) -> Call:
    filler = Filler(tool, text, view.context)
    return Call(tool.name, filler.implied() | filler.likely(), reading=reading)


def carry_on(view: View, finding: Finding, waiting: Waiting) -> Call | Reply | None:
    """Takes the message as meant for the waiting call, or gives None if it is about something else."""
    tool, language = view.agent.tools.get(waiting.tool), view.context.language
    if tool is None:
        return None
    filler = Filler(tool, view.text, view.context)
    is_listed = waiting.choices and not is_question(view.text, language)
    if waiting.argument and is_listed and (keys := filler.several(waiting.argument, waiting.choices)):
        return _in_turn(waiting, waiting.argument, keys)
    is_same = finding.kind is Kind.TOOL and finding.pick is not None and finding.pick.tool is tool
    is_elsewhere = finding.is_convincing and not is_same
    digresses = is_elsewhere and (is_question(view.text, language) or finding.kind is not Kind.ARTICLE)
    hedges = waiting.action is not None and (is_same or _hedges(view, finding))
    is_asked_for = is_elsewhere and _is_the_answer(filler, finding, waiting)
    digresses &= not (hedges or is_asked_for)
    if waiting.proof and is_same:
        return start(view, tool, view.text, Reading(why=finding.evidence))
    # A name, or half a proof, is no argument.
    is_proof = waiting.proof and not language.starts_with("correction", view.text)
    found = {} if is_proof else _changes(filler, waiting, waiting.argument)
    if waiting.action and _asks_about_it(view, is_same=is_same):
        # Naming something in a question about a read-back does not put it in the read-back.
        found = {name: value for name, value in found.items() if view.text not in str(value)}
    # A value in a short message is an answer, whatever else the message resembles.
    is_choice = _picks_a_choice(view, finding, waiting) and waiting.argument in filler.stated()
    has_value = is_choice or any(value != view.text for value in found.values())
    is_short = len(language.terms(view.text)) <= _SHORT_TERMS
    is_value = is_asked_for or (has_value and is_short)
    if found and (is_value or not digresses) and (finding.noticed.rest or is_value):
        return _continued(waiting, found)
    if (rest := _after_a_denial(view, tool, waiting)) is not None:
        reading = Reading(rest=rest, why="local: not what was wanted")
        return Reply(Phrase("tool.cancelled"), cancels=True, reading=reading)
    # To "Shall I cancel it?", "cancel it" could mean either.
    if hedges and (Cue.CANCEL not in finding.noticed or is_same):
        return _continued(waiting, {})
    if finding.noticed.cues & {Cue.CANCEL, Cue.GOODBYE} or yes_or_no(view.text, language) is False:
        reading = Reading(rest=finding.noticed.rest if finding.is_convincing else "", why="local: cancelled")
        return Reply(Phrase("tool.cancelled"), cancels=True, reading=reading)
    if digresses or finding.noticed.cues & {Cue.REPEAT, Cue.WHAT_CAN_YOU_DO}:
        return None
    if waiting.argument and not waiting.choices and _does_not_know(view):
        reading = Reading(why="local: the customer does not know")
        return Reply(
            Phrase("tool.gave_up"), Outcome.DECLINE, offers_person=True, cancels=True, reading=reading
        )
    is_answer = (
        finding.noticed.rest and not has_question_mark(view.text) and not inquires(view.text, language)
    )
    typed = filler.as_typed(waiting.argument) if waiting.argument and is_answer else None
    if (
        typed is None
        and is_question(view.text, language)
        and finding.kind is not Kind.TOOL
        and finding.noticed.rest
    ):
        return None
    return _continued(waiting, {waiting.argument: typed} if waiting.argument and typed else {})


def vary(view: View, finding: Finding, last: LastCall) -> Call | None:
    """The last call again with another value: "and 1105?", "sorry, I meant three"."""
    tool, language = view.agent.tools.get(last.tool), view.context.language
    option = next((each.name for each in tool.parameters if each.marker(OneOf)), None) if tool else None
    keys = view.text.splitlines()
    if (
        option
        and keys
        and view.text not in view.context.heard[:1]
        and set(keys) <= set(view.context.state.listed)
    ):
        return _in_turn(last, option, keys)
    # An action that needs no yes must not run again on a guess, and a tool that reads for itself has said no.
    if tool is None or not (tool.only_reads or tool.needs_yes) or (tool.recognises and not option):
        return None
    if (waiting := view.context.state.waiting) and waiting.action and only_asks(view.text, language):
        return None
    leans = any(language.starts_with(marker, view.text) for marker in ("follow_up", "correction", "pronoun"))
    said = language.terms(re.sub(language.marker("likewise"), " ", plain(view.text)))
    is_new = len(said) > 1 and not (leans and len(said) <= _SHORT_TERMS and names_a_number(view.text))
    # "Where's the camera?" is a question of its own, however few its terms.
    is_new |= not leans and language.starts_with("question", view.text)
    if is_new and _is_sure(finding) and finding.pick and finding.pick.tool is not tool:
        return None
    if len(said) > (_SHORT_TERMS + 1 if leans else 1):
        return None
    filler = Filler(tool, view.text, view.context)
    # A record that is not the customer's is still asked after, so that the gate can say so.
    found = _changes(filler, last) or dict.fromkeys(filler.mentioned() - filler.stated().keys(), view.text)
    return _continued(last, found) if found else None


def _in_turn(call: Waiting | LastCall, argument: str, keys: list[str]) -> Call:
    """The call for the first of several choices. The others come back as the next request, a key a line."""
    reading = Reading(rest="\n".join(keys[1:]), why=f"local: {len(keys)} of {argument} for {call.tool}")
    return Call(call.tool, call.arguments | {argument: keys[0]}, reading=reading)


def _after_a_denial(view: View, tool: Tool, waiting: Waiting) -> str | None:
    """What else a message asks for, if it says that the call is not what was wanted: "not the address"."""
    language = view.context.language
    if waiting.choices and language.starts_with("none_of_them", view.text):
        return ""
    options = [each.name for each in tool.parameters if each.marker(OneOf)]
    named = [*tool.name.split("_"), waiting.argument or ""]
    own = set(language.terms(" ".join(language.name(name) for name in named if name not in options)))
    clauses = re.split(r"[,.;!\n]", view.text)
    for at, clause in enumerate(clauses):
        said = re.sub(
            rf"^(?:{language.marker('bare_answer')} )+(?={language.marker('denial')})", "", plain(clause)
        )
        if language.starts_with("denial", said) and own.intersection(language.terms(said)):
            rest = ",".join(clauses[at + 1 :]).strip(", ")
            return rest if len(language.terms(rest)) > 1 else ""
    return None


def _asks_about_it(view: View, *, is_same: bool) -> bool:
    """Whether it questions a read-back, and proposes no change to it."""
    text, language = view.text, view.context.language
    proposes = is_same or any(language.has(marker, text) for marker in ("proposes", "only", "adds"))
    is_long = len(language.terms(text)) >= _SHORT_TERMS and not language.starts_with("question", text)
    return only_asks(text, language) or (has_question_mark(text) and is_long and not proposes)


def _hedges(view: View, finding: Finding) -> bool:
    """Whether it is about the read-back, as "yes, but…" and "did I say yes?" are, whatever it resembles."""
    language = view.context.language
    if is_question(view.text, language):
        return language.has("assent", view.text) and not (
            finding.is_convincing or language.starts_with("assent", view.text)
        )
    is_example = finding.guess is not None and finding.guess.similarity >= OWN_EXAMPLE
    return language.starts_with("assent", view.text) and not (is_example or _is_sure(finding))


def _picks_a_choice(view: View, finding: Finding, waiting: Waiting) -> bool:
    language = view.context.language
    if not waiting.choices or inquires(view.text, language):
        return False
    return set(language.terms(view.text)) <= set(language.terms(waiting.question)) or not _is_sure(finding)


def _is_the_answer(filler: Filler, finding: Finding, waiting: Waiting) -> bool:
    """Whether it can be what we asked for, and only resembles a tool, as an address does by its digits."""
    text, language = filler.text, filler.ctx.language
    if finding.kind is not Kind.TOOL or waiting.argument is None or waiting.proof:
        return False
    # A row of figures, such as a date and a time, names no tool, however like a reference one of them is.
    is_figures = len(language.terms(text)) > 1 and not any(map(str.isalpha, text))
    if is_question(text, language) or (_is_sure(finding) and not is_figures):
        return False
    is_stated, is_sentence = waiting.argument in filler.stated(), filler.ctx.languages.is_sentence(text)
    if waiting.choices:
        # So is the answer to the question that would come next.
        later = {
            each.name for each in filler.tool.parameters if each.marker(Question)
        } & filler.stated().keys()
        return bool(later) or (is_stated and not is_sentence)
    if is_stated or (not is_sentence and waiting.argument in filler.likely(asked=waiting.argument)):
        return True
    return filler.as_typed(waiting.argument) is not None and not language.starts_with("request", text)


def _is_sure(finding: Finding) -> bool:
    """Whether it names another tool outright, as "track the laptop" does and "the laptop" does not."""
    return finding.kind is Kind.TOOL and finding.pick is not None and finding.pick.likeness >= OWN_EXAMPLE


def _does_not_know(view: View) -> bool:
    language = view.context.language
    return language.has("dont_know", view.text) and len(language.terms(view.text)) <= _SHORT_TERMS


def _changes(filler: Filler, call: Waiting | LastCall, asked: str | None = None) -> dict[str, Any]:
    """What the message adds to a call's arguments, or alters in them."""
    corrects = asked is None or filler.ctx.language.has("correction", filler.text)
    found = filler.likely(have=call.arguments, asked=asked)
    if corrects and not found:
        found = filler.likely()
    # A choice among records comes back as the whole message, fitting or not. Only a fitting one is a change.
    stated = filler.stated()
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


def _continued(call: Waiting | LastCall, found: dict[str, Any]) -> Call:
    why = f"local: {', '.join(found) or 'nothing new'} for {call.tool}"
    return Call(call.tool, call.arguments | found, reading=Reading(why=why))
