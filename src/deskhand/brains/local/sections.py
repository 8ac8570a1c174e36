"""Finds the section of an article that a customer wants next, given those that they have been sent."""

from collections.abc import Sequence, Set
from dataclasses import replace
from itertools import pairwise

from deskhand.brains.local.lines import HEADING, Question
from deskhand.brains.local.sorter import Sorter
from deskhand.core.source import Source
from deskhand.knowledge.embedding import Grasp
from deskhand.knowledge.excerpts import Excerpt, prose
from deskhand.knowledge.library import Library
from deskhand.knowledge.opposites import other_cases
from deskhand.knowledge.retriever import Passage

_MOST_WEIGHED = 3
_CLEARLY_CLOSER = 0.04
_RELATED = 0.4

# Set on follow-ups that their article does and does not answer, about half of each.
_BEARS_ON = 0.37
_BEARS_BY_SPELLING = 0.6


def contents(source: Source, sorter: Sorter) -> list[Passage]:
    """Nothing, for an outside retriever, which can only be searched."""
    return sorter.articles.contents(source) if isinstance(sorter.articles, Library) else []


def other_case(text: str, article: Sequence[Passage], shown: Sequence[str], sorter: Sorter) -> Passage | None:
    """The section for "if you do not…", when "if you do…" was sent and the customer cannot."""
    language = sorter.language
    if not language.has("unable", text):
        return None
    sent, unsent = _divided(article, shown)
    return next((unsent[case] for case in other_cases(unsent, sent, language)), None)


def sibling(text: str, article: Sequence[Passage], shown: Sequence[str], sorter: Sorter) -> Passage | None:
    """An unsent section whose heading is much like a sent one's, and suits a request better."""
    sent, unsent = _divided(article, shown)
    terms = {heading: set(sorter.language.terms(heading)) for heading in (*sent, *unsent)}
    alike = [
        heading
        for heading in unsent
        if any(2 * len(terms[heading] & terms[s]) >= max(len(terms[heading]), len(terms[s]), 1) for s in sent)
    ]
    asked = set(sorter.language.terms(text))
    alike.sort(key=lambda heading: -len(asked & terms[heading]))
    likeness = {heading: sorter.likeness(text, heading) for heading in alike[:_MOST_WEIGHED]}
    best = max(likeness, key=likeness.__getitem__, default=None)
    if best is None or likeness[best] < max(sorter.likeness(text, each) for each in sent) + _CLEARLY_CLOSER:
        return None
    return unsent[best]


def giving(question: Question, article: Sequence[Passage], sorter: Sorter) -> Passage | None:
    """The section likeliest to hold the detail that a question asks for."""
    held = [each for each in article if question.is_met_by(each.text)][:_MOST_WEIGHED]
    likeness = {each: sorter.likeness(question.text, prose(each.text)) for each in held}
    return max((each for each in held if likeness[each] >= _RELATED), key=likeness.__getitem__, default=None)


def likeliest(text: str, source: Source, sorter: Sorter, shown: Sequence[str] = ()) -> Passage | None:
    """The section of one article that suits a text best, of those that were not shown."""
    return next(iter(search_unsent(text, shown, sorter, source)), None)


def search_unsent(
    text: str,
    shown: Sequence[str],
    sorter: Sorter,
    within: Source | None = None,
    naming: Set[str] = frozenset(),
) -> list[Passage]:
    def admits(source: Source, part: Excerpt) -> bool:
        if within not in (None, source) or any(part.text in reply for reply in shown):
            return False
        return not naming or naming <= set(sorter.language.terms(prose(part.text)))

    return (
        sorter.articles.search(sorter.mend(text), 1, admits) if isinstance(sorter.articles, Library) else []
    )


def bears_on(section: Passage, sorter: Sorter) -> bool:
    """Whether a section that `likeliest` found speaks of the text, and is not just the least bad."""
    if sorter.embedder.grasp(sorter.language) in (Grasp.NATIVE, Grasp.SHARED):
        return section.similarity >= _BEARS_ON
    return section.score >= _BEARS_BY_SPELLING


def was_sent(passage: Passage, shown: Sequence[str]) -> bool:
    return all(any(block in reply for reply in shown) for block in passage.text.split("\n\n"))


def without_sent(passage: Passage, shown: Sequence[str]) -> Passage:
    """The sections of a passage that are new to the customer, or all if none is."""
    edges = [0, *(heading.start() for heading in HEADING.finditer(passage.text)), len(passage.text)]
    parts = [passage.text[start:end].strip() for start, end in pairwise(edges)]
    new = [part for part in parts if part and not any(part in reply for reply in shown)]
    return replace(passage, text="\n\n".join(new)) if new else passage


def _divided(article: Sequence[Passage], shown: Sequence[str]) -> tuple[list[str], dict[str, Passage]]:
    """The headings that were sent, and the first excerpt under each of the others."""
    first: dict[str, Passage] = {}
    for passage in article:
        if heading := HEADING.match(passage.text):
            first.setdefault(heading[0].strip("*"), passage)
    sent = [heading for heading in first if any(f"**{heading}**" in reply for reply in shown)]
    return sent, {heading: passage for heading, passage in first.items() if heading not in sent}
