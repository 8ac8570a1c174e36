"""Pages of lists that may be any length. Each page reads a bounded stretch of an index."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Connection,
    Row,
    and_,
    case,
    literal,
    select,
    tuple_,
    union_all,
)

from deskhand.errors import InputError
from deskhand.language.text import printable

T = TypeVar("T")

Condition = ColumnElement[bool]

PAGE_SIZE = 25
_MOST_SIFTED = 1000


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]

    next: str | None
    """Gives the following page, as `after`. A page that was filtered may be short and still have one."""


@dataclass(frozen=True)
class Lane:
    """Rows that an index gives in order. A list is some lanes, one after another."""

    key: ColumnElement[Any]
    moment: ColumnElement[Any]

    stretches: Sequence[Condition]
    """The parts of the index to read, which are merged."""

    sieve: Sequence[Condition] = ()
    """What the index cannot tell, and so is asked of each row."""

    newest_first: bool = False


def unindexed(column: ColumnElement[Any]) -> ColumnElement[Any]:
    """Keeps SQLite, which has no statistics, from choosing this column's index over a better one."""
    return column.concat("")


def walk(
    db: Connection,
    lanes: Sequence[Lane],
    after: str | None = None,
    *,
    size: int = PAGE_SIZE,
    most_sifted: int = _MOST_SIFTED,
) -> Page[str]:
    """A page of keys. It ends early, rather than look at more than `most_sifted` rows."""
    keys: list[str] = []
    last: tuple[int, Row[Any]] | None = None
    with closing(_rows(db, lanes, after, size + 1, most_sifted + 1)) as rows:
        for seen, (number, row) in enumerate(rows):
            if last and (seen >= most_sifted or (row.fits and len(keys) == size)):
                return Page(keys, f"{last[0]}~{last[1].moment.isoformat()}~{last[1].key}")
            keys += [row.key] if row.fits else []
            last = number, row
    return Page(keys, None)


def _rows(
    db: Connection, lanes: Sequence[Lane], after: str | None, size: int, most_sifted: int
) -> Generator[tuple[int, Row[Any]], None, None]:
    first, place = _place(after) if after else (0, None)
    for number, lane in enumerate(lanes[first:], first):
        query = _query(lane, place if number == first else None)
        with db.execute(query.limit(most_sifted if lane.sieve else size)) as rows:
            yield from ((number, row) for row in rows)


def _query(lane: Lane, place: tuple[datetime, str] | None) -> CompoundSelect[Any]:
    fits = case((and_(*lane.sieve), 1), else_=0) if lane.sieve else literal(1)
    query = select(lane.moment.label("moment"), lane.key.label("key"), fits.label("fits"))
    if place:
        here, there = (
            tuple_(lane.moment, lane.key),
            tuple_(literal(place[0], lane.moment.type), literal(place[1])),
        )
        query = query.where(here < there if lane.newest_first else here > there)
    merged = union_all(*(query.where(stretch) for stretch in lane.stretches))
    order = merged.selected_columns.moment, merged.selected_columns.key
    return merged.order_by(*(column.desc() if lane.newest_first else column for column in order))


def _place(after: str) -> tuple[int, tuple[datetime, str]]:
    try:
        lane, moment, key = printable(after).split("~", 2)
        return abs(int(lane)), (datetime.fromisoformat(moment).astimezone(UTC), key)
    except (ValueError, OverflowError):
        raise InputError("That is not a page of this list. Start again from the first.") from None
