"""The days that a report covers, as the team's own calendar has them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import IntEnum
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, case

from deskhand.core.spending import day_of
from deskhand.core.wiring import Wiring


class Span(IntEnum):
    WEEK = 7
    MONTH = 30
    QUARTER = 90


@dataclass(frozen=True)
class Period:
    days: Sequence[date]
    zone: ZoneInfo
    now: datetime

    @staticmethod
    def ending_today(span: Span, wiring: Wiring) -> "Period":
        now, settings = wiring.clock(), wiring.settings
        days = [day_of(now, settings) - timedelta(days=ago) for ago in reversed(range(span))]
        return Period(days, ZoneInfo(settings.staff.timezone), now)

    @property
    def start(self) -> datetime:
        return self._midnight(self.days[0])

    def place_of(self, moment: ColumnElement[datetime]) -> ColumnElement[int]:
        """Which of the days a moment is in. SQLite knows no time zones, and a day may have 23 hours."""
        starts = [(moment >= self._midnight(day), place) for place, day in enumerate(self.days)]
        return case(*reversed(starts))

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.zone)
