"""Turns the assistant on, off or to drafts on each channel, and shows how its drafts have fared."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection, func, select

from deskhand.config.channels import Mode
from deskhand.core import audit, modes
from deskhand.core.held import Fate
from deskhand.errors import InputError, NotFound, nearest
from deskhand.language.text import shorten
from deskhand.office.staff import Staff
from deskhand.store.tables.channels import drafts

DAYS_COUNTED = 30


@dataclass(frozen=True)
class Channel:
    name: str
    mode: Mode

    unchanged: int
    """Of the drafts of the last 30 days, as are the next two."""

    edited: int
    discarded: int

    @property
    def decided(self) -> int:
        return self.unchanged + self.edited + self.discarded


class Channels(Staff):
    async def all(self) -> list[Channel]:
        return await self._wiring.database.read(
            lambda db: [self._channel(db, name) for name in self._wiring.settings.channel_names]
        )

    async def set_mode(self, channel: str, mode: Mode) -> Channel:
        """It holds from the next message. Drafts that are waiting stay."""
        settings, known = self._wiring.settings, self._wiring.settings.channel_names
        if channel not in known:
            raise NotFound(f"There is no channel '{shorten(channel, 60)}'. {nearest(channel[:60], known)}")
        if mode != "on" and not settings.staff.enabled:
            raise InputError("This desk has no staff, so the assistant has to stay on.")

        def work(db: Connection) -> Channel:
            modes.choose(db, settings, channel, mode)
            audit.enter_change(db, channel, "mode_set", audit.staff(self._staff), self._wiring.clock(), mode)
            return self._channel(db, channel)

        return await self._wiring.database.write(work)

    def _channel(self, db: Connection, name: str) -> Channel:
        column, since = drafts.c, self._wiring.clock() - timedelta(days=DAYS_COUNTED)
        fates = (Fate.UNCHANGED, Fate.EDITED, Fate.DISCARDED)
        recent = column.fate.in_(fates), column.created_at >= since, column.channel == name
        counts = dict(
            db.execute(select(column.fate, func.count()).where(*recent).group_by(column.fate)).all()
        )
        return Channel(
            name, modes.of(db, self._wiring.settings, name), *(counts.get(fate, 0) for fate in fates)
        )
