"""Guards look at text on its way in and out. Each may block it, redact it or flag it."""

import asyncio
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from deskhand.config.guards import Measure

log = logging.getLogger(__name__)

_SECONDS_TO_ANSWER = 60
_LONGEST_INLINE = 2000
_SHORTEST_RECOGNISED = 6
_NOTHING_LEFT = "…"
_MARK = re.compile(r"\\?\[([^\W\d][\w -]{0,60}?)[ _-]?(\d{1,6})\\?\]")


class Place(StrEnum):
    MESSAGES = "messages"

    SOURCES = "sources"
    """Articles and tools' results, on their way to a model."""

    REPLIES = "replies"


class Spot(NamedTuple):
    start: int
    end: int

    kind: str
    """What its mark calls it. A spot of no kind is redacted without a mark."""


@dataclass(frozen=True)
class Guard:
    name: str
    find: Callable[[str, Place], Iterable[Spot]]
    measures: Mapping[Place, Measure]

    veils: bool = False
    """What it redacts is only hidden from models. Staff and tools still get it."""

    is_slow: Callable[[str, Place], bool] | None = None
    """Whether it may take too long over a text for the event loop."""

    prepare: Callable[[], object] | None = None
    """Loads or learns now what would otherwise delay a message."""

    def measure(self, place: Place) -> Measure:
        return self.measures.get(place, "off")

    def spots(self, text: str, place: Place) -> list[Spot] | None:
        """None if the guard failed."""
        try:
            return list(self.find(text, place))
        except Exception as error:
            # Not the error's own words, which may quote the text.
            log.error("The guard %s failed with %s.", self.name, type(error).__name__)
            return None


def always(text: str, place: Place) -> bool:
    return True


@dataclass(frozen=True)
class Verdict:
    text: str
    blocked_by: str | None = None
    flagged_by: tuple[str, ...] = ()


class Guards:
    def __init__(self, guards: Sequence[Guard] = ()) -> None:
        self.all = guards
        self._at = {place: [guard for guard in guards if _inspects(guard, place)] for place in Place}

    def inspect(self, text: str, place: Place) -> Verdict:
        """Every guard reads the same text, so that what one redacts cannot hide something from the next."""
        flagged: list[str] = []
        blocked: list[str] = []
        cuts: list[Spot] = []
        for guard in self._at[place]:
            measure, spots = guard.measure(place), guard.spots(text, place)
            if spots is None or (spots and measure == "flag"):
                flagged.append(guard.name)
            if spots is None:
                # Nobody knows what a guard that failed would have found, so it is taken to be everything.
                spots = [Spot(0, len(text), "")]
            if spots and measure == "redact":
                cuts += spots
            if spots and (measure == "block" or (measure == "redact" and not _leaves_words(text, spots))):
                blocked.append(guard.name)
        left = (redacted(text, cuts).strip() or _NOTHING_LEFT) if cuts else text
        return Verdict(left, next(iter(blocked), None), tuple(flagged))

    async def check(self, text: str, place: Place) -> Verdict:
        """The same as `inspect`, without holding up other conversations."""
        is_long = len(text) > _LONGEST_INLINE
        slow = [
            each.name for each in self._at[place] if each.is_slow and (is_long or each.is_slow(text, place))
        ]
        if not (slow or is_long):
            return self.inspect(text, place)
        try:
            async with asyncio.timeout(_SECONDS_TO_ANSWER if slow else None):
                return await asyncio.to_thread(self.inspect, text, place)
        except TimeoutError:
            log.error("One of the guards %s gave no answer.", ", ".join(slow))
            return Verdict(_NOTHING_LEFT, slow[-1], (slow[-1],))

    def prepare(self) -> None:
        for guard in self.all:
            if guard.prepare:
                guard.prepare()


class Veil:
    """Swaps personal data for marks such as [email 1] in what a model is sent, and back in its answer."""

    def __init__(self, guards: Guards) -> None:
        self._guards = [guard for guard in guards.all if guard.veils]
        self._marks: dict[str, str] = {}
        self._hidden: dict[tuple[str, str], str] = {}
        self._counts: Counter[str] = Counter()

    def hide(self, text: str, place: Place) -> str:
        guards = [guard for guard in self._guards if guard.measure(place) == "redact"]
        spots = self._recognised(text) if guards else []
        for guard in guards:
            found = guard.spots(text, place)
            spots += [Spot(0, len(text), guard.name)] if found is None else found
        return _replaced(text, spots, lambda spot: self._mark(text[spot.start : spot.end], spot.kind))

    def reveal(self, text: str) -> str:
        """A model may write a mark in its own way, as [Email_1]."""
        return _MARK.sub(lambda mark: self._hidden.get(_key(mark[1], mark[2]), mark[0]), text)

    def _mark(self, value: str, kind: str) -> str:
        if value not in self._marks:
            kind = " ".join(re.findall(r"[^\W\d_]+", kind))[:60].strip() or "x"
            self._counts[kind.lower()] += 1
            number = str(self._counts[kind.lower()])
            self._marks[value], self._hidden[_key(kind, number)] = f"[{kind} {number}]", value
        return self._marks[value]

    def _recognised(self, text: str) -> list[Spot]:
        """A number that was called a phone number once is one wherever it comes back."""
        return [
            Spot(*found.span(), "")
            for value in self._marks
            if len(value) >= _SHORTEST_RECOGNISED and value in text
            for found in re.finditer(rf"(?<!\w){re.escape(value)}(?!\w)", text)
        ]


def _inspects(guard: Guard, place: Place) -> bool:
    return guard.measure(place) != "off" and not (guard.veils and guard.measure(place) == "redact")


def _leaves_words(text: str, spots: Iterable[Spot]) -> bool:
    return any(map(str.isalnum, redacted(text, spots)))


def _key(kind: str, number: str) -> tuple[str, str]:
    return re.sub(r"[ _-]", "", kind.lower()), number


def redacted(text: str, spots: Iterable[Spot]) -> str:
    return _replaced(text, spots, lambda spot: f"[{spot.kind}]" if spot.kind else "")


def _replaced(text: str, spots: Iterable[Spot], mark: Callable[[Spot], str]) -> str:
    """Spots that overlap become one, which keeps the kind of the first."""
    merged: list[Spot] = []
    for spot in sorted(spots, key=lambda each: (each.start, -each.end)):
        if merged and spot.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(merged[-1].end, spot.end))
        else:
            merged.append(spot)
    pieces, done = [], 0
    for spot in merged:
        pieces += [text[done : spot.start], mark(spot)]
        done = spot.end
    return "".join([*pieces, text[done:]])
