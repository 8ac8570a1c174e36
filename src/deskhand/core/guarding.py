"""Guards look at text on its way in and out. Each may block it, redact it or flag it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from deskhand.config.guards import Measure


class Place(StrEnum):
    MESSAGES = "messages"

    SOURCES = "sources"
    """Articles and tools' results, on their way to a model."""

    REPLIES = "replies"


class Spot(NamedTuple):
    start: int
    end: int
    kind: str


@dataclass(frozen=True)
class Guard:
    name: str
    find: Callable[[str, Place], Iterable[Spot]]
    measures: Mapping[Place, Measure]

    veils: bool = False
    """What it redacts is only hidden from models. Staff and tools still get it."""


@dataclass(frozen=True)
class Verdict:
    text: str
    blocked_by: str | None = None
    flagged_by: tuple[str, ...] = ()


class Guards:
    def __init__(self, guards: Sequence[Guard] = ()) -> None:
        self.all = guards

    def inspect(self, text: str, place: Place) -> Verdict:
        flagged: list[str] = []
        blocked: list[str] = []
        for guard in self.all:
            measure = guard.measures.get(place, "off")
            if measure == "off" or (measure == "redact" and guard.veils):
                continue
            spots = list(guard.find(text, place))
            if measure == "redact":
                text = _replaced(text, spots, lambda spot: f"[{spot.kind}]")
            elif spots:
                (blocked if measure == "block" else flagged).append(guard.name)
        return Verdict(text, next(iter(blocked), None), tuple(flagged))


class Veil:
    """Swaps personal data for marks such as [email 1] in one request to a model, and back in its answer."""

    def __init__(self, guards: Guards) -> None:
        self._guards = [guard for guard in guards.all if guard.veils]
        self._marks: dict[str, str] = {}

    def hide(self, text: str, place: Place) -> str:
        for guard in self._guards:
            if guard.measures.get(place) == "redact":
                text = self._marked(text, guard.find(text, place))
        return text

    def reveal(self, text: str) -> str:
        for hidden, mark in self._marks.items():
            text = text.replace(mark, hidden)
        return text

    def _marked(self, text: str, spots: Iterable[Spot]) -> str:
        def mark(spot: Spot) -> str:
            return self._marks.setdefault(
                text[spot.start : spot.end], f"[{spot.kind} {len(self._marks) + 1}]"
            )

        return _replaced(text, spots, mark)


def _replaced(text: str, spots: Iterable[Spot], mark: Callable[[Spot], str]) -> str:
    pieces, done = [], 0
    for spot in sorted(spots):
        if spot.start >= done:
            pieces += [text[done : spot.start], mark(spot)]
        done = max(done, spot.end)
    return "".join([*pieces, text[done:]])
