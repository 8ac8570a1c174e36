"""An admin looking after who may work at the desk: people, and the API keys of other systems."""

import asyncio
import secrets
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, select

from deskhand.core import audit
from deskhand.core.identity.hashes import hashed
from deskhand.errors import InputError, NotFound, nearest
from deskhand.language.text import printable, shorten
from deskhand.office import accounts
from deskhand.office.accounts import Member, Role, login_of
from deskhand.office.staff import Staff
from deskhand.store.tables import accounts as tables

SHORTEST_PASSWORD, LONGEST_PASSWORD = 12, 256
LONGEST_NAME = 60

_FEWEST_DIFFERENT_CHARACTERS = 5
# Without those that look alike, since a colleague may have to copy it by eye.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


@dataclass(frozen=True)
class Holder(Member):
    """Of an account or a key."""

    created_at: datetime
    signed_in_at: datetime | None = None


def random_password() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(5)) for _ in range(4))


class Team(Staff):
    """Names are compared without regard to case. Whoever calls this has checked that an admin asks."""

    async def people(self) -> list[Holder]:
        return await self._wiring.database.read(_people)

    async def add(self, name: str, password: str, role: Role | None = None) -> Member:
        """Without a role, the first account is an admin and the rest are agents."""
        stored = await _hash_of(password, name)

        def work(db: Connection) -> Member:
            member = Member(_free_name(db, name), role or (Role.AGENT if accounts.count(db) else Role.ADMIN))
            accounts.add(db, member, stored, self._wiring.clock())
            self._record(db, "account_added", member)
            return member

        return await self._wiring.database.write(work)

    async def remove(self, name: str) -> None:
        def work(db: Connection) -> None:
            person = _named(_people(db), name, "account")
            _keep_an_admin(db, person)
            accounts.end_sessions(db, person.name)
            db.execute(tables.accounts.delete().where(tables.accounts.c.login == login_of(person.name)))
            self._record(db, "account_removed", person)

        await self._wiring.database.write(work)

    async def set_role(self, name: str, role: Role) -> None:
        def work(db: Connection) -> None:
            person = _named(_people(db), name, "account")
            if person.role is not role:
                _keep_an_admin(db, person)
                _change(db, person, role=role)
                self._record(db, "role_changed", Member(person.name, role))

        await self._wiring.database.write(work)

    async def set_password(self, name: str, password: str) -> None:
        """Signs them out everywhere."""
        stored = await _hash_of(password, name)

        def work(db: Connection) -> None:
            person = _named(_people(db), name, "account")
            _change(db, person, password_hash=stored)
            accounts.end_sessions(db, person.name)
            self._record(db, "password_changed", person)

        await self._wiring.database.write(work)

    async def keys(self) -> list[Holder]:
        return await self._wiring.database.read(_keys)

    async def add_key(self, name: str, role: Role) -> str:
        """Gives the key, which cannot be had again."""

        def work(db: Connection) -> str:
            holder = Member(_free_name(db, name), role)
            self._record(db, "key_added", holder)
            return accounts.add_key(db, holder, self._wiring.clock())

        return await self._wiring.database.write(work)

    async def remove_key(self, name: str) -> None:
        def work(db: Connection) -> None:
            holder = _named(_keys(db), name, "key")
            db.execute(tables.api_keys.delete().where(tables.api_keys.c.name == holder.name))
            self._record(db, "key_removed", holder)

        await self._wiring.database.write(work)

    def _record(self, db: Connection, event: str, whose: Member) -> None:
        audit.enter_change(db, whose.name, event, audit.staff(self._staff), self._wiring.clock(), whose.role)


def _people(db: Connection) -> list[Holder]:
    rows = db.execute(select(tables.accounts).order_by(tables.accounts.c.login))
    return [Holder(row.name, Role(row.role), row.created_at, row.signed_in_at) for row in rows]


def _keys(db: Connection) -> list[Holder]:
    rows = db.execute(select(tables.api_keys).order_by(tables.api_keys.c.name))
    return [Holder(row.name, Role(row.role), row.created_at) for row in rows]


def _named(holders: list[Holder], name: str, kind: str) -> Holder:
    login, quoted = login_of(name), shorten(printable(name), LONGEST_NAME)
    for holder in holders:
        if login_of(holder.name) == login:
            return holder
    raise NotFound(f"There is no {kind} '{quoted}'. {nearest(quoted, (each.name for each in holders))}")


def _free_name(db: Connection, name: str) -> str:
    """People and keys are told apart in the audit trail by their names alone."""
    name = " ".join(name.split())
    if not (name.isprintable() and login_of(name) and len(name) <= LONGEST_NAME):
        raise InputError(f"A name needs 1 to {LONGEST_NAME} printable characters.")
    for kind, holders in (("an account", _people(db)), ("a key", _keys(db))):
        if login_of(name) in (login_of(each.name) for each in holders):
            raise InputError(f"There is already {kind} named '{name}'. Choose another name.")
    return name


def _keep_an_admin(db: Connection, leaving: Holder) -> None:
    if [each for each in _people(db) if each.is_admin] == [leaving]:
        raise InputError(f"{leaving.name} is the last admin. Make somebody else an admin first.")


def _change(db: Connection, person: Member, **values: str) -> None:
    db.execute(tables.accounts.update().where(tables.accounts.c.login == login_of(person.name)), values)


async def _hash_of(password: str, name: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise InputError(f"A password needs {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
    if printable(password) != password or "\n" in password:
        raise InputError("That password has characters that cannot be typed into the sign-in form.")
    if len(set(password)) < _FEWEST_DIFFERENT_CHARACTERS or login_of(password) == login_of(name):
        raise InputError("That password is too easy to guess. A few unrelated words make a good one.")
    return await asyncio.to_thread(hashed, password)
