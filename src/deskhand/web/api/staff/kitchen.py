"""The kitchen's board, and its stock."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import AliasPath, Field, StrictInt

from deskhand.office import board
from deskhand.office.kitchen import Kitchen
from deskhand.skills.restaurant.orders import Stage
from deskhand.web.api.staff.keys import KeyHolder
from deskhand.web.api.staff.shapes import Amount, Given, Reason, Shown
from deskhand.web.site import TheDesk
from deskhand.web.trades import has_kitchen

router = APIRouter(prefix="/kitchen", tags=["Kitchen"], dependencies=[Depends(has_kitchen)])


async def _kitchen(desk: TheDesk, holder: KeyHolder) -> Kitchen:
    return Kitchen(desk, holder.name)


Post = Annotated[Kitchen, Depends(_kitchen)]


class Dish(Shown):
    item: str
    quantity: int

    price: Amount
    """Of one, with its options."""

    options: list[str]
    without: list[str]

    notes: list[str]
    """What the menu has no name for, each whole in itself: "no basil", "extra hot", an allergy."""


class FoodOrder(Shown):
    number: str = Field(examples=["ORD-1001"])
    status: Stage
    name: str

    table: int | None
    """Null for takeaway."""

    lines: list[Dish] = Field(validation_alias="dishes")
    subtotal: Amount
    tax: Amount
    total: Amount
    currency: str = Field(validation_alias=AliasPath("total", "currency"))
    placed_at: datetime


class Slip(Shown):
    order: FoodOrder
    conversation: str

    needs_staff: bool
    """The cook should read the conversation first. An allergy may have been told after ordering."""

    why: str | None


class Stock(Shown):
    name: str

    group: str
    """Empty for an item."""

    left: int | None
    """Null if it is not counted."""


class Board(Shown):
    new: list[Slip]
    preparing: list[Slip]

    finished: list[Slip]
    """The last few that were served or cancelled."""

    running_out: list[Stock]


class StockList(Shown):
    items: list[Stock]


class _Entry(Given):
    name: str

    group: str = ""
    """Tells apart the options that share a name."""


class Delivery(_Entry):
    count: StrictInt = Field(ge=-1_000_000_000, le=1_000_000_000)


class Stocktake(_Entry):
    count: Annotated[StrictInt, Field(ge=0, le=1_000_000_000)] | None
    """Null stops counting it."""


@router.get("")
async def read_board(desk: TheDesk) -> Board:
    """The oldest 100 orders at each open stage."""
    now = desk.wiring.clock()
    return Board.model_validate(await desk.wiring.database.read(lambda db: board.read(db, now)))


@router.get("/orders/{number}")
async def read_food_order(kitchen: Post, number: str) -> FoodOrder:
    return FoodOrder.model_validate(await kitchen.order(number))


@router.post("/orders/{number}/preparing")
async def mark_preparing(kitchen: Post, number: str) -> FoodOrder:
    """From now on, the customer cannot cancel it."""
    return FoodOrder.model_validate(await kitchen.preparing(number))


@router.post("/orders/{number}/served")
async def mark_served(kitchen: Post, number: str) -> FoodOrder:
    return FoodOrder.model_validate(await kitchen.served(number))


@router.post("/orders/{number}/cancel")
async def cancel_food_order(kitchen: Post, number: str, why: Reason | None = None) -> FoodOrder:
    """The stock returns unless the kitchen had started."""
    return FoodOrder.model_validate(await kitchen.cancel(number, why.reason if why else ""))


@router.get("/stock")
async def list_stock(kitchen: Post, search: str = "") -> StockList:
    """Every item and option, in the menu's order."""
    return StockList.model_validate({"items": await kitchen.stock(search)})


@router.post("/stock/add")
async def add_stock(kitchen: Post, delivery: Delivery) -> Stock:
    """Adds to what is left, each time that it is sent."""
    return Stock.model_validate(await kitchen.add_stock(delivery.name, delivery.count, group=delivery.group))


@router.post("/stock/set")
async def set_stock(kitchen: Post, counted: Stocktake) -> Stock:
    return Stock.model_validate(await kitchen.set_stock(counted.name, counted.count, group=counted.group))
