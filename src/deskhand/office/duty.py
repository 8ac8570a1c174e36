"""What the inbox and the tickets share: being online, passing work on, and closing it."""

from collections.abc import Callable
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Self, TypeVar

from sqlalchemy import Connection, select

from deskhand.core import holding, queue
from deskhand.core.conversations import Conversation
from deskhand.core.names import Status
from deskhand.errors import Conflict, InputError, nearest
from deskhand.language import Phrase, Words
from deskhand.language.text import printable, shorten
from deskhand.office.accounts import login_of
from deskhand.office.staff import Staff
from deskhand.store.schema import presence, tickets
from deskhand.store.tables.accounts import accounts

T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)

_RENEWALS = 4
"""How often being online is written down, in the time that it takes to lapse."""


class Held(Conflict):
    """A colleague has the conversation."""

    def __init__(self, holder: str | None) -> None:
        super().__init__(f"{holder} has this conversation. Take it with force (--force) to work on it.")
        self.holder = holder


class OnDuty(Staff):
    """Using it counts as being online."""

    _is_attended = True

    def unattended(self) -> Self:
        """For a program. Customers must not be promised a wait because it is looking."""
        self._is_attended = False
        return self

    async def colleagues(self) -> list[str]:
        """Those with an account or, on a desk that has none, those who have used the inbox."""
        return await self._looking(_colleagues)

    async def teams(self) -> list[str]:
        """The desk's own, then any other that has a ticket."""
        return await self._looking(self._teams)

    def _teams(self, db: Connection) -> list[str]:
        # DISTINCT would read every ticket. This hops through the index, from one team to the next.
        found = [""]
        later = select(tickets.c.team).order_by(tickets.c.team).limit(1)
        while team := db.scalar(later.where(tickets.c.team > found[-1])):
            found.append(team)
        return list(dict.fromkeys([*self._wiring.settings.teams, *found[1:]]))

    def _recipient(self, db: Connection, colleague: str | None, team: str | None) -> tuple[str, str]:
        """The colleague and the team as the desk spells them. One of the two is empty."""
        if bool(colleague) == bool(team):
            raise InputError("Name either a colleague or a team.")
        if colleague:
            return _among(_colleagues(db), colleague, "colleague"), ""
        return "", _among(self._teams(db), team or "", "team")

    def _passed(self, colleague: str, team: str) -> str:
        if colleague == self._staff:
            return self._did("staff_note.taken")
        if colleague:
            return self._did("staff_note.to_colleague", colleague=colleague)
        return self._did("staff_note.to_team", team=self._wiring.language.name(team))

    def _check_holder(self, conversation: Conversation) -> None:
        if conversation.status is Status.STAFF and conversation.assignee != self._staff:
            raise Held(conversation.assignee)

    def _close(self, db: Connection, conversation: Conversation, now: datetime) -> None:
        holding.resolve(db, conversation, self._did("note.resolved"), now)

    def _did(self, key: str, **values: Words) -> str:
        return self._wiring.note(Phrase(key, staff=self._staff, **values))

    async def _at_work(self, work: Callable[[Connection, datetime], T]) -> T:
        def online(db: Connection) -> T:
            now = self._wiring.clock()
            if self._is_attended:
                queue.mark_online(db, self._staff, now)
            return work(db, now)

        return await self._wiring.database.write(online)

    async def _looking(self, work: Callable[[Connection], T]) -> T:
        """Only reads, as a rule: an open console looks every few seconds."""
        last_seen = select(presence.c.seen_at).where(presence.c.staff == self._staff)
        seen_at, found = await self._wiring.database.read(lambda db: (db.scalar(last_seen), work(db)))
        fresh_for = timedelta(minutes=self._wiring.settings.staff.away_after_minutes) / _RENEWALS
        if self._is_attended and (seen_at is None or self._wiring.clock() - seen_at >= fresh_for):
            await self._at_work(lambda db, now: None)
        return found


def chosen(kind: type[Choice], name: str, what: str) -> Choice:
    return kind(_among(list(kind), name, what))


def _colleagues(db: Connection) -> list[str]:
    names = db.scalars(select(accounts.c.name)).all() or db.scalars(select(presence.c.staff)).all()
    return sorted(names, key=login_of)


def _among(names: list[str], given: str, what: str) -> str:
    for name in names:
        if login_of(name) == login_of(given):
            return name
    shown = shorten(printable(given), 60)
    raise InputError(f"There is no {what} '{shown}'. {nearest(shown, names)}")
