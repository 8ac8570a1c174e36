"""Reads a message while a call waits: as its answer, a correction, a cancelling or something else."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from deskhand.brains.local.arguments import Filler
from deskhand.brains.local.calls import changes, continued, in_turn, start
from deskhand.brains.local.cues import Cue
from deskhand.brains.local.sorter import OWN_EXAMPLE, Finding, Kind
from deskhand.core.names import Outcome
from deskhand.core.parameters import OneOf, Question
from deskhand.core.state import Waiting
from deskhand.core.steps import Call, Reading, Reply, View
from deskhand.core.tools import Tool, verb_of
from deskhand.language import Phrase
from deskhand.language.asking import only_asks
from deskhand.language.language import SHORT_TERMS, plain
from deskhand.language.questions import has_question_mark, inquires, is_question
from deskhand.language.text import clauses
from deskhand.language.yes_no import yes_or_no


def carry_on(view: View, finding: Finding, waiting: Waiting) -> Call | Reply | None:
    """Takes the message as meant for the waiting call, or gives None if it is about something else."""
    tool = view.agent.tools.get(waiting.tool)
    if tool is None:
        return None
    said = _Said(view, finding, waiting, tool, Filler(tool, view.text, view.context))
    return (
        said.without_proof()
        or said.several()
        or said.afresh()
        or said.value()
        or said.second_thoughts()
        or said.answer()
    )


@dataclass
class _Said:
    view: View
    finding: Finding
    waiting: Waiting
    tool: Tool
    filler: Filler

    def without_proof(self) -> Reply | None:
        """Asking again is no use to someone who cannot prove who they are, or will not."""
        language, (first, *others) = self.view.context.language, clauses(self.view.text)
        is_lost = language.has("anybody", self.view.text) and not self.finding.is_convincing
        if not (self.waiting.proof and (is_lost or language.has("cannot_prove", self.view.text))):
            return None
        asks_on = self.finding.kind is Kind.ARTICLE and language.has("cannot_prove", first)
        reading = Reading(
            rest=",".join(others).strip() if asks_on else "", why="local: there will be no proof"
        )
        words = Phrase("tool.cancelled" if reading.rest else "identity.cannot")
        return Reply(words, Outcome.DECLINE, offers_person=not reading.rest, cancels=True, reading=reading)

    def several(self) -> Call | None:
        waiting = self.waiting
        if not (waiting.argument and waiting.choices) or self._is_question:
            return None
        keys = self.filler.several(waiting.argument, waiting.choices)
        return in_turn(waiting, waiting.argument, keys) if keys else None

    def afresh(self) -> Call | None:
        """The same request again, in place of the proof that it needs."""
        is_again = self.waiting.proof and self._is_same
        return (
            start(self.view, self.tool, self.view.text, Reading(why=self.finding.evidence))
            if is_again
            else None
        )

    def value(self) -> Call | None:
        view, waiting, language = self.view, self.waiting, self.view.context.language
        # A name, or half a proof, is no argument.
        if waiting.proof and not language.starts_with("correction", view.text):
            return None
        found = changes(self.filler, waiting, waiting.argument)
        if waiting.action and _asks_about_it(view, is_same=self._is_same):
            # Naming something in a question about a read-back does not put it in the read-back.
            found = {name: value for name, value in found.items() if view.text not in str(value)}
        # A value in a short message is an answer, whatever else the message resembles.
        is_choice = _picks_a_choice(view, self.finding, waiting) and waiting.argument in self.filler.stated()
        has_value = is_choice or any(value != view.text for value in found.values())
        is_plain = self._is_asked_for or (has_value and language.is_short(view.text))
        is_meant = is_plain or (self.finding.noticed.rest and not self._digresses)
        return continued(waiting, found) if found and is_meant else None

    def second_thoughts(self) -> Call | Reply | None:
        noticed, language = self.finding.noticed, self.view.context.language
        if (rest := _after_a_denial(self.view, self.tool, self.waiting)) is not None:
            return _cancelled(rest, "not what was wanted")
        if self.waiting.action and (rest := _after_a_no(self.view, self.tool)) is not None:
            is_request = self.finding.is_convincing or language.starts_with("request", rest)
            return _cancelled(rest if is_request else "", "a no, and more")
        # To "Shall I cancel it?", "cancel it" could mean either.
        if self._is_hedging and (Cue.CANCEL not in noticed or self._is_same):
            return continued(self.waiting, {})
        if noticed.cues & {Cue.CANCEL, Cue.GOODBYE} or yes_or_no(self.view.text, language) is False:
            dropped = _cancelled(self.finding.request if self.finding.is_convincing else "", "cancelled")
            leaves = Cue.GOODBYE in noticed and not dropped.reading.rest
            return (
                replace(dropped, say=self.view.context.say(dropped.say, Phrase("chat.goodbye")))
                if leaves
                else dropped
            )
        return None

    def answer(self) -> Call | Reply | None:
        """Whatever is left is the answer as typed, or has the question asked again."""
        text, noticed, asked = self.view.text, self.finding.noticed, self.waiting.argument
        if self._digresses or noticed.cues & {Cue.REPEAT, Cue.WHAT_CAN_YOU_DO}:
            return None
        if asked and not self.waiting.choices and _does_not_know(self.view):
            reading = Reading(why="local: the customer does not know")
            return Reply(
                Phrase("tool.gave_up"), Outcome.DECLINE, offers_person=True, cancels=True, reading=reading
            )
        states = noticed.rest and not (has_question_mark(text) or inquires(text, self.view.context.language))
        if asked and states and (typed := self.filler.as_typed(asked)):
            return continued(self.waiting, {asked: typed})
        asks_aside = self._is_question and self.finding.kind is not Kind.TOOL and noticed.rest
        return None if asks_aside else continued(self.waiting, {})

    @cached_property
    def _is_question(self) -> bool:
        return is_question(self.view.text, self.view.context.language)

    @cached_property
    def _is_same(self) -> bool:
        pick = self.finding.pick
        return self.finding.kind is Kind.TOOL and pick is not None and pick.tool is self.tool

    @cached_property
    def _is_hedging(self) -> bool:
        return self.waiting.action is not None and (self._is_same or _hedges(self.view, self.finding))

    @cached_property
    def _is_asked_for(self) -> bool:
        return not self._is_same and _is_the_answer(self.filler, self.finding, self.waiting)

    @cached_property
    def _digresses(self) -> bool:
        is_elsewhere = self.finding.is_convincing and not self._is_same
        is_request = self._is_question or self.finding.kind is not Kind.ARTICLE
        return is_elsewhere and is_request and not (self._is_hedging or self._is_asked_for)


def _cancelled(rest: str, why: str) -> Reply:
    return Reply(Phrase("tool.cancelled"), cancels=True, reading=Reading(rest=rest, why=f"local: {why}"))


def _after_a_denial(view: View, tool: Tool, waiting: Waiting) -> str | None:
    """What else a message asks for, if it says that the call is not what was wanted: "not the address"."""
    language = view.context.language
    if waiting.choices and language.starts_with("none_of_them", view.text):
        return ""
    options = [each.name for each in tool.parameters if each.marker(OneOf)]
    named = [*tool.name.split("_"), waiting.argument or ""]
    own = set(language.terms(" ".join(language.name(name) for name in named if name not in options)))
    parts = clauses(view.text)
    for at, clause in enumerate(parts):
        said = re.sub(
            rf"^(?:{language.marker('bare_answer')} )+(?={language.marker('denial')})", "", plain(clause)
        )
        if language.starts_with("denial", said) and own.intersection(language.terms(said)):
            rest = ",".join(parts[at + 1 :]).strip(", ")
            return rest if len(language.terms(rest)) > 1 else ""
    return None


def _after_a_no(view: View, tool: Tool) -> str | None:
    """What else a message asks for, if it opens with a no to the read-back and changes nothing in it."""
    language = view.context.language
    first, *rest = re.split(r"[,.;!\n]+", view.text, maxsplit=1)
    is_no = language.starts_with("bare_answer", first) and (
        yes_or_no(first, language, echoes=verb_of(tool.name)) is False
    )
    more = "".join(rest).strip()
    if not is_no or is_question(more, language) or language.has("other", more):
        return None
    return more if len(language.terms(more)) > 1 else ""


def _asks_about_it(view: View, *, is_same: bool) -> bool:
    """Whether it questions a read-back, and proposes no change to it."""
    text, language = view.text, view.context.language
    proposes = is_same or any(language.has(marker, text) for marker in ("proposes", "only", "adds"))
    is_long = len(language.terms(text)) >= SHORT_TERMS and not language.starts_with("question", text)
    return only_asks(text, language) or (has_question_mark(text) and is_long and not proposes)


def _hedges(view: View, finding: Finding) -> bool:
    """Whether it is about the read-back, as "yes, but…" and "did I say yes?" are, whatever it resembles."""
    language = view.context.language
    if is_question(view.text, language):
        return language.has("assent", view.text) and not (
            finding.is_convincing or language.starts_with("assent", view.text)
        )
    is_example = finding.guess is not None and finding.guess.similarity >= OWN_EXAMPLE
    return language.starts_with("assent", view.text) and not (is_example or finding.names_a_tool)


def _picks_a_choice(view: View, finding: Finding, waiting: Waiting) -> bool:
    language = view.context.language
    if not waiting.choices or inquires(view.text, language):
        return False
    return set(language.terms(view.text)) <= set(language.terms(waiting.question)) or not finding.names_a_tool


def _is_the_answer(filler: Filler, finding: Finding, waiting: Waiting) -> bool:
    """Whether it can be what we asked for, and only resembles a tool, as an address does by its digits."""
    text, language = filler.text, filler.ctx.language
    if finding.kind is not Kind.TOOL or waiting.argument is None or waiting.proof:
        return False
    # A row of figures, such as a date and a time, names no tool, however like a reference one of them is.
    is_figures = len(language.terms(text)) > 1 and not any(map(str.isalpha, text))
    if is_question(text, language) or (finding.names_a_tool and not is_figures):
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


def _does_not_know(view: View) -> bool:
    language = view.context.language
    return language.has("dont_know", view.text) and language.is_short(view.text)
