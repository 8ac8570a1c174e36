"""One member of staff seeing refunds through."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from deskhand.core import audit
from deskhand.core.wiring import Wiring
from deskhand.language.text import printable, shorten
from deskhand.office.staff import Staff, only, record_numbers, starting
from deskhand.skills.shop import by_hand, ledger
from deskhand.skills.shop.ledger import Refund, Stage
from deskhand.skills.shop.tables import refunds

_PENDING = refunds.c.stage.not_in([Stage.DONE, Stage.FAILED])


class Refunds(Staff):
    """A refund is named by its id, the start of that, or its order while that has only one pending."""

    async def pending(self, order: str = "") -> list[Refund]:
        """The oldest first: all of them, or those with `order` in their order's number."""
        of_order = refunds.c.order_number.icontains(shorten(printable(order), 100), autoescape=True)
        return await self._wiring.database.read(lambda db: ledger.where(db, _PENDING, of_order))

    async def received(self, refund: str) -> None:
        """The goods are back and unused, so the refund can be paid."""
        await self._change(refund, by_hand.receive_goods)

    async def paid(self, refund: str) -> None:
        await self._change(refund, by_hand.mark_paid)

    async def fail(self, refund: str, reason: str = "") -> None:
        """It will not be paid. The customer is told, with the reason, and may ask again."""
        why = self._checked_reason(reason)
        await self._change(refund, partial(by_hand.mark_failed, reason=why))

    async def take_over(self, refund: str) -> None:
        """The gateway is to be sent it no more. It becomes `to_pay` once surely nothing has been paid."""
        await self._change(refund, by_hand.take_over)

    async def _change(self, name: str, change: Callable[[Connection, Wiring, Refund, str], None]) -> None:
        def work(db: Connection) -> None:
            of_order = refunds.c.order_number.in_(record_numbers(name))
            found = ledger.where(db, _PENDING, of_order) or ledger.where(db, of_order)[-1:]
            found = found or ledger.where(db, refunds.c.id.startswith(starting(name), autoescape=True))
            change(db, self._wiring, only(found, name, "refund"), audit.staff(self._staff))

        await self._wiring.database.write(work)
