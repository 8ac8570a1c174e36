"""Tells a customer who is done, and says a few words more, from one who wants something else."""

import re

from deskhand.brains.local import past
from deskhand.brains.local.cues import Cue
from deskhand.brains.local.sorter import GOOD_ANSWER, Finding, Kind, Sorter
from deskhand.core.steps import Reading, Reply, View
from deskhand.language import Phrase
from deskhand.language.language import plain
from deskhand.language.questions import is_question
from deskhand.language.text import clauses
from deskhand.language.yes_no import leaning

_FINAL = {Cue.SOLVED, Cue.GOODBYE, Cue.CANCEL, Cue.NO_PERSON}
_SOUNDS_CONTENT, _SURELY_CONTENT = 0.25, 0.5


def leave_taking(view: View, finding: Finding, sorter: Sorter) -> Reply | None:
    """For "it was the VPN, that did it", "I'll try it tonight" and "no, I'll call them"."""
    cues, language = finding.noticed.cues, view.context.language
    wants_person = leaning(view.text, language) if view.context.state.offered_person else None
    declines = wants_person is False
    remarks = _remarks_in(view, finding)
    asks = is_question(finding.noticed.rest, language) or any(is_question(each, language) for each in remarks)
    asks |= any(language.has("wishes", each) and not language.has("negation", each) for each in remarks)
    if asks or wants_person or finding.kind in (Kind.TOOL, Kind.TOPIC) or not past.replies(view):
        return None
    reading = Reading(why=finding.evidence)
    is_closing = bool(cues & _FINAL or declines or Cue.THANKS in cues) and _only_remarks(
        view, finding, remarks
    )
    if cues & {Cue.DID_NOT_HELP, Cue.WAITED}:
        has_given_up = is_closing and cues & {Cue.GOODBYE, Cue.CANCEL}
        return Reply(Phrase("chat.gave_up"), offers_person=True, reading=reading) if has_given_up else None
    if not finding.noticed.rest or not (is_closing or _sounds_content(view, finding, sorter)):
        return None
    if view.said:
        return Reply("", reading=reading)  # The rest of the message has had its answer.
    keys = {Cue.GOODBYE: "chat.goodbye", Cue.SOLVED: "chat.solved"}
    keys |= {} if declines else {Cue.THANKS: "chat.thanks"}
    return Reply(
        Phrase(next((keys[cue] for cue in keys if cue in cues), "chat.acknowledged")), reading=reading
    )


def _remarks_in(view: View, finding: Finding) -> list[str]:
    marker = view.context.language.marker
    opening = rf"^(?:(?:{marker('bare_answer')}|{marker('no')}|{marker('preamble')}) )+"
    return [re.sub(opening, "", plain(each)) for each in clauses(finding.noticed.rest)]


def _only_remarks(view: View, finding: Finding, remarks: list[str]) -> bool:
    language = view.context.language
    complains = any(language.has("trouble", each) for each in remarks) or language.has("objects", view.text)
    if complains and not finding.noticed.cues & _FINAL:
        return False
    requests = any(language.starts_with("request", each) for each in remarks)
    return Cue.GOODBYE in finding.noticed or not (requests or _is_new_article(view, finding))


def _sounds_content(view: View, finding: Finding, sorter: Sorter) -> bool:
    language, is_new = view.context.language, _is_new_article(view, finding)
    if language.has("objects", view.text) or (is_new and finding.passages[0].score >= GOOD_ANSWER):
        return False
    was_let_down = view.context.state.offered_person
    is_doubtful = was_let_down or finding.kind is Kind.ARTICLE or language.has("trouble", view.text)
    return sorter.cues.contentment(view.text) >= (_SURELY_CONTENT if is_doubtful else _SOUNDS_CONTENT)


def _is_new_article(view: View, finding: Finding) -> bool:
    return finding.kind is Kind.ARTICLE and finding.passages[0].source not in past.last_sources(view)
