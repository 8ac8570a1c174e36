"""The local brain's order of thought."""

from collections.abc import Callable
from dataclasses import replace

from deskhand.brains.local import answers, calls, past
from deskhand.brains.local.corrections import corrected
from deskhand.brains.local.cues import Cue
from deskhand.brains.local.disputes import disputed
from deskhand.brains.local.follow_ups import follow_up
from deskhand.brains.local.leave_taking import leave_taking
from deskhand.brains.local.queued import meanwhile, while_queued
from deskhand.brains.local.small_talk import disclosure, is_small_talk, small_talk
from deskhand.brains.local.sorter import Finding, Kind, Sorter
from deskhand.brains.local.triage import alarm
from deskhand.brains.local.two_requests import aside, split
from deskhand.brains.local.waiting import carry_on
from deskhand.core import tickets
from deskhand.core.agents import ESCALATION
from deskhand.core.choices import names_a_number
from deskhand.core.closing import contact_details
from deskhand.core.names import Outcome, Reason
from deskhand.core.steps import Call, Handoff, Reading, Reply, Step, View
from deskhand.core.tools import Fit
from deskhand.knowledge.wording import terms_without
from deskhand.language import Phrase
from deskhand.language.questions import is_question
from deskhand.language.text import sentences

_SAME_MATTER = 0.35


class LocalBrain:
    def __init__(self, sorter: Sorter) -> None:
        self.sorter = sorter

    def decide(self, view: View, find: Callable[[str], Finding]) -> Step:
        """It embeds, so call it on a worker thread."""
        state, language = view.context.state, view.context.language
        finding = find(view.text)
        if handoff := alarm(finding, state.case):
            is_new = view.agent.name != ESCALATION and (finding.kind is Kind.TOPIC or not state.case.problems)
            reading = finding.reading(is_new=is_new and bool(finding.noticed.rest))
            article = None if Cue.PERSON in finding.noticed else meanwhile(view, finding, reading)
            return replace(handoff, meanwhile=article, reading=reading)
        if Cue.ARE_YOU_A_BOT in finding.noticed and finding.noticed.taken_out:
            return disclosure(view, finding)
        if finding.fit >= Fit.LIKELY:
            finding, rest = aside(finding, find, language) or (finding, "")
            return self._serve(view, finding, finding.reading(is_new=not state.case.problems, rest=rest))
        if state.waiting and (step := carry_on(view, finding, state.waiting)):
            return step
        if state.last_call and (step := calls.vary(view, finding, state.last_call)):
            return step
        if view.agent.name == ESCALATION:
            return while_queued(view, finding, find, self.sorter)
        if reply := leave_taking(view, finding, self.sorter) or _how_soon(view) or disputed(view, finding):
            return reply
        if reply := corrected(view, finding, find, self.sorter):
            return reply
        if _has_done_as_told(view, finding):
            return Handoff(Reason.UNRESOLVED, reading=Reading(why=finding.evidence))
        if self._is_still_stuck(view, finding):
            return Handoff(Reason.UNRESOLVED, reading=finding.reading(is_new=False))
        if reply := answers.offered_article(view, self.sorter):
            return reply
        if is_small_talk(view, finding):
            return small_talk(view, finding)
        if _adds_to_ticket(view, finding):
            return Call("add_to_ticket", {"details": view.text}, reading=Reading(why=finding.evidence))
        if answers.is_vague(view, finding):
            return answers.ask_back(view, "answer.tell_more", finding.evidence)
        finding, rest = split(finding, find, language) or (finding, "")
        if not rest and (reply := follow_up(view, finding, self.sorter)):
            return reply
        return self._serve(view, finding, finding.reading(rest=rest))

    def _serve(self, view: View, finding: Finding, reading: Reading) -> Step:
        settings = view.context.settings
        match finding.kind:
            case Kind.TOOL if finding.pick:
                # Looking something up is part of the matter in hand, if there is one.
                is_aside = finding.pick.tool.only_reads and bool(view.context.state.case.problems)
                reading = replace(reading, problem="", sure=False) if is_aside else reading
                return calls.start(view, finding.pick.tool, finding.text, reading)
            case Kind.TOPIC if finding.passages and not settings.staff.enabled:
                return answers.answer(view, finding, reading, self.sorter)
            case Kind.TOPIC:
                return _route(view, finding, reading)
            case Kind.ARTICLE:
                return answers.answer(view, finding, reading, self.sorter)
            case Kind.NOT_HANDLED:
                return Reply(
                    Phrase("answer.not_handled"), Outcome.DECLINE, reading=replace(reading, problem="")
                )
        if finding.kind is Kind.OFF_TOPIC:
            off_topic = Phrase("answer.off_topic", subject=settings.name or Phrase("answer.our_service"))
            return Reply(off_topic, Outcome.DECLINE, reading=replace(reading, problem=""))
        if settings.contact and view.context.language.has("how_to_reach", finding.text):
            return Reply(contact_details(settings), reading=reading)
        remarks = _remarks_on_an_answer(view, finding)
        goes_on = remarks or (past.was_answered(view) and view.context.language.has("pronoun", view.text))
        return answers.unknown(finding, replace(reading, goes_on=goes_on), follows_answer=remarks)

    def _is_still_stuck(self, view: View, finding: Finding) -> bool:
        """Whether the customer says that our answer failed, and asks for nothing else that we can do."""
        case, cited = view.context.state.case, past.last_sources(view)
        language = view.context.language
        # "It fails with a timeout" names no subject, so it is about the one just answered.
        complains = language.starts_with("pronoun", view.text) and language.has("trouble", view.text)
        complains &= not language.has("no_matter", view.text)
        complains |= language.has("did_so", view.text) and any(
            each.source in cited for each in finding.related
        )
        if cited and complains and not finding.is_convincing and _is_detail(view):
            return True
        if Cue.DID_NOT_HELP not in finding.noticed or not (cited or case.articles or case.records):
            return False
        if not (finding.is_convincing and finding.noticed.rest and case.problems):
            return finding.kind is not Kind.TOOL or not finding.noticed.rest
        if finding.kind is Kind.TOOL:
            return False
        asks_anew = any(is_question(each, language) for each in sentences(finding.noticed.rest))
        if finding.kind is Kind.ARTICLE and finding.passages[0].source in cited:
            return not asks_anew or any(finding.passages[0].text in each for each in past.shown(view))
        return not asks_anew and self.sorter.likeness(finding.noticed.rest, case.problems[-1]) >= _SAME_MATTER


