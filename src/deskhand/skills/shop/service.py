"""What the shop is wired with."""

from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

from deskhand.core.customers import Customers
from deskhand.skills.shop.ledger import Refund
from deskhand.skills.shop.orders import Orders


@dataclass(frozen=True)
class Payout:
    """A refund as its gateway has it."""

    status: Literal["pending", "done", "failed"]

    reference: str = ""
    """The gateway's own id for it."""

    why: str = ""
    """For staff: why it has failed, or what a pending one needs of them."""


@runtime_checkable
class Payments(Protocol):
    def refund(self, refund: Refund) -> Awaitable[Payout | None] | Payout | None:
        """Pays a refund, with `refund.id` as the idempotency key. It may be async. None means paid.

        Raise `Refused` if it never will be paid, `NeedsPerson` if staff must pay it by hand, or `Unavailable`
        if surely nothing was paid and it may be tried again. After anything else, nobody knows, and staff are
        asked to find out.
        """


@runtime_checkable
class TraceablePayments(Payments, Protocol):
    def find(self, refund: Refund) -> Awaitable[Payout | None] | Payout | None:
        """What the gateway has made under `refund.id`, or None if it surely has made nothing.

        It is asked before every call of `refund`, since idempotency keys expire, and while a payout is
        pending. So `refund` may raise `Unavailable` even when it does not know whether anything was paid.
        """


@dataclass(frozen=True)
class Shop:
    customers: Customers
    orders: Orders

    payments: Payments | None
    """Without one, staff pay each refund."""
