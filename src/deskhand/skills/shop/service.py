"""What the shop is wired with."""

from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from deskhand.core.customers import Customers
from deskhand.skills.shop.ledger import Refund
from deskhand.skills.shop.orders import Orders


@runtime_checkable
class Payments(Protocol):
    def refund(self, refund: Refund) -> Awaitable[None] | None:
        """Pays a refund, with `refund.id` as the idempotency key. It may be async.

        Raise `Refused` if it never will be paid, or `Unavailable` if surely nothing was paid and it may be
        tried again. After anything else, nobody knows, and staff are asked to find out.
        """


@dataclass(frozen=True)
class Shop:
    customers: Customers
    orders: Orders

    payments: Payments | None
    """Without one, staff pay each refund."""
