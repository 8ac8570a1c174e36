"""What the local brain does while a customer waits for a person."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from deskhand.brains.local import answers, calls, past
from deskhand.brains.local.corrections import corrected
from deskhand.brains.local.cues import Cue
from deskhand.brains.local.small_talk import is_small_talk, small_talk
from deskhand.brains.local.sorter import GOOD_ANSWER, Finding, Kind, Sorter
from deskhand.config import Priority
from deskhand.core.names import Reason
from deskhand.core.steps import Call, Handoff, Reading, Reply, Step, View
from deskhand.language import Phrase
from deskhand.language.questions import is_question

_MOST_STARTS = 4


def while_queued(view: View, finding: Finding, find: Callable[[str], Finding], sorter: Sorter) -> Step:
    noticed, tools, reading = finding.noticed, view.agent.tools, finding.reading(is_new=False)
    plainly = Reading(why=finding.evidence)
    if noticed.cues & {Cue.NO_PERSON, Cue.SOLVED, Cue.CANCEL} and "leave_queue" in tools:
        return _leave(view, finding, sorter)
    if finding.kind is Kind.TOOL and finding.pick:
        return calls.start(view, finding.pick.tool, view.text, plainly)
    if finding.kind is Kind.TOPIC and finding.handling(view.context.settings).priority is Priority.URGENT:
        return Handoff(Reason.RULE, reading=reading)
    if isinstance(reply := corrected(view, finding, find, sorter), Reply) and reply.sources:
        return reply
    if finding.kind is Kind.ARTICLE and is_question(view.text, view.context.language):
        return answers.answer(view, finding, reading, sorter)
    if noticed.cues & {Cue.REPEAT, Cue.GOODBYE} and not noticed.rest:
        return small_talk(view, finding)
    if Cue.THANKS in noticed and not noticed.rest:
        return Reply(Phrase("queue.welcome"), reading=plainly)
    article = meanwhile(view, finding, reading)
    if article and view.said:
        return article
    is_idle = is_small_talk(view, finding) and Cue.DID_NOT_HELP not in noticed
    name = "queue_status" if is_idle else "add_to_ticket"
    if name not in tools:
        return Handoff(Reason.PERSON, reading=plainly)
    # The details go on the ticket first, and then come back here for their article.
    rest = view.text if article else ""
    return Call(name, {"details": view.text}, reading=replace(plainly, rest=rest))


def meanwhile(view: View, finding: Finding, reading: Reading) -> Reply | None:
    """An article that the customer has not been sent, if it surely bears on what they tell."""
    if finding.kind is not Kind.ARTICLE or finding.passages[0].score < GOOD_ANSWER:
        return None
    if any(finding.passages[0].source in past.sources(reply) for reply in past.replies(view)):
        return None
    quoted = answers.quote(view, finding.passages[0], reading)
    return replace(quoted, say=Phrase("queue.meanwhile", answer=quoted.say))


def _leave(view: View, finding: Finding, sorter: Sorter) -> Call:
    is_done = bool(finding.noticed.cues & {Cue.SOLVED, Cue.GOODBYE})
    rest = "" if is_done else _request_beside(view, finding, sorter)
    return Call("leave_queue", {"solved": is_done}, reading=Reading(rest=rest, why=finding.evidence))


def _request_beside(view: View, finding: Finding, sorter: Sorter) -> str:
    """ "No need for a person, just place it" has a request for whoever takes over, comma or no comma."""
    language = view.context.language
    if finding.noticed.taken_out:
        return "" if answers.names_nothing(finding.noticed.rest, language) else finding.request
    starts = islice(re.finditer(language.marker("request"), view.text, re.I), _MOST_STARTS)
    endings = (view.text[each.start() :] for each in starts)
    asked = (each for each in endings if len(language.terms(each)) > 1)
    return next((each for each in asked if not sorter.cues.notice(each).cues), "")
