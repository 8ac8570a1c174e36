"""The kitchen's board, and its stock."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Form, Request, Response

from deskhand.errors import InputError
from deskhand.office import board
from deskhand.office.kitchen import Kitchen
from deskhand.web.console import pages
from deskhand.web.console.session import SignedIn
from deskhand.web.site import TheDesk
from deskhand.web.trades import has_kitchen

router = APIRouter(prefix="/kitchen", dependencies=[Depends(has_kitchen)])

_MOST_STOCK_SHOWN = 100


async def _kitchen(desk: TheDesk, member: SignedIn) -> Kitchen:
    return Kitchen(desk, member.name)


Post = Annotated[Kitchen, Depends(_kitchen)]
Typed = Annotated[str, Form()]


@router.get("")
async def orders(request: Request, desk: TheDesk) -> Response:
    now = desk.wiring.clock()
    found = await desk.wiring.database.read(lambda db: board.read(db, now))
    return pages.page(request, "kitchen.html", board=found, now=now)


@router.post("/orders/{number}/preparing")
async def preparing(request: Request, kitchen: Post, number: str) -> Response:
    await kitchen.preparing(number)
    return pages.go_to(request, "/kitchen")


@router.post("/orders/{number}/served")
async def served(request: Request, kitchen: Post, number: str) -> Response:
    await kitchen.served(number)
    return pages.go_to(request, "/kitchen")


@router.get("/orders/{number}/cancel")
async def cancel_form(request: Request, kitchen: Post, number: str) -> Response:
    """A page of its own: a half-typed reason on the board would stop new orders from appearing."""
    return pages.page(request, "kitchen_cancel.html", order=await kitchen.order(number))


@router.post("/orders/{number}/cancel")
async def cancel(request: Request, kitchen: Post, number: str, reason: Typed = "") -> Response:
    await kitchen.cancel(number, reason)
    return pages.go_to(request, "/kitchen")


@router.get("/stock")
async def stock(request: Request, kitchen: Post, q: str = "", low: str = "") -> Response:
    found = [each for each in await kitchen.stock(q) if each.is_low or not low]
    shown, more = found[:_MOST_STOCK_SHOWN], len(found[_MOST_STOCK_SHOWN:])
    return pages.page(
        request, "kitchen_stock.html", stock=shown, more=more, q=q, low=low, view=_view(request)
    )


@router.post("/stock/add")
async def add_stock(
    request: Request, kitchen: Post, name: Typed, count: Typed = "", group: Typed = ""
) -> Response:
    await kitchen.add_stock(name, _whole(count), group=group)
    return pages.go_to(request, f"/kitchen/stock{_view(request)}")


@router.post("/stock/set")
async def set_stock(
    request: Request, kitchen: Post, name: Typed, count: Typed = "", group: Typed = ""
) -> Response:
    await kitchen.set_stock(name, _whole(count), group=group)
    return pages.go_to(request, f"/kitchen/stock{_view(request)}")


@router.post("/stock/unlimited")
async def stop_counting(request: Request, kitchen: Post, name: Typed, group: Typed = "") -> Response:
    await kitchen.set_stock(name, None, group=group)
    return pages.go_to(request, f"/kitchen/stock{_view(request)}")


def _view(request: Request) -> str:
    """The search, which the forms carry so that the list stays as it was."""
    return f"?{urlencode(request.query_params.multi_items())}" if request.query_params else ""


def _whole(count: str) -> int:
    if not (count.strip().isdecimal() and len(count) < 20):
        raise InputError("Type how many, as a whole number.")
    return int(count)
