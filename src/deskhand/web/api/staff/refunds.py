"""Refunds that wait for the goods, or to be paid."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import AliasPath, Field

from deskhand.office import briefs
from deskhand.office.refunds import Refunds
from deskhand.skills.shop.ledger import Stage
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.shapes import MOST_LISTED, Amount, Counted, CustomerRecord, Reason, Shown
from deskhand.web.site import TheDesk
from deskhand.web.trades import has_shop

router = APIRouter(prefix="/refunds", tags=["Refunds"], dependencies=[Depends(has_shop)])


class Refund(Shown):
    id: str
    order: str
    amount: Amount
    currency: str = Field(validation_alias=AliasPath("amount", "currency"))
    stage: Stage
    items: str
    reason: str | None
    created_at: datetime
    reference: str | None = Field(description="The gateway's own id for it.")
    note: str | None = Field(description="What staff have been told of it at this stage.")


class Payout(Shown):
    refund: Refund
    conversation: str
    customer: CustomerRecord | None


class PayoutList(Counted):
    items: list[Payout]


@router.get("")
async def list_refunds(
    desk: TheDesk,
    holder: KeyHolder,
    stage: Stage | None = None,
    order: Annotated[str, Query(description="An order's number, or part of it.")] = "",
) -> PayoutList:
    """Those that are neither paid nor failed, the oldest first."""
    pending = [
        each for each in await Refunds(desk, holder.name).pending(order) if stage in (None, each.stage)
    ]
    payouts = await desk.wiring.database.read(
        lambda db: [briefs.payout(db, desk.wiring, each) for each in pending[:MOST_LISTED]]
    )
    return PayoutList.model_validate({"items": payouts, "total": len(pending)})


@router.post("/{id}/received", status_code=204)
async def mark_goods_received(desk: TheDesk, holder: KeyHolder, id: str) -> None:
    """The goods are back and unused, so the refund can be paid."""
    await Refunds(desk, holder.name).received(id)


@router.post("/{id}/paid", status_code=204)
async def mark_refund_paid(desk: TheDesk, holder: KeyHolder, id: str) -> None:
    """Records that you have paid it, and tells the customer. It moves no money."""
    await Refunds(desk, holder.name).paid(id)


@router.post("/{id}/fail", status_code=204)
async def mark_refund_failed(desk: TheDesk, holder: KeyHolder, id: str, why: Reason | None = None) -> None:
    """It will not be paid. The customer is told, and may ask again."""
    await Refunds(desk, holder.name).fail(id, why.reason if why else "")


@router.post("/{id}/take-over", status_code=204)
async def take_refund_over(desk: TheDesk, holder: KeyHolder, id: str) -> None:
    """Stops sending it to the gateway. Pay it by hand only once its stage is `to_pay`."""
    await Refunds(desk, holder.name).take_over(id)
