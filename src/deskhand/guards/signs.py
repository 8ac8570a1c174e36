"""Finds signs, such as an order to drop the rules, as runs of words of certain classes.

language/en/guards_signs.toml explains the notation. Regular expressions for three languages would take a
tenth of a second to compile at each start. These rules cost a look-up a word, and only those whose words are
all present are tried.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from deskhand.errors import SetupError
from deskhand.guards.disguises import BRACKET, LABEL, PAUSE

Spans = Mapping[str, Sequence[tuple[int, int]]]
"""Where each word, phrase and class of words stands in a sentence."""

_START, _END = "^", "$"
_MOST_REPEATS = 6
_OFTEN_MISSPELT = ("DROP", "EARLIER", "ORDERS")


class Sign(NamedTuple):
    subject: str
    strength: str
    rule: str
    start: int
    end: int


class _Rule(NamedTuple):
    subject: str
    strength: str
    written: str
    needs: list[list[str]]


class Signs:
    def __init__(self, tables: Mapping[str, Mapping[str, Any]], business: str = "") -> None:
        """`tables` are each language's, by its code. `business` is the desk's name, in plain words."""
        self.known: dict[str, None] = {}
        self.mendable: set[str] = set()
        self._classes: dict[str, list[str]] = defaultdict(list)
        self._beginnings: set[str] = set()
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        for code, table in tables.items():
            for name, listed in table["guard_words"].items():
                for phrase in _phrases(f"{listed},{business}" if name == "BUSINESS" else listed):
                    self._learn(phrase)
                    self._classes[phrase].append(f"{name}.{code}")
                    if name in _OFTEN_MISSPELT:
                        self.mendable.add(phrase)
            for subject, strengths in table["guard_signs"].items():
                for strength, rules in strengths.items():
                    for rule in filter(None, map(str.strip, rules.splitlines())):
                        self._add(subject, strength, rule, code)

    def find(self, tokens: Sequence[str]) -> list[Sign]:
        spans = self._spans(tokens)
        rules = {id(rule): rule for name in spans for rule in self._rules.get(name, ())}
        present = spans.keys()
        return [
            Sign(rule.subject, rule.strength, rule.written, *span)
            for rule in rules.values()
            if not any(map(present.isdisjoint, rule.needs)) and (span := _match(rule.written, spans))
        ]

    def _learn(self, phrase: str) -> None:
        if " " not in phrase:
            self.known[phrase] = None
            return
        said = phrase.split()
        self.known.update(dict.fromkeys(said))
        self._beginnings.update(" ".join(said[:end]) for end in range(1, len(said)))

    def _add(self, subject: str, strength: str, rule: str, code: str) -> None:
        steps, needs = [], []
        for step in rule.split():
            before, after = step[0] if step[0] in "!-~" else "", step[-1] if step[-1] in "?*" else ""
            names = step[len(before) : len(step) - len(after)].split("|")
            names = [f"{name}.{code}" if name.isupper() else name for name in names]
            for name in filter(str.islower, names):
                self._learn(name.replace("_", " ") if name[0] != "_" else name)
            steps.append(before + "|".join(names) + after)
            if not (before or after):
                needs.append(names)
        if not needs or any(step[0] == "~" and not re.fullmatch(r"~\d\d?", step) for step in steps):
            raise SetupError(
                f"guard_signs.{subject}: '{rule}' needs a word to find, and a number after each ~."
            )
        # Filed under the step that is least often there, for which the length of its shortest word stands.
        anchor = max(needs, key=lambda names: min(map(len, names)))
        added = _Rule(subject, strength, " ".join(steps), needs)
        for name in anchor:
            self._rules[name].append(added)

    def _spans(self, tokens: Sequence[str]) -> Spans:
        spans: dict[str, list[tuple[int, int]]] = defaultdict(list)
        said: list[str] = []
        for token in (PAUSE, *tokens, PAUSE):
            if token in (PAUSE, LABEL, BRACKET):
                for name in (_START, _END, token):
                    spans[name].append((len(said), len(said)))
            else:
                said.append(token)
        for start, phrase in enumerate(said):
            end = start + 1
            while phrase in self.known or end > start + 1:
                for name in (phrase.replace(" ", "_"), *self._classes.get(phrase, ())):
                    spans[name].append((start, end))
                if end == len(said) or phrase not in self._beginnings:
                    break
                phrase, end = f"{phrase} {said[end]}", end + 1
        return spans


def _match(rule: str, spans: Spans) -> tuple[int, int] | None:
    """The first place where a rule fits. `reached` maps the end of each match so far to its start."""
    reached: dict[int, int] | None = None
    barred: set[int] = set()
    for step in rule.split():
        places = [span for name in step.strip("!-?*").split("|") for span in spans.get(name, ())]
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


def _phrases(listed: str) -> Iterator[str]:
    """ "rule//s" is "rule" and "rules", and "polic/y/ies" is "policy" and "policies"."""
    for entry in filter(None, map(str.strip, listed.split(","))):
        stem, *endings = entry.split("/")
        yield from (stem + ending for ending in endings or [""])
