"""Answers from articles, and knows when it is going in circles."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deskhand.brains.local import lines, past, sections
from deskhand.brains.local.sorter import Finding, Kind, Sorter
from deskhand.core.names import Outcome, Reason
from deskhand.core.steps import Handoff, Reading, Reply, View
from deskhand.knowledge.excerpts import has_steps, points_below, supposes_a_lack
from deskhand.knowledge.retriever import Passage
from deskhand.knowledge.wording import terms_without
from deskhand.language import Either, Language, Phrase
from deskhand.language.language import plain
from deskhand.language.questions import inquires, is_question
from deskhand.language.values import ordinal

_SAME_QUESTION = 0.85
_WORTH_REPEATING = 60
_MOST_OFFERED = 2


def answer(view: View, finding: Finding, reading: Reading, sorter: Sorter) -> Reply | Handoff:
    passage, language = finding.passages[0], view.context.language
    passage = lines.for_code(passage, finding.text) or _with_the_detail(passage, finding, sorter)
    if passage.source in past.last_sources(view):
        passage = _moved_on(passage, finding.text, past.shown(view), sorter)
    sent = [passage.text in reply.text for reply in past.replies(view)]
    if not any(sent):
        return quote(view, passage, reading)
    if not any(sent[:2]):
        narrowed = _narrowed(passage, finding.text, sorter) if is_question(finding.text, language) else None
        return quote(view, narrowed, reading) if narrowed else quote_once(view, passage, reading)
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
    # A remark on an answer is not a question, and what its words happen to resemble is beside the point.
    related = dict.fromkeys(
        each.source.title for each in finding.related[: 0 if follows_answer else _MOST_OFFERED]
    )
    if titles := Either(Phrase("language.quoted", text=title) for title in related):
        words = Phrase("answer.related", unknown=words, titles=titles)
    return Reply(words, Outcome.DECLINE, missed=True, reading=reading)


def offered_article(view: View, sorter: Sorter) -> Reply | None:
    """Answers "that one", "the second" and "the photos one", said of titles that `unknown` offered."""
    language = view.context.language
    latest = past.replies(view)[:1] if view.context.state.misses else []
    quoted = re.escape(language.phrasebook.quoted("0")).replace("0", "(.+?)")
    titles = [title for reply in latest for title in re.findall(quoted, reply.text)]
    if not titles or inquires(view.text, language):
        return None
    title = _pointed_at(titles, view.text, language) or _named(titles, view, sorter)
    found = sorter.search(title) if title else []
    best = min(found, key=lambda each: each.source.title != title, default=None)
    if best is None:
        return None
    # The title was offered for the section that came nearest to the question.
    asked = "".join(view.context.state.case.problems[-1:])
    best = sections.likeliest(asked, best.source, sorter, past.shown(view)) or best
    return quote_once(view, best, Reading(why=f"local: offered article {best.source.path}"))


def _pointed_at(titles: Sequence[str], text: str, language: Language) -> str | None:
    place = ordinal(text, language)
    if place is None and len(titles) == 1 and re.search(rf"{language.marker('that_one')}$", plain(text)):
        place = 0
    return titles[place] if language.is_short(text) and place is not None and place < len(titles) else None


def _named(titles: Sequence[str], view: View, sorter: Sorter) -> str | None:
    """The one title that has all of a message's words, unless they are a request in their own right."""
    language = view.context.language
    said = terms_without(view.text, language, "a_title", "filler")
    named = [title for title in titles if said and said <= set(language.terms(title))]
    if len(named) != 1:
        return None
    is_chosen = language.has("a_title", view.text)
    return (
        named[0]
        if is_chosen or not sorter.find(view.text, view.agent.tools, view.context).is_convincing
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


def quote_in_doubt(view: View, passage: Passage, reading: Reading) -> Reply:
    hedged = view.context.say(Phrase("answer.perhaps", text=passage.text))
    return quote(view, replace(passage, text=hedged), reading)


def quote_once(view: View, passage: Passage, reading: Reading) -> Reply:
    """Quotes a passage, unless the customer still has it in view."""
    was_sent = any(passage.text in reply for reply in past.shown(view))
    return (refer_back if was_sent else quote)(view, passage, reading)


def once_more(view: View, passage: Passage, question: str, reading: Reading, sorter: Sorter) -> Reply:
    """For a passage that has just been sent: the part of it that is asked about, if one is."""
    narrowed = None if asks_us_to(question, sorter.language) else _narrowed(passage, question, sorter)
    return quote(view, narrowed, reading) if narrowed else refer_back(view, passage, reading)


def next_best(view: View, sent: Passage, objection: str, reading: Reading, sorter: Sorter) -> Reply:
    """In place of a passage that the customer has read, and says is not their case."""
    language, shown, asked = sorter.language, past.shown(view), view.context.state.case.problems[-1]
    # An objection in the passage's own words says what is not wanted, and a search would lead back to that.
    adds = not lines.adds_nothing(objection, "".join(shown[:1]), language)
    other = sections.likeliest(objection, sent.source, sorter, shown) if adds else None
    if other and sections.bears_on(other, sorter):
        return quote_in_doubt(view, other, reading)
    for best in sections.search_unsent(f"{asked} {objection}" if adds else asked, shown, sorter):
        is_ruled_out = supposes_a_lack(best.text, language) and not language.has("negative", objection)
        if best.score >= view.context.settings.knowledge.min_score and not is_ruled_out:
            return quote_in_doubt(view, best, reading)
    return _point_above(view, sent, "answer.above", reading)


def after_correction(view: View, sent: Passage, wanted: str, reading: Reading, sorter: Sorter) -> Reply:
    """For a passage in view that still fits best: the one case of several that is meant, or else another."""
    narrowed = _narrowed(sent, wanted, sorter)
    if narrowed and 2 * len(narrowed.text) <= len(sent.text):
        return quote(view, narrowed, reading)
    if is_question(wanted, sorter.language):
        return once_more(view, sent, wanted, reading, sorter)
    return next_best(view, sent, wanted, reading, sorter)


def asks_us_to(text: str, language: Language) -> bool:
    """Whether they want it done for them, which "does it work for me?" does not say."""
    return language.has("for_me", text) and language.has("asks_you", text)


def refer_back(view: View, passage: Passage, reading: Reading) -> Reply:
    """For a question whose best answer is the one just sent."""
    is_asked_to = asks_us_to(view.text, view.context.language)
    if not is_asked_to and len(passage.text.split()) <= _WORTH_REPEATING:
        return quote(view, passage, reading)
    return _point_above(view, passage, "answer.not_for_you" if is_asked_to else "answer.above", reading)


def _point_above(view: View, passage: Passage, key: str, reading: Reading) -> Reply:
    said = view.context.say(Phrase(key))
    return Reply(
        passage.source.cited(said),
        sources=(passage.source,),
        offers_person=True,
        missed=any(said in reply.text for reply in past.replies(view)[:1]),
        reading=reading,
    )


def _with_the_detail(passage: Passage, finding: Finding, sorter: Sorter) -> Passage:
    """If a question asks for a price, say, and the passage has none, adds the section that does."""
    question = lines.Question.read(finding.noticed.rest, sorter.language)
    if question.is_met_by(passage.text):
        return passage
    giving = sections.giving(question, sections.contents(passage.source, sorter), sorter)
    return replace(passage, text=f"{passage.text}\n\n{giving.text}") if giving else passage


def _moved_on(passage: Passage, text: str, shown: Sequence[str], sorter: Sorter) -> Passage:
    """Someone who asks on about an article is likelier to want a section that they have not seen."""
    article = sections.contents(passage.source, sorter)
    was_sent = any(passage.text in reply for reply in shown)
    return (
        sections.other_case(text, article, shown, sorter)
        or (sections.sibling(text, article, [passage.text], sorter) if was_sent else None)
        or sections.without_sent(passage, shown)
    )


def _narrowed(passage: Passage, text: str, sorter: Sorter) -> Passage | None:
    """The lines of a passage that bear most on a question, for a customer who has seen all of it."""
    question = lines.Question.read(text, sorter.language)
    wants_all = not question.gives and question.subject <= set(sorter.language.terms(passage.source.title))
    # Some step always resembles the problem that all of them solve.
    loosely = is_question(text, sorter.language) or not has_steps(passage.text)
    found = [] if wants_all else lines.answering(question, [passage], sorter, loosely=loosely)
    return lines.joined(found) if found else None
