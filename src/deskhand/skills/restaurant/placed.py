"""The tools for an order that has been placed."""

import re
from typing import Annotated

from pydantic import Field

from deskhand.core.agents import ESCALATION, LEAD
from deskhand.core.context import Context, Tx
from deskhand.core.parameters import Read
from deskhand.core.results import Ask, NeedsPerson, Plan, Refused, Result
from deskhand.core.tools import action, tool
from deskhand.language import Either, Phrase
from deskhand.language.values import ordinal
from deskhand.money import Money
from deskhand.skills.restaurant import orders, wording
from deskhand.skills.restaurant.aims import Aim
from deskhand.skills.restaurant.hearing import aimed_at, hear
from deskhand.skills.restaurant.keeping import A_MEAL, is_with_staff, keep, open_cart
from deskhand.skills.restaurant.orders import OPEN, FoodOrder, Stage
from deskhand.skills.restaurant.point_of_sale import announce
from deskhand.skills.restaurant.reading.remarks import is_a_complaint
from deskhand.skills.restaurant.tables import food_orders

_MOST_LISTED = 8
_SERIAL = re.compile(r"(?<![\d.,])\d{4,9}(?![\d,])")


def own_orders(ctx: Context) -> list[FoodOrder]:
    """This conversation's, and a verified customer's. Anyone can claim a name or a table."""
    whose = food_orders.c.conversation_id == ctx.conversation
    if ctx.customer:
        whose = whose & food_orders.c.customer_id.is_(None) | (food_orders.c.customer_id == ctx.customer.id)
    with ctx.reading() as db:
        return orders.where(db, whose, latest=_MOST_LISTED)


def _number(ctx: Context, text: str) -> str | None:
    if found := _SERIAL.search(text):
        return orders.number_of(int(found[0]))
    place = ordinal(text, ctx.language)
    own = [] if place is None else [each for each in own_orders(ctx) if each.status is not Stage.CANCELLED]
    return own[place].number if place is not None and -len(own) <= place < len(own) else None


Number = Annotated[
    str | None, Read(_number), Field(description="Such as ORD-1001, if the customer gave one.")
]


def _meant(ctx: Context, number: str | None) -> list[FoodOrder]:
    own = own_orders(ctx)
    if number and (wanted := _number(ctx, number)):
        if not (found := [each for each in own if each.number == wanted]):
            raise Refused(Phrase("food_order.not_found", number=wanted), data={"cart": []})
        return found
    if not any(each.status in OPEN for each in own) and is_with_staff(ctx):
        raise Refused(Phrase("food_order.with_staff"), data={"cart": []})
    if not own and open_cart(ctx).lines:
        raise Ask(Phrase("food_order.not_yet"), data={"cart": []})
    if not own:
        raise Refused(Phrase("food_order.none"), data={"cart": []})
    return [each for each in own if each.status in OPEN] or own[-1:]


def _dishes(ctx: Context, order: FoodOrder) -> list[str]:
    return [wording.described(dish, ctx.language) for dish in order.dishes]


@tool(recognises=aimed_at(Aim.STATUS))
def food_order_status(ctx: Context, order: Number = None) -> Result:
    """Say how far the kitchen is with your order."""
    heard = hear(ctx, ctx.request)
    if is_a_complaint(ctx.request, heard.reading, heard.cart, ctx.language):
        raise NeedsPerson(Phrase("food_order.sorry"), why=Phrase("kitchen.complaint"), data={"cart": []})
    found = _meant(ctx, order)
    if not order and ctx.language.has("asks_total", ctx.request) and len(meal := _of_this_meal(ctx)) > 1:
        return Result(_altogether(meal), meal[-1].as_json(), record=meal[-1].number, is_aside=True)
    asks_when = found[-1].status in OPEN and ctx.language.has("asks_when", ctx.request)
    no_estimate = Phrase("food_order.no_estimate") if asks_when else None
    return Result(
        ctx.say(*(wording.standing(each, ctx.language) for each in found), no_estimate),
        found[-1].as_json(),
        record=found[-1].number,
        is_aside=True,
        cards=[wording.card(each, ctx, is_listed=False) for each in found],
    )


def _of_this_meal(ctx: Context) -> list[FoodOrder]:
    return [
        each
        for each in own_orders(ctx)
        if each.status is not Stage.CANCELLED and ctx.now - each.placed_at < A_MEAL
    ]


def _altogether(meal: list[FoodOrder]) -> Phrase:
    total = Money(sum(each.total.minor for each in meal), meal[0].total.currency)
    parts = [Phrase("food_order.priced", number=each.number, total=each.total) for each in meal]
    return Phrase("food_order.altogether", orders=parts, total=total)


def plan_cancelling(ctx: Context, order: Number = None) -> Plan[str]:
    found = _meant(ctx, order)
    waiting = [each for each in found if each.status is Stage.PLACED]
    if not waiting:
        too_late = None if found[-1].status is Stage.CANCELLED else Phrase("food_order.too_late")
        raise Refused(ctx.say(wording.standing(found[-1], ctx.language), too_late), data=found[-1].as_json())
    if len(waiting) > 1:
        choices = Either(
            Phrase("food_order.label", number=each.number, dishes=_dishes(ctx, each)) for each in waiting
        )
        raise Ask(
            Phrase("food_order.which", choices=choices),
            argument="order",
            data={"cart": []},
            buttons=[each.number for each in waiting],
        )
    one = waiting[0]
    read_back = Phrase("food_order.cancel", number=one.number, lines=wording.listed(one, ctx.language))
    return Plan(
        one.number,
        read_back,
        amount=one.total,
        record=one.number,
        data=one.as_json(),
        cards=[wording.card(one, ctx)],
    )


# The kitchen does not wait for the queue, so whoever is in it can still stop an order.
@action(
    plan=plan_cancelling,
    recognises=aimed_at(Aim.CANCEL),
    declined=Phrase("food_order.kept"),
    agents=[LEAD, ESCALATION],
)
def cancel_food_order(tx: Tx, number: str) -> Result:
    """Cancel an order that has been placed, if the kitchen has not started on it."""
    cancelled, cart = call_off(tx, number), open_cart(tx)
    if cart.replaces and cart.placed == number:
        keep(tx, cart.left_as_placed())
    return Result(Phrase("food_order.cancelled", number=number), cancelled.as_json(), record=number)


def call_off(tx: Tx, number: str) -> FoodOrder:
    order = orders.get(tx.db, number)
    cancelled = (
        orders.advance(tx.db, order, Stage.CANCELLED, tx.now) if order.status is Stage.PLACED else None
    )
    if cancelled is None:
        raise Refused(Phrase("food_order.too_late"), data=order.as_json())
    announce(tx.db, tx.services, cancelled, tx.now)
    return cancelled
