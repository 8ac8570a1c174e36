"""Staff answer a customer who asks for their data, or to be forgotten."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, select

from deskhand.connectors.mail.outbox import Outbox
from deskhand.core import audit
from deskhand.core.customers import Customer, OwnCustomers
from deskhand.core.erased import Erased
from deskhand.desk import Desk
from deskhand.edits import ARTICLES, EXAMPLES
from deskhand.errors import NotFound
from deskhand.knowledge.cache import Cache
from deskhand.office.privacy import copy, erasure, person, quotations, reads
from deskhand.office.privacy.mentions import Mentions
from deskhand.office.privacy.person import Person
from deskhand.office.staff import Staff
from deskhand.store import schema


@dataclass(frozen=True)
class Holdings:
    customer: Customer
    conversations: int
    tickets: int
    orders: int

    unfinished: Sequence[str]
    """What must be seen through before they can be erased."""

    elsewhere: Sequence[str]
    """Where they may be known too, out of the desk's reach."""


class Requests(Staff):
    """Each method takes a customer's id or e-mail address."""

    def __init__(self, desk: Desk, staff: str) -> None:
        super().__init__(desk, staff)
        self._desk, self._actor = desk, audit.staff(self._staff)

    async def look_up(self, who: str) -> Holdings:
        return await self._wiring.database.read(
            lambda db: self._holdings(db, person.find(db, self._wiring, who))
        )

    async def export(self, who: str) -> dict[str, Any]:
        def work(db: Connection) -> dict[str, Any]:
            found = person.find(db, self._wiring, who)
            audit.append(db, reads.EXPORTED, self._actor, self._wiring.clock(), customer_id=found.customer.id)
            return copy.of(db, found)

        return await self._wiring.database.write(work)

    async def erase(self, who: str) -> Holdings:
        """Gives what was there."""
        wiring = self._wiring
        mentions = await wiring.database.read(lambda db: Mentions(db, wiring, person.find(db, wiring, who)))

        def work(db: Connection) -> tuple[Holdings, set[str]]:
            found = person.find(db, wiring, who)
            erasure.check_can_go(db, found)
            held = self._holdings(db, found)
            # Files first: if one cannot be changed, the records that lead to it are still there.
            changed = quotations.withdraw(db, self._desk.engine.edits, found)
            self._empty_the_outbox(db, found)
            erasure.erase(db, found, self._actor, wiring.clock())
            mentions.blank(db)
            return held, changed

        held, changed = await wiring.database.write(work)
        await asyncio.to_thread(wiring.database.scrub)
        await self._unlearn(changed)
        return held

    async def allow(self, who: str) -> None:
        """For a customer who has come back."""

        def work(db: Connection) -> None:
            if not Erased(db).lift(who.strip()):
                raise NotFound("Nobody has been erased under that id or address.")
            audit.append(db, "allowed_again", self._actor, self._wiring.clock())

        await self._wiring.database.write(work)

    def _holdings(self, db: Connection, found: Person) -> Holdings:
        elsewhere = {each.name.partition(":")[0] for each in self._desk.engine.connectors}
        elsewhere |= {"your mailbox"} if self._wiring.settings.mail.host else set()
        elsewhere |= set() if isinstance(self._wiring.customers, OwnCustomers) else {"your own tables"}
        if folder := self._desk.engine.folder:
            elsewhere |= {f"the old {file.name}" for file in folder.left_by_a_move()}
        counts = len(found.conversations), len(found.tickets), len(found.orders)
        return Holdings(found.customer, *counts, found.unfinished(db), sorted(elsewhere))

    def _empty_the_outbox(self, db: Connection, found: Person) -> None:
        if isinstance(self._wiring.mailer, Outbox):
            row = schema.conversations.c
            given = db.scalars(select(row.contact).where(row.id.in_(found.conversations)))
            addresses = {each.lower() for each in (*found.names, *given) if each}
            self._wiring.mailer.discard(lambda recipient, date: recipient in addresses)

    async def _unlearn(self, places: set[str]) -> None:
        # A command has learnt nothing, and would leave on the disk what an earlier one had.
        cache = Cache(self._desk.engine.folder.cache if self._desk.engine.folder else None)
        if EXAMPLES in places:
            cache.forget("topics*")
            await self._desk.engine.sorters.relearn_topics()
        if ARTICLES in places:
            cache.forget("articles")
            await self._desk.engine.sorters.reread_articles()
