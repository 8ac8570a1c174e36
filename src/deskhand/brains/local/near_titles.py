"""Chooses the titles that are worth offering with an "I don't know"."""

from dataclasses import replace

from deskhand.brains.local import answers, lines
from deskhand.brains.local.sorter import Finding, Kind, Sorter
from deskhand.core.source import Source
from deskhand.core.steps import Reply
from deskhand.knowledge.retriever import Passage
from deskhand.language import Language

_WORTH_LEAVING_FOR = 0.3
_SAME_SUBJECT = 0.45


def after_follow_up(finding: Finding, sorter: Sorter) -> Reply | None:
    """A follow-up leaves out its subject, so the titles that it slightly resembles are there by chance."""
    if finding.kind is not Kind.UNKNOWN or sorter.language.has("how_to_reach", finding.text):
        return None
    likely = [each.source for each in _worth_offering(finding, sorter) if each.score >= _WORTH_LEAVING_FOR]
    return answers.unknown(replace(finding, related=likely), finding.reading())


def without_strays(finding: Finding, sorter: Sorter) -> Reply | None:
    """The usual "I don't know", if it would offer a title that has nothing to do with the question."""
    if finding.kind is not Kind.UNKNOWN or sorter.language.has("how_to_reach", finding.text):
        return None
    if all(_shares_a_word(each, finding, sorter.language) for each in finding.related):
        return None
    related = [each.source for each in _worth_offering(finding, sorter)]
    return answers.unknown(replace(finding, related=related), finding.reading())


def _worth_offering(finding: Finding, sorter: Sorter) -> list[Passage]:
    """An outside retriever may give no similarity, and is then trusted."""
    found = sorter.articles.search(finding.noticed.rest, len(finding.related)) if finding.related else []
    return [
        each
        for each in found
        if not 0 < each.similarity < _SAME_SUBJECT or _shares_a_word(each.source, finding, sorter.language)
    ]


def _shares_a_word(source: Source, finding: Finding, language: Language) -> bool:
    return not lines.subject_of(finding.noticed.rest, language).isdisjoint(language.terms(source.title))
