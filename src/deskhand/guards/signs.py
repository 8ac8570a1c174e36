"""Finds signs, such as an order to drop the rules, as runs of words of certain classes.

language/en/guards_signs.toml explains the notation. Regular expressions for three languages would take a
tenth of a second to compile at each start. These rules cost a look-up a word, and only those whose words are
all present are tried.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from deskhand.guards.disguises import BRACKET, LABEL, PAUSE
from deskhand.guards.rulebook import Rulebook, is_needed, names_in

Spans = Mapping[str, Sequence[tuple[int, int]]]
"""Where each word, phrase and class of words stands in a sentence."""

_START, _END = "^", "$"
_MOST_REPEATS = 6


class Sign(NamedTuple):
    subject: str
    strength: str
    rule: str
    start: int
    end: int


class Signs:
    def __init__(self, book: Rulebook) -> None:
        self._book, self._beginnings = book, frozenset(book.beginnings)
        self._rule = cache(self._parsed)

    def find(self, tokens: Sequence[str]) -> list[Sign]:
        spans = self._spans(tokens)
        numbers = sorted({number for name in spans for number in self._book.filed.get(name, ())})
        return [
            Sign(subject, strength, " ".join(steps), *span)
            for subject, strength, steps, needs in map(self._rule, numbers)
            if not any(map(spans.keys().isdisjoint, needs)) and (span := _match(steps, spans))
        ]

    def _parsed(self, number: int) -> tuple[str, str, list[str], list[list[str]]]:
        subject, strength, *steps = self._book.rules[number].split()
        return subject, strength, steps, [names_in(step) for step in steps if is_needed(step)]

    def _spans(self, tokens: Sequence[str]) -> Spans:
        spans: dict[str, list[tuple[int, int]]] = defaultdict(list)
        said: list[str] = []
        for token in (PAUSE, *tokens, PAUSE):
            if token in (PAUSE, LABEL, BRACKET):
                for name in (_START, _END, token):
                    spans[name].append((len(said), len(said)))
            else:
                said.append(token)
        classes = self._book.classes
        for start, phrase in enumerate(said):
            end = start + 1
            while phrase in classes or end > start + 1:
                for name in (phrase.replace(" ", "_"), *classes.get(phrase, "").split()):
                    spans[name].append((start, end))
                if end == len(said) or phrase not in self._beginnings:
                    break
                phrase, end = f"{phrase} {said[end]}", end + 1
        return spans


def _match(steps: Sequence[str], spans: Spans) -> tuple[int, int] | None:
    """The first place where a rule fits. `reached` maps the end of each match so far to its start."""
    reached: dict[int, int] | None = None
    barred: set[int] = set()
    for step in steps:
        places = [span for name in names_in(step) for span in spans.get(name, ())]
        if step[0] == "-":
            if places:
                return None
        elif reached is None:
            if step[0] == "!":
                barred = {end for _, end in places}
            else:
                reached = {end: start for start, end in places if start not in barred}
        else:
            reached = _advance(reached, step, places)
        if reached == {}:
            return None
    return next((start, end) for end, start in sorted(reached.items())) if reached else None


def _advance(reached: dict[int, int], step: str, places: Iterable[tuple[int, int]]) -> dict[int, int]:
    if step[0] == "~":
        return {end + gap: start for end, start in reached.items() for gap in range(int(step[1:]) + 1)}
    if step[0] == "!":
        barred = {start for start, _ in places}
        return {end: start for end, start in reached.items() if end not in barred}
    if step[-1] not in "?*":
        return {end: reached[start] for start, end in places if start in reached}
    for _ in range(_MOST_REPEATS if step[-1] == "*" else 1):
        reached = reached | {end: reached[start] for start, end in places if start in reached}
    return reached
