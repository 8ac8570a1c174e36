"""Checks staff's passwords, so slowly after a few mistakes that guessing does not pay."""

import asyncio
from bisect import bisect_left
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from deskhand.core.identity import attempts
from deskhand.core.identity.hashes import matches
from deskhand.core.wiring import Wiring
from deskhand.errors import InputError
from deskhand.language.text import printable
from deskhand.office import accounts
from deskhand.office.accounts import digest, login_of
from deskhand.store.tables.accounts import accounts as table

# Wrong tries. One address runs out long before it has used up a name for everybody else.
_AT_A_NAME_FROM_AN_ADDRESS, _FROM_AN_ADDRESS, _AT_A_NAME = 5, 30, 40
_WITHIN = timedelta(minutes=15)
_MINUTES_A_DAY = 24 * 60


class WrongPassword(InputError):
    def __init__(self) -> None:
        super().__init__("That name and password don't match.")


class TooManyTries(InputError):
    def __init__(self, minutes: int) -> None:
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        wait = f"about {round(minutes / 60)} hours" if minutes >= 120 else wait
        super().__init__(f"Too many wrong tries. Try again in {wait}, or ask an admin for a new password.")
        self.seconds = minutes * 60


@dataclass(frozen=True)
class _Try:
    stored: str | None

    limits: dict[str, int]
    """The most wrong tries, by what they are counted against."""


async def sign_in(wiring: Wiring, name: str, password: str, address: str) -> str:
    """Gives a session's token. A name that is not known takes the same steps, and fails the same way."""
    stored = await check_password(wiring, name, password, address)
    life = timedelta(hours=wiring.settings.web.session_hours)

    def work(db: Connection) -> str:
        # While it was being checked, the password may have been changed to shut this very person out.
        unchanged = table.update().where(table.c.login == login_of(name), table.c.password_hash == stored)
        seen = {"last_address": digest(address), "signed_in_at": wiring.clock()}
        if not db.execute(unchanged, seen).rowcount:
            raise WrongPassword
        return accounts.begin_session(db, name, life, wiring.clock())

    return await wiring.database.write(work)


async def check_password(wiring: Wiring, name: str, password: str, address: str) -> str:
    """Gives the hash that it matches."""
    database, now = wiring.database, wiring.clock()

    def count(db: Connection) -> tuple[str | None, str]:
        allowed = _allowed(db, name, address, now)
        return allowed.stored, attempts.count(db, allowed.limits, now)

    # A reader turns away a flood first, so that it never keeps customers' writes waiting.
    await database.read(lambda db: _allowed(db, name, address, now))
    stored, attempt = await database.write(count)
    if not await asyncio.to_thread(matches, stored, printable(password)) or stored is None:
        raise WrongPassword
    await database.write(lambda db: attempts.forgive(db, attempt))
    return stored


def _allowed(db: Connection, name: str, address: str, now: datetime) -> _Try:
    login = login_of(name)
    account = db.execute(select(table).where(table.c.login == login)).first()
    stored = account.password_hash if account else None
    # Guesses at an old password say nothing of a new one, so an admin's reset lifts the lock.
    target = f"staff\n{login}\n{stored}"
    limits = {
        f"{target}\n{address}": _AT_A_NAME_FROM_AN_ADDRESS,
        f"staff-address\n{address}": _FROM_AN_ADDRESS,
    }
    if not (account and account.last_address == digest(address)):
        limits[target] = _AT_A_NAME

    def is_free_after(minutes: int) -> bool:
        then = now + timedelta(minutes=minutes)
        return not any(
            attempts.are_spent(db, subject, most, _WITHIN, then) for subject, most in limits.items()
        )

    if not is_free_after(0):
        raise TooManyTries(bisect_left(range(_MINUTES_A_DAY), True, key=is_free_after))
    return _Try(stored, limits)
