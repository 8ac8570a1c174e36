"""Answers what is said of a customer's records, where no tool, topic or article is like it."""

from deskhand.brains.local import answers, past
from deskhand.brains.local.arguments import Filler
from deskhand.brains.local.cues import Cue
from deskhand.brains.local.sorter import Finding, Kind
from deskhand.core.names import Outcome
from deskhand.core.steps import Call, Reading, Reply, View
from deskhand.language import Phrase
from deskhand.language.asking import only_asks
from deskhand.language.questions import is_question
from deskhand.language.text import sentences
from deskhand.language.yes_no import yes_or_no


def disputed(view: View, finding: Finding) -> Call | Reply | None:
    if view.context.state.waiting or finding.kind is not Kind.UNKNOWN:
        return None
    if not finding.noticed.rest or Cue.DID_NOT_HELP in finding.noticed or answers.is_vague(view, finding):
        return None
    return _last_resort(view, finding) or _objection(view)


def _objection(view: View) -> Reply | None:
    """ "Zero? I never used it" is no question that the articles have failed to answer."""
    language, state = view.context.language, view.context.state
    tool = view.agent.tools.get(state.last_call.tool) if state.last_call else None
    if tool is None:
        return None
    is_remark = not only_asks(view.text, language) and yes_or_no(view.text, language) is None
    if not (is_remark and language.has("pronoun", view.text) and (tool.verified or not tool.recognises)):
        return None
    was_refused = state.offered_person
    if not (was_refused or (tool.only_reads and language.has("trouble", view.text))):
        return None
    words = Phrase("records.no_further" if was_refused else "records.only_those")
    return Reply(words, Outcome.DECLINE, missed=True, reading=Reading(why=f"local: disputes {tool.name}"))


def _last_resort(view: View, finding: Finding) -> Call | None:
    if yes_or_no(view.text, view.context.language) is not None or _may_be_for_an_article(view, finding):
        return None
    for tool in view.agent.tools.values():
        if arguments := Filler(tool, view.text, view.context).as_last_resort():
            is_new = not view.context.state.case.problems
            reading = Reading(problem=view.text if is_new else "", why=f"local: last resort, {tool.name}")
            return Call(tool.name, arguments, reading=reading)
    return None


def _may_be_for_an_article(view: View, finding: Finding) -> bool:
    """A follow-up to an answer, or a question that the story before it has drowned out."""
    *story, last = sentences(view.text) or [""]
    is_near = past.was_answered(view) or bool(story and finding.related)
    return is_near and is_question(last, view.context.language)
