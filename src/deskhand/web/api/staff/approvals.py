"""Requests that wait for staff's word."""

from datetime import datetime
from typing import Self

from fastapi import APIRouter
from pydantic import StrictBool

from deskhand.core.identity.proof import Way
from deskhand.core.names import ActionStatus
from deskhand.office import briefs
from deskhand.office.approvals import Approvals, Request
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.refunds import Refund
from deskhand.web.api.staff.shapes import MOST_LISTED, Amount, Counted, CustomerRecord, Given, Reason, Shown
from deskhand.web.api.staff.transcripts import CustomerOrder
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/approvals", tags=["Approvals"])


class Approval(Shown):
    id: str
    tool: str

    status: ActionStatus
    """`awaiting_staff`, or `unknown` for an outside call that somebody must look into and settle."""

    conversation: str
    customer: CustomerRecord | None

    read_back: str
    """What the customer said yes to."""

    why: str | None
    amount: Amount | None
    currency: str | None
    record: str | None
    decide_by: datetime | None

    verified_by: list[str]
    """Of host, pin and code, before the customer asked."""

    wrong_tries: int
    """At a PIN or a code."""

    order: CustomerOrder | None
    earlier_refunds: list[Refund]

    @classmethod
    def of(cls, request: Request, brief: briefs.Brief) -> Self:
        facts = {
            "currency": request.amount and request.amount.currency,
            "verified_by": [*([Way.HOST] if brief.is_signed_in else []), *brief.proofs],
            "wrong_tries": brief.wrong_tries,
            "order": brief.purchase and brief.purchase.order,
            "earlier_refunds": brief.earlier_refunds,
        }
        return cls.model_validate(vars(request) | facts)


class ApprovalList(Counted):
    items: list[Approval]


class Finding(Given):
    happened: StrictBool


@router.get("")
async def list_approvals(desk: TheDesk, holder: KeyHolder) -> ApprovalList:
    """With the facts needed to decide, the oldest first."""
    waiting = await Approvals(desk, holder.name).waiting()
    listed = waiting[:MOST_LISTED]
    facts = await desk.wiring.database.read(
        lambda db: briefs.briefs(db, desk.wiring, [each.id for each in listed])
    )
    return ApprovalList(items=list(map(Approval.of, listed, facts)), total=len(waiting))


@router.post("/{id}/approve", status_code=204)
async def approve_request(desk: TheDesk, holder: KeyHolder, id: str) -> None:
    """Checks the rules again, runs it and tells the customer. If it did not run, the error says why."""
    await Approvals(desk, holder.name).approve(id)


@router.post("/{id}/reject", status_code=204)
async def reject_request(desk: TheDesk, holder: KeyHolder, id: str, why: Reason | None = None) -> None:
    await Approvals(desk, holder.name).reject(id, why.reason if why else "")


@router.post("/{id}/settle", status_code=204)
async def settle_request(desk: TheDesk, holder: KeyHolder, id: str, finding: Finding) -> None:
    """Says how a call with an unknown outcome really ended."""
    await Approvals(desk, holder.name).settle(id, happened=finding.happened)
