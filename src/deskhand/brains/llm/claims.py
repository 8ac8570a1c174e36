"""Finds where a reply says that something was done, or will be, without a record to show for it."""

import re
from collections.abc import Iterator, Sequence

from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.patterns import any_of, entries, with_parts
from deskhand.language.text import sentences
from deskhand.language.values import prices, references

_CLAUSE = re.compile(r"[^,;:()–—]+")


def own_deeds(reply: str, language: Language, *, is_queued: bool) -> Iterator[str]:
    """Code writes every receipt and notice, so "I've refunded it" is never true in a model's words."""
    kinds = ("deed",) if is_queued else ("deed", "handoff")
    for sentence in _statements(reply, language):
        if any(any(_asserted(kind, sentence, language)) for kind in kinds):
            yield sentence


def unrecorded(reply: str, records: str, language: Language) -> Iterator[str]:
    """ "Your order was shipped" needs a record that says so, with no "not" or "when" before the word."""
    # "Once we have it, you are refunded" tells a policy.
    for sentence in (
        each for each in _statements(reply, language) if not language.starts_with("condition", each)
    ):
        for found in _asserted("event", sentence, language):
            word = next(filter(None, found.groups()))
            alike = (each.split() for each in language.tables["claims"]["alike"])
            wanted = re.compile(any_of(next((each for each in alike if word in each), [word])))
            if not any(any(_unhedged(wanted, each, language)) for each in _statements(records, language)):
                yield sentence


def favours(sentence: str, sources: str, languages: Sequence[Language]) -> Iterator[str]:
    """A discount, a replacement or the like, which no source speaks of in any of these languages."""
    for name, listed in languages[0].tables["favours"].items():
        for found in _unhedged(re.compile(any_of(entries(listed))), sentence, languages[0]):
            known = [word for language in languages for word in entries(language.tables["favours"][name])]
            if not re.search(any_of(known), plain(sources)):
                yield found[0]


def reads_back(reply: str, language: Language) -> bool:
    """A yes to a model's own "Shall I refund $25?" would run nothing, and the customer would not know."""
    asked = (each for each in sentences(reply) if language.has("shall_i", each))
    return any(prices(each, language) or references(each) for each in asked)


def asks_for_secret(reply: str, language: Language) -> bool:
    """What came back would not be known for a PIN, and so would reach the model."""
    return any(any(_asserted("secret", sentence, language)) for sentence in sentences(reply))


def _statements(text: str, language: Language) -> Iterator[str]:
    """A question can make a claim too: "I've refunded it, anything else?", "…now that it is refunded?"."""
    for sentence in sentences(text):
        if sentence.endswith("?"):
            given = re.split(language.marker("granted"), plain(sentence))[1:]
            yield from filter(None, [sentence.rpartition(",")[0], *given])
        else:
            yield sentence


def _asserted(kind: str, sentence: str, language: Language) -> Iterator[re.Match[str]]:
    table = language.tables["claims"]
    return _unhedged(with_parts(table[kind], table), sentence, language)


def _unhedged(pattern: re.Pattern[str], sentence: str, language: Language) -> Iterator[re.Match[str]]:
    for clause in map(plain, _CLAUSE.findall(sentence)):
        for found in pattern.finditer(clause):
            before = re.split(language.marker("new_clause"), clause[: found.start()])[-1]
            if not language.has("hedge", before):
                yield found
