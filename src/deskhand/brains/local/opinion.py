"""What the local brain would do with a message, and how likely that is to be right."""

import asyncio
from dataclasses import dataclass, replace

from deskhand.brains.local.arguments import Filler
from deskhand.brains.local.chances import chance_of
from deskhand.brains.local.cues import Cue
from deskhand.brains.local.reception import Reception, decide, finder, tools_in_reach
from deskhand.brains.local.sorter import Finding, Kind, Sorter
from deskhand.config import Priority
from deskhand.core.agents import ESCALATION
from deskhand.core.names import Outcome
from deskhand.core.steps import Call, Handoff, Reply, Step, View
from deskhand.core.tools import Fit
from deskhand.language.questions import is_question
from deskhand.language.yes_no import yes_or_no


@dataclass(frozen=True)
class Opinion:
    step: Step

    finding: Finding
    """Of the first request alone, if the message has two."""

    sorter: Sorter

    confidence: float
    """The chance that the step is right."""

    is_rule: bool
    """The step follows from a promise, the desk's own rules or a plain answer. No model has a say."""

    has_request: bool

    @property
    def is_certain(self) -> bool:
        """The step is a call whose tool has accounted for every word of the message."""
        return isinstance(self.step, Call) and self.finding.fit is Fit.CERTAIN

    @property
    def is_likely(self) -> bool:
        return self.confidence >= 0.5


async def opine(reception: Reception, view: View) -> Opinion:
    return await asyncio.to_thread(_weighed, await reception.sorters.of(view.context.language), view)


def _weighed(sorter: Sorter, view: View) -> Opinion:
    step = decide(sorter, view, find := finder(sorter, view))
    if rest := step.reading.rest:
        view = replace(view, text=view.text.rpartition(rest)[0].strip() or view.text)
    finding = find(view.text)
    is_rule = view.asked_by is None and _is_rule(step, finding, view)
    has_request = bool(finding.noticed.rest) and yes_or_no(view.text, view.context.language) is None
    has_request |= finding.fit >= Fit.LIKELY
    confidence = 1.0 if is_rule or not has_request else _confidence(step, finding, view)
    return Opinion(step, finding, sorter, confidence, is_rule, has_request)


def _is_rule(step: Step, finding: Finding, view: View) -> bool:
    if isinstance(step, Handoff) or Cue.ARE_YOU_A_BOT in finding.noticed:
        return True
    if finding.kind is Kind.TOPIC and finding.guess and isinstance(step, Call):
        return view.context.settings.topic(finding.guess.topic).priority is Priority.URGENT
    return _is_plain_answer(step, view) or (
        isinstance(step, Reply) and step.cancels and (bool(step.reading.rest) or not finding.noticed.rest)
    )


def _is_plain_answer(step: Step, view: View) -> bool:
    """ "The laptop", or "three", to a question of the gate's."""
    waiting, language = view.context.state.waiting, view.context.language
    if not (waiting and waiting.argument and isinstance(step, Call) and step.tool == waiting.tool):
        return False
    if not language.is_short(view.text) or is_question(view.text, language):
        return False
    tool = tools_in_reach(view)[step.tool]
    return waiting.argument in Filler(tool, view.text, view.context).likely(
        waiting.arguments, waiting.argument
    )


def _confidence(step: Step, finding: Finding, view: View) -> float:
    state, language = view.context.state, view.context.language
    if isinstance(step, Reply) and step.sources:
        return next((each.score for each in finding.passages if each.source in step.sources), 0.0)
    if isinstance(step, Reply):
        return chance_of(finding) if step.outcome is Outcome.DECLINE and not step.missed else 0.0
    if (
        not isinstance(step, Call)
        or finding.kind is Kind.TOPIC
        or (finding.pick and finding.pick.tool.name == step.tool)
    ):
        return chance_of(finding)
    # A few more words for a call that is under way, or a detail for staff: a misreading does no harm.
    is_under_way = any(each and each.tool == step.tool for each in (state.waiting, state.last_call))
    is_detail = view.agent.name == ESCALATION and not is_question(view.text, language)
    return float(is_detail or (is_under_way and language.is_short(view.text)))
