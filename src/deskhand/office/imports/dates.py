"""Dates as people save them: 2026-11-16, 16.11.2026, 11/16/2026, 16 Nov 2026, or Excel's count of days."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo

from dateutil import parser

from deskhand.errors import InputError

DateOrder = Literal["day-first", "month-first"]

_YEARS = range(1970, 2200)
_YEAR_LAST = re.compile(r"(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|(?<!-)\d\d)(?!\d)[.,]?(.*)")
_YEAR_FIRST_OR_MONTH_NAMED = re.compile(r"^\d{4}[./-]\d|^[^:]*[A-Za-z]{3}")
_EXCEL_DAYS = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")


class Dates:
    """Reads one file's dates. A day past the twelfth shows how to read the others."""

    def __init__(self, zone: str, order: DateOrder | None = None) -> None:
        self._zone = ZoneInfo(zone)
        self._order = order
        self._orders_seen: set[DateOrder] = set()
        self._in_doubt = self._settled = False

    def settle(self) -> bool:
        """Weighs the whole file's evidence, and says whether some cells must be read again."""
        if self._order is None and len(self._orders_seen) == 1:
            [self._order] = self._orders_seen
        self._settled = True
        return self._in_doubt

    def moment(self, cell: str) -> datetime:
        try:
            found = self._read(cell)
        except (ValueError, OverflowError):
            found = None
        if found is None or found.year not in _YEARS:
            raise InputError("is not a date. Write it as 2026-11-16 or 2026-11-16 21:35.")
        return found.replace(microsecond=0, tzinfo=found.tzinfo or self._zone).astimezone(UTC)

    def _read(self, cell: str) -> datetime | None:
        if parts := _YEAR_LAST.fullmatch(cell):
            day, month = self._day_and_month(int(parts[1]), int(parts[3]), dotted=parts[2] == ".")
            year = datetime.strptime(f"{parts[4]}Z", "%y%z").year if len(parts[4]) == 2 else parts[4]
            return _parse(f"{year}-{month:02}-{day:02}{parts[5]}")
        if _EXCEL_DAYS.fullmatch(cell):
            seconds = round(float(cell.replace(",", ".")) * 86400)
            return datetime(1899, 12, 30, tzinfo=self._zone) + timedelta(seconds=seconds)
        if re.fullmatch(r"1\d{9}", cell):
            return datetime.fromtimestamp(int(cell), UTC)
        return (
            _parse(cell) if _YEAR_FIRST_OR_MONTH_NAMED.search(cell) or re.fullmatch(r"\d{8}", cell) else None
        )

    def _day_and_month(self, first: int, second: int, dotted: bool) -> tuple[int, int]:
        order = self._order
        if max(first, second) > 12:
            order = "day-first" if first > 12 else "month-first"
            self._orders_seen.add(order)
        elif order is None and first != second:
            self._in_doubt = True
            # Nobody who writes dots puts the month first.
            if self._settled and not dotted:
                raise InputError("may have its day or its month first. Add --dates day-first or month-first.")
        return (second, first) if order == "month-first" else (first, second)


def _parse(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    # dateutil fills in what a text leaves out, which two different defaults bring to light.
    one, other = (
        parser.parse(text, default=datetime.fromisoformat(default), tzinfos=_zone)
        for default in ("2000-01-01", "2004-03-03")
    )
    return one if one == other and not re.search(r"(UTC|GMT)[+-]0*[1-9]", text) else None


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if name and offset is None:
        raise InputError(f"has the zone {name}, a name that several share. Write an offset, such as -05:00.")
    return None if offset is None else timezone(timedelta(seconds=offset))
