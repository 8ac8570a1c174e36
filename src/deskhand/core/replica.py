"""A stored copy of records that another system keeps.

Customers and orders are read inside write transactions, where nothing may wait for a network. So they are
only ever read from the copy, which is refreshed beforehand: once a turn, and before an approved action runs.
"""

import logging
from collections.abc import Collection
from typing import Protocol, runtime_checkable

from deskhand.core.context import Context
from deskhand.core.results import Unavailable
from deskhand.core.wiring import Wiring
from deskhand.language.values import emails

log = logging.getLogger(__name__)


@runtime_checkable
class Replica(Protocol):
    async def refresh(self, wiring: Wiring, who: str) -> Collection[str]:
        """Copies what is kept under a customer's id or an address, and gives that person's other names.

        Raises `Unavailable` if it cannot.
        """

    async def tend(self, wiring: Wiring) -> None:
        """Before each turn, sees to the records that are nobody's own."""


class Refreshed(dict[str, bool]):
    """Whose records have been asked for on one occasion, and whether they came."""

    @staticmethod
    def of(ctx: Context) -> "Refreshed":
        found: Refreshed = ctx.scratch.setdefault(Refreshed, Refreshed())
        return found

    async def fetch(self, wiring: Wiring, who: str) -> bool:
        """False if the copy may be out of date, or lack somebody who exists."""
        replica: Replica | None = wiring.services.get(Replica)
        if replica and who not in self:
            try:
                self.update(dict.fromkeys([who, *await replica.refresh(wiring, who)], True))
            except Unavailable as fault:
                log.warning("A customer's records could not be refreshed. %s", wiring.note(fault.say))
                self[who] = False
        return self.get(who, True)


async def refresh(wiring: Wiring, ctx: Context) -> None:
    for who in _concerned(ctx):
        await Refreshed.of(ctx).fetch(wiring, who)


async def tend(wiring: Wiring) -> None:
    if replica := wiring.services.get(Replica):
        await replica.tend(wiring)


def is_stale(ctx: Context) -> bool:
    return not all(Refreshed.of(ctx).get(who, True) for who in _concerned(ctx))


def require_fresh(ctx: Context) -> None:
    """An old copy would call a parcel undispatched, and a missing one would call a customer a stranger."""
    if is_stale(ctx):
        raise Unavailable


def addresses_in(text: str) -> list[str]:
    """A code goes to the first, and an order or a PIN goes with the last."""
    found = emails(text)
    return list(dict.fromkeys(each.lower() for each in found[:1] + found[-1:]))


def _concerned(ctx: Context) -> list[str]:
    if ctx.customer:
        return [ctx.customer.id]
    return [ctx.sender] if ctx.sender else next(filter(None, map(addresses_in, ctx.heard)), [])
