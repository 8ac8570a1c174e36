"""Lays out charts. Places are percentages, so that a chart fits any width and its text keeps its size."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count

from babel.dates import format_date

_MOST_RULES = 4
_MOST_DATES = 4
_SHARE_FILLED = 0.72


@dataclass(frozen=True)
class Series:
    label: str

    tone: str
    """The class that colours it."""

    values: Sequence[int]

    @property
    def total(self) -> int:
        return sum(self.values)


@dataclass(frozen=True)
class Block:
    tone: str
    title: str
    x: str
    y: str
    width: str
    height: str


@dataclass(frozen=True)
class Tick:
    label: str
    at: str


@dataclass(frozen=True)
class Columns:
    """A stack for each day."""

    days: Sequence[date]
    series: Sequence[Series]
    shown: Callable[[int], str] = "{:,}".format

    @property
    def total(self) -> int:
        return sum(each.total for each in self.series)

    @property
    def labels(self) -> list[str]:
        return [format_date(day, "d MMM", "en") for day in self.days]

    def rules(self) -> list[Tick]:
        step, top = self._scale()
        return [Tick(self.shown(value), _percent(1 - value / top)) for value in range(0, top + 1, step)]

    def dates(self) -> list[Tick]:
        """Counted back from today, which always has one."""
        labels, days = self.labels, len(self.days)
        places = range(days - 1, -1, -math.ceil(days / _MOST_DATES))
        return [Tick(labels[place], _percent((place + 0.5) / days)) for place in places]

    def blocks(self) -> Iterator[Block]:
        (_, top), slot = self._scale(), 1 / len(self.days)
        for place, label in enumerate(self.labels):
            x, reached = (place + (1 - _SHARE_FILLED) / 2) * slot, 0
            for each in self.series:
                if value := each.values[place]:
                    reached += value
                    box = x, 1 - reached / top, slot * _SHARE_FILLED, value / top
                    yield Block(each.tone, f"{label}, {each.label}: {self.shown(value)}", *map(_percent, box))

    def _scale(self) -> tuple[int, int]:
        """A round step between rules, and the value at the top one."""
        peak = max(1, *map(sum, zip(*(each.values for each in self.series), strict=True)))
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(each for each in steps if each * _MOST_RULES >= peak)
        return step, math.ceil(peak / step) * step


def _percent(share: float) -> str:
    return f"{share:.2%}"
