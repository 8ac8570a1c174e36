"""Answers a customer who disputes what a tool has just said."""

from deskhand.brains.local import answers
from deskhand.brains.local.cues import Cue
from deskhand.brains.local.sorter import Finding, Kind
from deskhand.core.names import Outcome
from deskhand.core.steps import Reading, Reply, View
from deskhand.language import Phrase
from deskhand.language.asking import only_asks
from deskhand.language.yes_no import yes_or_no


def disputed(view: View, finding: Finding) -> Reply | None:
    """ "Zero? I never used it" is no question that the articles have failed to answer."""
    language, state = view.context.language, view.context.state
    tool = view.agent.tools.get(state.last_call.tool) if state.last_call else None
    if tool is None or state.waiting or finding.kind is not Kind.UNKNOWN:
        return None
    if not finding.noticed.rest or Cue.DID_NOT_HELP in finding.noticed or answers.is_vague(view, finding):
        return None
    is_remark = not only_asks(view.text, language) and yes_or_no(view.text, language) is None
    if not (is_remark and language.has("pronoun", view.text) and (tool.verified or not tool.recognises)):
        return None
    was_refused = state.offered_person
    if not (was_refused or (tool.only_reads and language.has("trouble", view.text))):
        return None
    words = Phrase("records.no_further" if was_refused else "records.only_those")
    return Reply(words, Outcome.DECLINE, missed=True, reading=Reading(why=f"local: disputes {tool.name}"))
