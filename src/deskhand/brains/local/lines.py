"""Picks out the lines of an article that answer a narrow question, each with what it needs to make sense."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from textwrap import dedent

from deskhand.brains.local.sorter import Sorter
from deskhand.knowledge.article import LIST_ITEM
from deskhand.knowledge.excerpts import points_below, prose
from deskhand.knowledge.opposites import are_opposite
from deskhand.knowledge.retriever import Passage
from deskhand.knowledge.wording import subject_of, terms_without
from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.text import fold, sentences, words

_MOST_WEIGHED = 20
_MOST_LINES = 3
_SHORTEST_CODE = 3
_SHORTEST_ROOT = 4
_SHORTEST_STEP = 12
_AS_GOOD = 0.05
_SAME_MEANING = 0.5

HEADING = re.compile(r"^\*\*[^*\n]+\*\*$", re.M)


@dataclass(frozen=True)
class Line:
    passage: Passage
    heading: str

    lead_in: str
    """What introduces its list. Like a heading, it may reverse the sense."""

    text: str
    """A whole paragraph or item."""

    listed: tuple[str, ...]
    """The rows of the list that it introduces."""

    is_step: bool

    @property
    def case(self) -> str:
        return self.lead_in or self.heading

    @property
    def in_full(self) -> str:
        return "\n".join([self.text, *self.listed])


@dataclass(frozen=True)
class Question:
    text: str
    subject: set[str]

    gives: str
    """A pattern for the detail that it asks for, such as a price. Empty if it asks for none."""

    hints: set[str]
    """Its subject, with words such as "arrive" that tell one detail from another."""

    @classmethod
    def read(cls, text: str, language: Language) -> "Question":
        rest, gives = plain(text), ""
        for detail in language.tables["details"].values():
            rest, times = re.subn(rf"\b(?:{detail['asks']})\b", " ", rest)
            if times:
                gives = detail["gives"]
                break
        return cls(text, subject_of(rest, language), gives, terms_without(rest, language, "vague", "filler"))

    def is_met_by(self, text: str) -> bool:
        """Whether a text holds the kind of detail that it asks for."""
        return re.search(self.gives, fold(prose(text))) is not None


def adds_nothing(text: str, to: str, language: Language) -> bool:
    return subject_of(text, language) <= set(language.terms(to))


def answering(
    question: Question,
    passages: Sequence[Passage],
    sorter: Sorter,
    replies: Sequence[str] = (),
    *,
    loosely: bool,
) -> list[Line]:
    """The best few lines of one list or section, and any that its opposite has on the same thing.

    `loosely` lets meaning stand in for shared words.
    """
    lines = [line for passage in passages for line in _lines(passage) if _may_answer(line, question, sorter)]
    named = [line for line in lines if _names(line, question, sorter.language)]
    if question.gives:
        standing = {line: _standing(line, question, replies, sorter.language) for line in named}
        foremost = max(standing.values(), default=None)
        named = [line for line in named if standing[line] == foremost]
    likeness = {
        line: _likeness(question, line, sorter)
        for line in (named or (lines if loosely else []))[:_MOST_WEIGHED]
    }
    top = max(likeness, key=likeness.__getitem__, default=None)
    if top is None or (not named and likeness[top] < _SAME_MEANING):
        return []
    best = [
        line
        for line, like in likeness.items()
        if (line.passage, line.heading, line.lead_in) == (top.passage, top.heading, top.lead_in)
        and like >= likeness[top] - _AS_GOOD
    ][:_MOST_LINES]
    against = [line for line in named if are_opposite(line.case, top.case, sorter.language)][:_MOST_LINES]
    return sorted([*best, *against], key=lines.index)


def closest(question: Question, passage: Passage, sorter: Sorter) -> Passage | None:
    """The one line that is most like a question, however little."""
    held = [line for line in _lines(passage) if prose(line.text).strip() and question.is_met_by(line.text)]
    held.sort(key=lambda line: -len(question.subject.intersection(sorter.language.terms(prose(line.text)))))
    best = max(held[:_MOST_WEIGHED], key=lambda line: _likeness(question, line, sorter), default=None)
    return joined([best]) if best else None


def _likeness(question: Question, line: Line, sorter: Sorter) -> float:
    return max(sorter.likeness(question.text, each) for each in sentences(prose(line.text)))


def for_code(passage: Passage, text: str) -> Passage | None:
    """The rows of a list of codes that a message names."""
    codes = {word for word in words(text) if len(word) >= _SHORTEST_CODE and re.search(r"\d", word)}
    rows = [line for line in _lines(passage) if codes.intersection(words(line.text)[:1]) and not line.is_step]
    return joined(rows) if rows else None


def joined(lines: Sequence[Line]) -> Passage:
    groups = groupby(lines, lambda line: (line.heading, line.lead_in))
    return replace(lines[0].passage, text="\n\n".join(_in_context(list(group)) for _, group in groups))


def _in_context(lines: Sequence[Line]) -> str:
    first = lines[0]
    if first.lead_in and not first.is_step:
        blocks = [first.lead_in, "\n".join("- " + line.in_full.replace("\n", "\n  ") for line in lines)]
    else:
        blocks = [line.in_full for line in lines]
    return "\n\n".join([first.heading, *blocks]).strip()


def _standing(line: Line, question: Question, replies: Sequence[str], language: Language) -> tuple[int, ...]:
    """A detail may differ from case to case, and the case in hand is the one that was last spoken of."""
    shared = question.hints.intersection(language.terms(prose(line.text)))
    return len(shared), *((line.heading or line.text) in reply for reply in replies)


def _may_answer(line: Line, question: Question, sorter: Sorter) -> bool:
    said = fold(prose(line.text)).strip()
    if question.gives or not said:
        return bool(said and re.search(question.gives, said))
    if points_below(line.in_full, sorter.language):
        return False
    if line.is_step and len(said.split()) < _SHORTEST_STEP:
        return False
    # One step is no answer to a question about what all of them do.
    whole = sorter.language.terms(f"{line.passage.source.title} {line.heading} {line.lead_in}")
    return bool(question.subject - set(whole if line.is_step else ()))


def _names(line: Line, question: Question, language: Language) -> bool:
    own = set(language.terms(prose(line.text)))
    around = set(language.terms(f"{line.passage.source.title} {line.heading} {prose(line.lead_in)}"))
    if question.gives:
        # The detail is evidence already, so "post" may be taken for "postage".
        return all(_is_among(term, own | around) for term in question.subject)
    return question.subject <= own | around and bool(question.subject & own)


def _is_among(term: str, terms: set[str]) -> bool:
    return term in terms or (len(term) >= _SHORTEST_ROOT and any(each.startswith(term) for each in terms))


def _lines(passage: Passage) -> Iterator[Line]:
    rows = [row for row in re.findall(r"(?ms)^ *```.*?```|^[^\n]+", passage.text) if row.strip()]
    heading = ""
    for at, row in enumerate(rows):
        if HEADING.fullmatch(row):
            heading = row
            continue
        parent = next((each for each in reversed(rows[:at]) if _depth(each) < _depth(row)), "")
        lead_in = _bare(parent) if parent != heading and _leads_in(parent) else ""
        is_step = re.match(r"\d+\. ", row) is not None
        listed = _under(row, rows[at + 1 :]) if _leads_in(row) else []
        yield Line(passage, heading, lead_in, _bare(row), tuple(listed), is_step)


def _under(row: str, later: Sequence[str]) -> list[str]:
    return dedent("\n".join(takewhile(lambda each: _depth(each) > _depth(row), later))).splitlines()


def _depth(row: str) -> int:
    text = row.lstrip()
    return len(row) - len(text) + bool(LIST_ITEM.match(text) or text.startswith("```"))


def _bare(row: str) -> str:
    return re.sub(rf"^\s*(?:{LIST_ITEM.pattern})?", "", row)


def _leads_in(row: str) -> bool:
    return row.rstrip("*_ ").endswith(":")
