"""Rate limits, counted by the minute."""

from collections import Counter

from fastapi import HTTPException

from deskhand.core.wiring import Clock


class Allowances:
    """All counts start again each minute, so memory holds one minute's callers at most."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._since = clock, clock()
        self._spent: Counter[str] = Counter()

    def spend(self, who: str, most: int) -> None:
        now = self._clock()
        if not 0 <= (now - self._since).total_seconds() < 60:
            self._since, self._spent = now, Counter()
        self._spent[who] += 1
        if self._spent[who] > most:
            wait = 60 - (now - self._since).seconds
            message = f"Too many requests. Try again in {wait} seconds."
            raise HTTPException(429, message, {"Retry-After": str(wait)})
