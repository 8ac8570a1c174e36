"""What should become of a message that stands alone, with no conversation to ask questions in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from deskhand.brains.local.chances import chance_of
from deskhand.brains.local.cues import Cue
from deskhand.brains.local.sorter import Finding, Kind, Sorter
from deskhand.config import Priority
from deskhand.core.agents import ESCALATION, tools_of
from deskhand.core.case import Case
from deskhand.core.context import Context
from deskhand.core.handoff import why
from deskhand.core.names import Outcome, Reason
from deskhand.core.source import Source
from deskhand.core.steps import Handoff
from deskhand.core.tools import Tool
from deskhand.core.wiring import Wiring
from deskhand.language.text import printable


@dataclass(frozen=True)
class Triage:
    text: str
    topic: str | None
    """The best guess, even when unsure. None on a desk without examples."""

    confidence: float
    sure: bool
    outcome: Outcome
    team: str | None
    priority: Priority
    summary: str
    sources: tuple[Source, ...]

    brain: str = "local"
    """ "llm" where a model sorted it."""


class Sorted(NamedTuple):
    triage: Triage

    chance: float
    """That the outcome is right."""

    is_rule: bool
    """It follows from a promise or an emergency, and no model has a say."""


def alarm(finding: Finding, case: Case) -> Handoff | None:
    """A handoff for a customer who is furious or asks for a person."""
    noticed = finding.noticed
    if Cue.FURY in noticed:
        return Handoff(Reason.ANGER, Priority.HIGH)
    if Cue.PERSON not in noticed:
        return None
    has_history = case.articles or case.records or noticed.cues & {Cue.WAITED, Cue.DID_NOT_HELP}
    return Handoff(Reason.PERSON, Priority.HIGH if has_history else Priority.MEDIUM)


def opening_tools(wiring: Wiring) -> dict[str, Tool]:
    """Those that a first message can reach, which the queue's own are not."""
    return tools_of(agent for agent in wiring.agents.values() if agent.name != ESCALATION)


def triage(text: str, sorter: Sorter, tools: Mapping[str, Tool], ctx: Context) -> Sorted:
    # A batch must not stop at one long e-mail, and what a message is about shows in its opening.
    finding = sorter.find(printable(text[: ctx.settings.limits.message_characters]).strip(), tools, ctx)
    guess, case = finding.guess, Case()
    if finding.text:
        case.add_problem(finding.text)
    case.hear(finding.text, ctx.language)
    if guess and finding.has_topic:
        case.file_under(guess.topic, ctx.settings)
    outcome, handoff = _outcome(finding, case, ctx)
    needs_staff = outcome in (Outcome.ROUTE, Outcome.ESCALATE)
    priority = (case.priority or Priority.MEDIUM) if needs_staff else Priority.LOW
    sorted_ = Triage(
        text=text,
        topic=guess.topic if guess else None,
        confidence=guess.confidence if guess else next((passage.score for passage in finding.passages), 0.0),
        sure=bool(guess and guess.sure),
        outcome=outcome,
        team=(case.team or ctx.settings.default_team) if needs_staff else None,
        priority=priority.at_least(handoff.priority if handoff else None),
        summary=case.summary(ctx.languages.own, why(handoff) if handoff else None),
        sources=(finding.passages[0].source,) if finding.kind is Kind.ARTICLE and not needs_staff else (),
    )
    is_rule = sorted_.priority is Priority.URGENT or alarm(finding, case) is not None
    return Sorted(sorted_, chance_of(finding), is_rule)


def _outcome(finding: Finding, case: Case, ctx: Context) -> tuple[Outcome, Handoff | None]:
    if not finding.text:
        return Outcome.DECLINE, None
    if handoff := alarm(finding, case):
        return Outcome.ESCALATE, handoff
    match finding.kind:
        case Kind.TOPIC if case.topic and ctx.settings.topic(case.topic).outcome == "escalate":
            return Outcome.ESCALATE, Handoff(Reason.RULE)
        case Kind.TOPIC:
            return Outcome.ROUTE, None
        case Kind.TOOL | Kind.ARTICLE:
            return Outcome.ANSWER, None
        case Kind.OFF_TOPIC | Kind.NOT_HANDLED:
            return Outcome.DECLINE, None
    is_small_talk = not finding.noticed.rest and not finding.noticed.cues & {Cue.DID_NOT_HELP, Cue.WAITED}
    return (Outcome.ANSWER, None) if is_small_talk else (Outcome.ESCALATE, Handoff(Reason.UNKNOWN))
