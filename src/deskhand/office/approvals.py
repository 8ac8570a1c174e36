"""One member of staff deciding on requests."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import Connection

from deskhand.core import actions, approvals, notices
from deskhand.core.actions import Action
from deskhand.core.customers import Customer
from deskhand.core.names import ActionStatus
from deskhand.money import Money
from deskhand.office.staff import Staff, only, record_numbers, starting
from deskhand.store.schema import actions as table


@dataclass(frozen=True)
class Request:
    id: str
    tool: str

    status: ActionStatus
    """`awaiting_staff`, or `unknown` for an outside call that someone must look into."""

    conversation: str
    customer: Customer | None

    read_back: str
    """What the customer said yes to."""

    why: str | None
    amount: Money | None
    record: str | None
    decide_by: datetime | None


class Approvals(Staff):
    """A request is named by its id, the start of that, or its record while that has only one waiting."""

    async def waiting(self) -> list[Request]:
        def work(db: Connection) -> list[Request]:
            approvals.expire(db, self._wiring)
            open_ = table.c.status.in_([ActionStatus.AWAITING_STAFF, ActionStatus.UNKNOWN])
            return [self._request(db, action) for action in actions.where(db, open_)]

        return await self._wiring.database.write(work)

    async def approve(self, request: str) -> None:
        """Runs it and tells the customer. Raises `InputError` if it did not run, saying why."""
        action = await self._wiring.database.read(partial(_find, name=request))
        await approvals.approve(self._wiring, action, self._staff)

    async def reject(self, request: str, reason: str = "") -> None:
        """The customer is told, with the reason."""
        why = self._checked_reason(reason)
        await self._wiring.database.write(
            lambda db: approvals.reject(db, self._wiring, _find(db, request), self._staff, why)
        )

    async def settle(self, request: str, *, happened: bool) -> None:
        """Says how a call with an unknown outcome really ended."""
        await self._wiring.database.write(
            lambda db: approvals.settle(db, self._wiring, _find(db, request), self._staff, happened=happened)
        )

    def _request(self, db: Connection, action: Action) -> Request:
        return Request(
            **{
                name: getattr(action, name)
                for name in ("id", "tool", "status", "read_back", "amount", "record", "decide_by")
            },
            conversation=action.conversation_id,
            customer=notices.customer_of(db, self._wiring, action),
            why=action.why_approval,
        )


def _find(db: Connection, name: str) -> Action:
    by_record = actions.where(
        db,
        table.c.status == ActionStatus.AWAITING_STAFF,
        table.c.record.in_(record_numbers(name)),
    )
    return only(
        by_record or actions.where(db, table.c.id.startswith(starting(name), autoescape=True)),
        name,
        "request",
    )
