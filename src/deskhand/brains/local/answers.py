"""Answers from articles, and knows when it is going in circles."""

import re
from dataclasses import replace

from deskhand.brains.local import lines, past
from deskhand.brains.local.sorter import Finding, Kind, Sorter
from deskhand.core.names import Outcome, Reason
from deskhand.core.steps import Handoff, Reading, Reply, View
from deskhand.knowledge.excerpts import points_below
from deskhand.knowledge.retriever import Passage
from deskhand.knowledge.wording import terms_without
from deskhand.language import Either, Language, Phrase
from deskhand.language.language import plain
from deskhand.language.questions import inquires, is_question
from deskhand.language.values import ordinal

_SAME_QUESTION = 0.85
_WORTH_REPEATING = 60


def answer(view: View, finding: Finding, reading: Reading, sorter: Sorter) -> Reply | Handoff:
    passage, language = finding.passages[0], view.context.language
    passage = lines.for_code(passage, finding.text) or passage
    sent = [passage.text in reply.text for reply in past.replies(view)]
    if not any(sent):
        return quote(view, passage, reading)
    if not any(sent[:2]):
        narrowed = _narrowed(passage, finding.text, sorter) if is_question(finding.text, language) else None
        return quote(view, narrowed or passage, reading)
    reading = replace(reading, problem="")
    complains = language.has("trouble", finding.text) and not is_question(finding.text, language)
    if complains or sent[:2] == [True, True]:
        return Handoff(Reason.UNRESOLVED, reading=reading)
    if sent[0] and sorter.likeness(finding.text, past.previous_message(view)) >= _SAME_QUESTION:
        quoted = quote(view, passage, reading)
        return replace(quoted, say=Phrase("answer.again", answer=quoted.say), offers_person=True)
    return once_more(view, passage, finding.text, reading, sorter)


def unknown(finding: Finding, reading: Reading, *, follows_answer: bool = False) -> Reply:
    words = Phrase("answer.nothing_more" if follows_answer else "answer.unknown")
    related = dict.fromkeys(source.title for source in finding.related)
    if titles := Either(Phrase("language.quoted", text=title) for title in related):
        words = Phrase("answer.related", unknown=words, titles=titles)
    return Reply(words, Outcome.DECLINE, missed=True, reading=reading)


def offered_article(view: View, sorter: Sorter) -> Reply | None:
    """Answers "that one" and "the second", said of the titles that `unknown` has just offered."""
    language = view.context.language
    latest = past.replies(view)[:1] if view.context.state.misses else []
    quoted = re.escape(language.phrasebook.quoted("0")).replace("0", "(.+?)")
    titles = [title for reply in latest for title in re.findall(quoted, reply.text)]
    if not titles or not language.is_short(view.text) or inquires(view.text, language):
        return None
    place = ordinal(view.text, language)
    if place is None and len(titles) == 1 and re.search(rf"{language.marker('that_one')}$", plain(view.text)):
        place = 0
    found = sorter.search(titles[place]) if place is not None and place < len(titles) else []
    return (
        quote(view, found[0], Reading(why=f"local: offered article {found[0].source.path}"))
        if found
        else None
    )


def is_vague(view: View, finding: Finding) -> bool:
    """Whether it tells of a fault and names nothing, so that any article about any fault would match."""
    language, request = view.context.language, finding.noticed.rest
    is_open = finding.kind in (Kind.ARTICLE, Kind.UNKNOWN) and language.has("fault", request)
    return is_open and not language.starts_with("negation", request) and names_nothing(request, language)


def names_nothing(text: str, language: Language) -> bool:
    return not terms_without(text, language, "vague", "fault", "trouble", "filler")


def ask_back(view: View, key: str, why: str) -> Reply:
    """Having to ask twice running is a miss."""
    question = Phrase(key)
    is_again = any(view.context.say(question) in reply.text for reply in past.replies(view)[:1])
    return Reply(question, Outcome.ASK, missed=is_again, reading=Reading(why=why))


def quote(view: View, passage: Passage, reading: Reading) -> Reply:
    text = passage.text
    if points_below(text, view.context.language):
        text = view.context.say(Phrase("answer.incomplete", text=text))
    return Reply(passage.source.cited(text), sources=(passage.source,), reading=reading)


def once_more(view: View, passage: Passage, question: str, reading: Reading, sorter: Sorter) -> Reply:
    """For a passage that has just been sent: the part of it that is asked about, if one is."""
    narrowed = None if asks_us_to(question, sorter.language) else _narrowed(passage, question, sorter)
    return quote(view, narrowed, reading) if narrowed else refer_back(view, passage, reading)


def asks_us_to(text: str, language: Language) -> bool:
    """Whether they want it done for them, which "does it work for me?" does not say."""
    return language.has("for_me", text) and language.has("asks_you", text)


def refer_back(view: View, passage: Passage, reading: Reading) -> Reply:
    """For a question whose best answer is the one just sent."""
    is_asked_to = asks_us_to(view.text, view.context.language)
    if not is_asked_to and len(passage.text.split()) <= _WORTH_REPEATING:
        return quote(view, passage, reading)
    said = view.context.say(Phrase("answer.not_for_you" if is_asked_to else "answer.above"))
    return Reply(
        passage.source.cited(said),
        sources=(passage.source,),
        offers_person=True,
        missed=any(said in reply.text for reply in past.replies(view)[:1]),
        reading=reading,
    )


def _narrowed(passage: Passage, text: str, sorter: Sorter) -> Passage | None:
    """The lines of a passage that bear most on a question, for a customer who has seen all of it."""
    question = lines.Question.read(text, sorter.language)
    wants_all = not question.gives and question.subject <= set(sorter.language.terms(passage.source.title))
    found = [] if wants_all else lines.answering(question, [passage], sorter, loosely=True)
    return lines.joined(found) if found else None
