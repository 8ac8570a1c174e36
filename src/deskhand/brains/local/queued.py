"""What the local brain does while a customer waits for a person."""

from collections.abc import Callable
from dataclasses import replace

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


def while_queued(view: View, finding: Finding, find: Callable[[str], Finding], sorter: Sorter) -> Step:
    noticed, tools, reading = finding.noticed, view.agent.tools, finding.reading(is_new=False)
    plainly = Reading(why=finding.evidence)
    if noticed.cues & {Cue.NO_PERSON, Cue.SOLVED, Cue.CANCEL} and "leave_queue" in tools:
        return _leave(view, finding)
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
    if view.said and _has_news(view, finding):
        quoted = answers.quote(view, finding.passages[0], reading)
        return replace(quoted, say=Phrase("queue.meanwhile", answer=quoted.say))
    is_idle = is_small_talk(view, finding) and Cue.DID_NOT_HELP not in noticed
    name = "queue_status" if is_idle else "add_to_ticket"
    if name not in tools:
        return Handoff(Reason.PERSON, reading=plainly)
    # The details go on the ticket first, and then come back here for their article.
    rest = view.text if _has_news(view, finding) else ""
    return Call(name, {"details": view.text}, reading=replace(plainly, rest=rest))


def _leave(view: View, finding: Finding) -> Call:
    noticed = finding.noticed
    is_done = bool(noticed.cues & {Cue.SOLVED, Cue.GOODBYE})
    # "No need for a person, just place it" has a request for whoever takes over.
    has_more = noticed.taken_out and not answers.names_nothing(noticed.rest, view.context.language)
    rest = finding.request if has_more and not is_done else ""
    return Call("leave_queue", {"solved": is_done}, reading=Reading(rest=rest, why=finding.evidence))


def _has_news(view: View, finding: Finding) -> bool:
    """Whether an article that the customer has not been sent surely bears on what they tell."""
    if finding.kind is not Kind.ARTICLE or finding.passages[0].score < GOOD_ANSWER:
        return False
    return all(finding.passages[0].source not in past.sources(reply) for reply in past.replies(view))
