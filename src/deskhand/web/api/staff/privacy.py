"""Exporting and erasing a customer. Their name is in the body, so that it reaches no proxy's log."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from deskhand.office.privacy.requests import Requests
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.shapes import Shown
from deskhand.web.site import TheDesk

router = APIRouter(prefix="/privacy", tags=["Privacy"])


class Who(BaseModel):
    customer: str = Field(description="An id or an e-mail address.")


class Erasure(Shown):
    conversations: int
    tickets: int
    orders: int
    elsewhere: list[str] = Field(description="Where they may be known too, out of the desk's reach.")


@router.post("/export")
async def export_customer(desk: TheDesk, holder: KeyHolder, who: Who) -> dict[str, Any]:
    return await Requests(desk, holder.name).export(who.customer)


@router.post("/erase")
async def erase_customer(desk: TheDesk, holder: KeyHolder, who: Who) -> Erasure:
    """It cannot be undone. While a refund, an approval or a food order is unfinished, the status is 409."""
    return Erasure.model_validate(await Requests(desk, holder.name).erase(who.customer))


@router.post("/allow", status_code=204)
async def allow_customer(desk: TheDesk, holder: KeyHolder, who: Who) -> None:
    """Lets imports bring in a customer who was erased, and has come back."""
    await Requests(desk, holder.name).allow(who.customer)
