"""Keeps the copy fresh: a person's records before each of their turns, and the catalogue now and then."""

from collections.abc import Collection
from functools import partial

from deskhand.connectors.shopify import orders, people, records
from deskhand.connectors.shopify.api import Api
from deskhand.connectors.shopify.catalogue import Catalogue
from deskhand.core.customers import Customer
from deskhand.core.invoke import invoke
from deskhand.core.wiring import Wiring
from deskhand.skills.shop.orders import Order


class StoreReplica:
    def __init__(self, api: Api, catalogue: Catalogue) -> None:
        self._api, self._catalogue = api, catalogue

    async def refresh(self, wiring: Wiring, who: str) -> Collection[str]:
        who = people.plain_name(who)
        with self._api.within_a_turn(wiring.clock):
            customer, theirs = await invoke(partial(self._read, who), self._api.seconds)
        await wiring.database.write(partial(records.keep, who=who, customer=customer, theirs=theirs))
        return [customer.id, customer.email or customer.id] if customer else []

    async def tend(self, wiring: Wiring) -> None:
        await self._catalogue.tend(wiring)

    def _read(self, who: str) -> tuple[Customer | None, list[Order]]:
        if customer := people.find(self._api, who):
            return customer, orders.of_customer(self._api, customer)
        # Somebody who has only ever bought as a guest goes by their address.
        guest = Customer(who, email=who)
        theirs = orders.of_customer(self._api, guest) if "@" in who else []
        return (guest if theirs else None), theirs