def relay(view: View) -> Reply:
    """Every result of the turn, since a model may have made several look-ups before it failed."""
    results = [seen.result for seen in view.observations if seen.result]
    said = "\n\n".join(view.context.say(result.say) for result in results)
    return Reply(said, results[-1].outcome, tuple(source for result in results for source in result.sources))


def _route(view: View, finding: Finding, reading: Reading) -> Step:
    can_route = view.context.settings.staff.enabled and "open_ticket" in view.agent.tools
    if can_route and finding.handling(view.context.settings).outcome == "route":
        return Call("open_ticket", {"summary": finding.text}, reading=reading)
    return Handoff(Reason.RULE, reading=reading)


def _how_soon(view: View) -> Reply | None:
    """Answers "how long will that take?", said of a ticket that the latest reply opened."""
    language, latest = view.context.language, past.replies(view)[:1]
    named = [each for reply in latest for each in tickets.named_in(reply.text)]
    last = view.context.state.last_call
    tool = view.agent.tools.get(last.tool) if last else None
    if tool is None or tool.only_reads:
        return None  # A ticket that was only looked up may be closed, or somebody else's.
    if not (named and language.has("how_soon", view.text) and is_question(view.text, language)):
        return None
    if terms_without(view.text, language, "detail", "hearing_back", "filler", "how_soon"):
        return None
    return Reply(Phrase("ticket.how_soon", ticket=named[0]), reading=Reading(why="local: asks how soon"))


def _adds_to_ticket(view: View, finding: Finding) -> bool:
    """Whether the customer is telling more about the ticket that was just opened."""
    last, language = view.context.state.last_call, view.context.language
    if not (last and last.tool in ("open_ticket", "add_to_ticket") and _is_detail(view)):
        return False
    goes_on = language.starts_with("pronoun", view.text) or names_a_number(view.text)
    return finding.kind is Kind.UNKNOWN or (finding.kind is Kind.ARTICLE and goes_on)


def _has_done_as_told(view: View, finding: Finding) -> bool:
    """ "Checked spam" repeats a step of our answer, whatever topic its two words may resemble."""
    language = view.context.language
    if not (finding.kind is Kind.TOPIC and past.was_answered(view) and _is_detail(view)):
        return False
    step = terms_without(view.text, language, "did_so", "filler")
    return language.has("did_so", view.text) and step <= set(language.terms(past.replies(view)[0].text))


def _remarks_on_an_answer(view: View, finding: Finding) -> bool:
    return (
        past.was_answered(view)
        and _is_detail(view)
        and not view.context.language.starts_with("request", finding.text)
    )


def _is_detail(view: View) -> bool:
    return not is_question(view.text, view.context.language)
