"""Finds where a reply says that something was done, or will be, without a record to show for it."""

import re
from collections.abc import Iterator

from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.patterns import with_parts
from deskhand.language.text import sentences

_CLAUSE = re.compile(r"[^,;:()–—]+")


def own_deeds(reply: str, language: Language, *, is_queued: bool) -> Iterator[str]:
    """Code writes every receipt and notice, so "I've refunded it" is never true in a model's words."""
    kinds = ("deed",) if is_queued else ("deed", "handoff")
    for sentence in _statements(reply):
        if any(any(_asserted(kind, sentence, language)) for kind in kinds):
            yield sentence


def unrecorded(reply: str, records: str, language: Language) -> Iterator[str]:
    """ "Your order was shipped" needs a record that says so, with no "not" or "when" before the word."""
    # "Once we have it, you are refunded" tells a policy.
    for sentence in (each for each in _statements(reply) if not language.starts_with("condition", each)):
        for found in _asserted("event", sentence, language):
            word = next(filter(None, found.groups()))
            told = (_unhedged(re.compile(rf"\b{word}\b"), each, language) for each in _statements(records))
            if not any(map(any, told)):
                yield sentence


def asks_for_secret(reply: str, language: Language) -> bool:
    """What came back would not be known for a PIN, and so would reach the model."""
    return any(any(_asserted("secret", sentence, language)) for sentence in sentences(reply))


def _statements(text: str) -> list[str]:
    """A question's last clause is what it asks: "I've refunded it, anything else?" still makes a claim."""
    told = (each.rpartition(",")[0] if each.endswith("?") else each for each in sentences(text))
    return list(filter(None, told))


def _asserted(kind: str, sentence: str, language: Language) -> Iterator[re.Match[str]]:
    table = language.tables["claims"]
    return _unhedged(with_parts(table[kind], table), sentence, language)


def _unhedged(pattern: re.Pattern[str], sentence: str, language: Language) -> Iterator[re.Match[str]]:
    for clause in map(plain, _CLAUSE.findall(sentence)):
        for found in pattern.finditer(clause):
            before = re.split(language.marker("new_clause"), clause[: found.start()])[-1]
            if not language.has("hedge", before):
                yield found
