"""Food orders from another system."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response
from pydantic import AfterValidator, Field, StrictInt

from deskhand.core.names import ActionStatus
from deskhand.language.text import printable
from deskhand.office.order_feed import OrderFeed
from deskhand.skills.restaurant.cart import LONGEST_QUOTED, MOST_LINES, Cart
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.kitchen import FoodOrder
from deskhand.web.api.staff.shapes import IDEMPOTENCY_KEY, Given, Shown
from deskhand.web.site import TheDesk
from deskhand.web.trades import has_kitchen

router = APIRouter(prefix="/kitchen", tags=["Kitchen"], dependencies=[Depends(has_kitchen)])

_ON_ONE_LINE = AfterValidator(lambda text: " ".join(printable(text).split()))

MenuName = Annotated[str, Field(min_length=1, max_length=160), _ON_ONE_LINE]
Number = Annotated[StrictInt, Field(ge=0, le=1_000_000)]


class OrderedLine(Given):
    item: MenuName
    """Its name on the menu, or an alias."""

    quantity: Number = 1

    options: list[MenuName] = Field(default=[], max_length=30)
    """Each may begin with "extra " or "light "."""

    without: list[MenuName] = Field(default=[], max_length=30)
    """What the menu has no name for reaches the kitchen as a note."""


class NewFoodOrder(Given):
    name: Annotated[str, Field(max_length=LONGEST_QUOTED), _ON_ONE_LINE]

    table: Number | None = None
    """Without one, it is to take away."""

    lines: list[OrderedLine] = Field(min_length=1, max_length=MOST_LINES)


class Placement(Shown):
    id: str
    """While it waits, that of its approval."""

    status: Literal["done", "awaiting_staff", "refused"]

    order: FoodOrder | None
    """Null unless the status is `done`."""


@router.post(
    "/orders", responses={202: {"model": Placement, "description": "It waits for staff's approval."}}
)
async def place_food_order(
    desk: TheDesk,
    holder: KeyHolder,
    order: NewFoodOrder,
    key: Annotated[str, IDEMPOTENCY_KEY],
    response: Response,
) -> Placement:
    """Placed whole, or refused with every problem on a line of its own. A repeat says how it now stands."""
    cart = Cart(**order.model_dump(), takeaway=order.table is None)
    placed = await OrderFeed(desk, holder.name).place(cart, key)
    if placed.action.status is ActionStatus.AWAITING_STAFF:
        response.status_code = 202
    return Placement.model_validate(vars(placed.action) | {"order": placed.order})
