"""Answers from articles, and knows when it is going in circles."""

import re
from dataclasses import replace

from deskhand.brains.local import past
from deskhand.brains.local.sorter import Finding, Kind, Sorter
from deskhand.core.names import Outcome, Reason
from deskhand.core.steps import Handoff, Reading, Reply, View
from deskhand.knowledge.excerpts import has_steps
from deskhand.knowledge.retriever import Passage
from deskhand.language import Either, Phrase
from deskhand.language.language import plain
from deskhand.language.questions import inquires, is_question
from deskhand.language.text import sentences
from deskhand.language.values import ordinal

_SAME_QUESTION = 0.85
_SHORT_TERMS = 3
_AS_GOOD = 0.08
_MOST_SENTENCES = 3


def answer(view: View, finding: Finding, reading: Reading, sorter: Sorter) -> Reply | Handoff:
    passage, language = finding.passages[0], view.context.language
    sent = [passage.text in reply.text for reply in past.replies(view)]
    if not any(sent):
        return _quote(passage, reading)
    if not any(sent[:2]):
        return _quote(
            _heart(passage, finding.text, sorter) if is_question(finding.text, language) else passage, reading
        )
    reading = replace(reading, problem="")
    complains = language.has("trouble", finding.text) and not is_question(finding.text, language)
    if complains or sent[:2] == [True, True]:
        return Handoff(Reason.UNRESOLVED, reading=reading)
    if sent[0] and sorter.likeness(finding.text, past.previous_message(view)) >= _SAME_QUESTION:
        quoted = _quote(passage, reading)
        return replace(quoted, say=Phrase("answer.again", answer=quoted.say), offers_person=True)
    return _quote(_heart(passage, finding.text, sorter), reading)


def unknown(finding: Finding, reading: Reading) -> Reply:
    words = Phrase("answer.unknown")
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
    if not titles or len(language.terms(view.text)) > _SHORT_TERMS or inquires(view.text, language):
        return None
    place = ordinal(view.text, language)
    if place is None and len(titles) == 1 and re.search(rf"{language.marker('that_one')}$", plain(view.text)):
        place = 0
    found = sorter.search(titles[place]) if place is not None and place < len(titles) else []
    return _quote(found[0], Reading(why=f"local: offered article {found[0].source.path}")) if found else None


def follow_up(view: View, finding: Finding, sorter: Sorter) -> Reply | None:
    """Answers "how long does it take?" and "what about express?" in the light of the question before."""
    language, request = view.context.language, finding.noticed.rest
    cited, problems = past.last_sources(view), view.context.state.case.problems
    subject = set(language.terms(re.sub(language.marker("detail"), " ", plain(request))))
    points_back = language.starts_with("follow_up", request) or language.has("pronoun", request)
    if not (cited and problems and is_question(finding.text, language)) or len(subject) > _SHORT_TERMS:
        return None
    if subject and (not points_back or finding.kind in (Kind.TOOL, Kind.TOPIC)):
        return None
    found = sorter.search(f"{problems[-1]} {request}")
    # The earlier question alone would find the same article, so the passage must also speak of what is new.
    fitting = [each for each in found if subject <= set(language.terms(each.text))]
    passage = next((each for each in fitting if each.source in cited), None)
    if passage is None:
        return None
    was_sent = any(passage.text in reply.text for reply in past.replies(view))
    reading = Reading(why=f"local: follow-up, article {passage.source.path} {passage.score:.2f}")
    reply = _quote(_heart(passage, request, sorter) if was_sent else passage, reading)
    is_repeated = plain(finding.text) == plain(past.previous_message(view))
    return replace(reply, missed=is_repeated)


def _quote(passage: Passage, reading: Reading) -> Reply:
    return Reply(passage.source.cited(passage.text), sources=(passage.source,), reading=reading)


def _heart(passage: Passage, question: str, sorter: Sorter) -> Passage:
    """The lines of a passage that bear most on a question, for a customer who has seen all of it."""
    lines = [re.sub(r"^\s*(?:\d+\.|[-*])\s+", "", line) for line in passage.text.splitlines()]
    parts = [part for line in lines for part in sentences(line) if not part.endswith(":")][:20]
    likeness = [sorter.likeness(question, part) for part in parts]
    best = [part for part, like in zip(parts, likeness, strict=True) if like >= max(likeness) - _AS_GOOD]
    # Steps taken out of their list mislead, and a question that fits most of a passage wants all of it.
    if not best or len(best) > _MOST_SENTENCES or (len(best) > 1 and has_steps(passage.text)):
        return passage
    return replace(passage, text=" ".join(best))
