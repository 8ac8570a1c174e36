"""Opening hours, written as `mon-fri = "09:00-12:00, 13:00-17:00"`."""

import re
from collections.abc import Collection, Mapping
from datetime import date, datetime, time, timedelta

from deskhand.errors import nearest

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_SPAN = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)\s*[-–]\s*([01]?\d|2[0-4]):([0-5]\d)")

Shift = tuple[int, timedelta, timedelta]
"""A weekday, and how long after its midnight the desk opens and closes."""


def parse_hours(hours: Mapping[str, str]) -> list[Shift]:
    return [
        (day, *_span(span))
        for days, spans in hours.items()
        for day in _days(days)
        for span in spans.split(",")
    ]


def next_opening(hours: Mapping[str, str], holidays: Collection[date], now: datetime) -> datetime | None:
    """When staff are next at work, in `now`'s zone, or None if they are now. No hours means all day."""
    shifts = parse_hours(hours or {"mon-sun": "00:00-24:00"})
    # Yesterday comes first, because its shift may run past midnight.
    for ahead in range(-1, 7 * (len(holidays) + 1) + 1):
        midnight = datetime.combine(now.date() + timedelta(days=ahead), time(), now.tzinfo)
        for day, opens, closes in sorted(shifts):
            if day == midnight.weekday() and midnight.date() not in holidays and now < midnight + closes:
                return midnight + opens if now < midnight + opens else None
    return None


def _days(text: str) -> list[int]:
    names = [name.strip()[:3].lower() for name in text.split("-", 1)]
    for name in names:
        if name not in _DAYS:
            raise ValueError(f"'{text}' is not a day or a range of days. {nearest(name, _DAYS)}")
    first, last = _DAYS.index(names[0]), _DAYS.index(names[-1])
    return [(first + step) % 7 for step in range((last - first) % 7 + 1)]


def _span(text: str) -> tuple[timedelta, timedelta]:
    match = _SPAN.fullmatch(text.strip())
    if match is None:
        raise ValueError(f"'{text.strip()}' is not a span of hours. Write it as 09:00-17:00.")
    opens, closes = (timedelta(hours=int(match[at]), minutes=int(match[at + 1])) for at in (1, 3))
    return opens, closes if closes > opens else closes + timedelta(days=1)
