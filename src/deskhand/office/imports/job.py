"""One import under way: its file, its faults so far, and its report."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from deskhand.core.wiring import Wiring
from deskhand.errors import InputError
from deskhand.knowledge.embedding import Progress
from deskhand.office.imports.dates import Dates
from deskhand.office.imports.numbers import Numbers
from deskhand.office.imports.records import Record
from deskhand.office.imports.report import Report
from deskhand.sheets import Header, Layout, Row

MOST_FAULTS = 10


@dataclass(frozen=True)
class Sheet:
    """A file, or records that a program has sent."""

    name: str
    rows: Callable[[Layout], Iterable[Row]]

    place: str = "line"
    """What the number of a bad row counts."""


@dataclass
class Job:
    wiring: Wiring
    sheet: Sheet
    layout: Layout
    foreign: Sequence[str]
    numbers: Numbers
    dates: Dates
    report: Report
    progress: Progress
    _faults: dict[int, str] = field(default_factory=dict)

    @cached_property
    def now(self) -> datetime:
        return self.wiring.clock()

    def records(self) -> Iterator[Record]:
        header, doing = None, f"Reading {self.report.kind}"
        for count, row in enumerate(self.sheet.rows(self.layout), 1):
            if row.header is not header:
                self._begin(header := row.header)
            if count % 500 == 0:
                self.progress(doing, row.line, max(row.last_line, row.line + 1))
            yield Record(row, self.numbers, self.dates)
        self.progress(doing, 1, 1)
        if header is None:
            raise InputError(f"{self.sheet.name} has no {self.report.kind}.")

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Goes on past a bad row, so that one run names them all."""
        try:
            yield
        except InputError as error:
            self._faults.setdefault(line, str(error))

    def check(self) -> None:
        if self._faults:
            count, shown = len(self._faults), sorted(self._faults.items())[:MOST_FAULTS]
            rows = "rows" if count > 1 else "row"
            lines = [
                f"Nothing was imported. {self.sheet.name} has {count:,} bad {rows}:",
                *(f"  {self.sheet.place} {line}: {cause}" for line, cause in shown),
                *([f"  and {count - len(shown):,} more."] if count > len(shown) else []),
            ]
            raise InputError("\n".join(lines))

    def _begin(self, header: Header) -> None:
        if foreign := next(filter(header.has, self.foreign), None):
            raise InputError(
                f"{self.sheet.name} has a column '{foreign}', so it does not look like {self.report.kind}. "
                "Name the right kind, or remove the column."
            )
        self.report.saw(header)
