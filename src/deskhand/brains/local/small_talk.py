"""Replies to messages that ask for nothing."""

from dataclasses import replace

from deskhand.brains.local import past
from deskhand.brains.local.arguments import examples_of
from deskhand.brains.local.cues import Cue
from deskhand.brains.local.sorter import OWN_EXAMPLE, Finding, Kind
from deskhand.core.closing import contact_details
from deskhand.core.names import Outcome
from deskhand.core.steps import Reading, Reply, View
from deskhand.language import Either, Phrase
from deskhand.language.language import plain
from deskhand.language.yes_no import yes_or_no

_MOST_SAMPLES = 3

# In order of weight: "thanks, bye" is a goodbye.
_PHRASES = {
    Cue.GOODBYE: "chat.goodbye",
    Cue.SOLVED: "chat.solved",
    Cue.NO_PERSON: "chat.stay",
    Cue.THANKS: "chat.thanks",
    Cue.HOW_ARE_YOU: "chat.how_are_you",
    Cue.OPENING: "chat.go_on",
    Cue.GREETING: "chat.greeting",
}


def is_small_talk(view: View, finding: Finding) -> bool:
    if finding.kind is Kind.TOPIC and finding.guess and finding.guess.similarity >= OWN_EXAMPLE:
        return False
    if finding.kind is Kind.TOOL and finding.pick and finding.pick.likeness >= OWN_EXAMPLE + 0.15:
        return False
    return not finding.noticed.rest or yes_or_no(view.text, view.context.language) is not None


def small_talk(view: View, finding: Finding) -> Reply:
    noticed, reading = finding.noticed, Reading(why=finding.evidence)
    is_repeated = plain(view.text) == plain(past.previous_message(view))
    if Cue.REPEAT in noticed:
        return replace(_again(view), reading=reading)
    was_answered = past.was_answered(view) and not view.context.state.offered_person
    rejects = was_answered and not noticed.cues and yes_or_no(view.text, view.context.language) is False
    if rejects or noticed.cues & {Cue.DID_NOT_HELP, Cue.WAITED}:
        return Reply(Phrase("chat.what_failed"), Outcome.ASK, missed=is_repeated, reading=reading)
    if Cue.WHAT_CAN_YOU_DO in noticed or set(view.text.strip()) == {"?"}:
        return Reply(_abilities(view), missed=is_repeated, reading=reading)
    key = next((key for cue, key in _PHRASES.items() if cue in noticed), None)
    opening = "chat.acknowledged" if view.context.state.introduced else "chat.greeting"
    return Reply(Phrase(key or opening), reading=reading)


def disclosure(view: View, finding: Finding) -> Reply:
    settings = view.context.settings
    person = Phrase("person.available") if settings.staff.enabled else contact_details(settings)
    key = "chat.automated" if view.context.state.introduced else "chat.automated_after_introduction"
    return Reply(Phrase(key, person=person), reading=Reading(rest=finding.request, why=finding.evidence))


def _again(view: View) -> Reply:
    state, replies = view.context.state, past.replies(view)
    if not replies:
        return Reply(Phrase("chat.greeting"))
    # Code adds the closing question itself, so that the answer to it is still understood.
    closes = (
        state.waiting.question
        if state.waiting
        else replies[0].text.rpartition("\n\n")[2] * state.offered_person
    )
    said = replies[0].text.removesuffix(closes).strip()
    return Reply(said, sources=past.sources(replies[0]), offers_person=state.offered_person)


def _abilities(view: View) -> Phrase:
    language = view.context.language
    firsts = (
        examples_of(tool, language)[0] if tool.examples else language.tables["suggested"].get(name)
        for name, tool in view.agent.tools.items()
    )
    samples = [language.phrasebook.quoted(first) for first in firsts if first]
    if not samples:
        return Phrase("chat.abilities")
    return Phrase("chat.abilities_with_tools", samples=Either(samples[:_MOST_SAMPLES]))
