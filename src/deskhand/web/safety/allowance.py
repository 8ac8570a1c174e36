"""Rate limits, counted by the minute."""

import math
from collections import Counter
from datetime import datetime, timedelta
from functools import partial

from fastapi import HTTPException

from deskhand.core.wiring import Wiring

_WINDOW = timedelta(minutes=1)


class Allowances:
    """All counts start again each minute, so memory holds one minute's callers at most."""

    def __init__(self, wiring: Wiring) -> None:
        self._clock, self._database, self._since = wiring.clock, wiring.database, wiring.clock()
        self._spent: Counter[str] = Counter()

    async def spend(self, who: str, most: int) -> None:
        now = self._clock()
        if not self._since <= now < self._since + _WINDOW:
            self._since, self._spent = now, Counter()
        # Counted here first, so that a flood is refused without troubling the database.
        self._spent[who] += 1
        _check(self._spent[who], most, self._since + _WINDOW, now)
        if self._database.backend.is_shared:
            from deskhand.store.allowances import spend

            spent, until = await self._database.read(partial(spend, who=who, now=now, window=_WINDOW))
            _check(spent, most, until, now)


def _check(spent: int, most: int, until: datetime, now: datetime) -> None:
    if spent > most:
        wait = math.ceil((until - now).total_seconds())
        raise HTTPException(
            429, f"Too many requests. Try again in {wait} seconds.", {"Retry-After": str(wait)}
        )
