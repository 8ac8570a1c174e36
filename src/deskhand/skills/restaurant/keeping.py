"""Keeps a conversation's cart from one turn to the next."""

from datetime import datetime, timedelta

from deskhand.core import actions, conversations
from deskhand.core.context import Context
from deskhand.core.names import ActionStatus, Status
from deskhand.skills.restaurant.cart import Cart

PLACE_ORDER = "place_order"

# Whoever picks up a shared screen after this long is at another meal.
A_MEAL = timedelta(hours=3)
_KEY = "cart"


def keep(ctx: Context, cart: Cart) -> None:
    ctx.memory[_KEY] = cart.model_dump(exclude_defaults=True) | {"at": ctx.now.isoformat()}


def replace_kept(ctx: Context, old: Cart, new: Cart) -> None:
    """By the time that staff approve an order, the customer may have begun another. That is left alone."""
    if _kept(ctx) == old:
        keep(ctx, new)


def open_cart(ctx: Context) -> Cart:
    """The cart that a change goes into. One that waits for staff's approval is no longer open."""
    cart = _kept(ctx)
    return cart.emptied() if cart.lines and ctx.state.has_confirmed and cart in _with_staff(ctx) else cart


def is_with_staff(ctx: Context) -> bool:
    return bool(_with_staff(ctx))


def is_queued(ctx: Context) -> bool:
    """Ask only once an order has been confirmed, since until then the conversation may not be in SQL."""
    with ctx.reading() as db:
        return conversations.get(db, ctx.conversation).status is Status.QUEUED


def _kept(ctx: Context) -> Cart:
    stored = ctx.memory.get(_KEY)
    if stored is None or ctx.now > datetime.fromisoformat(stored["at"]) + A_MEAL:
        # A table's own page may have said where it is.
        return Cart(table=ctx.memory.get("table"))
    return Cart.model_validate(stored)


def _with_staff(ctx: Context) -> list[Cart]:
    with ctx.reading() as db:
        waiting = actions.in_conversation(db, ctx.conversation, ActionStatus.AWAITING_STAFF)
    return [Cart.model_validate(each.facts["facts"]["cart"]) for each in waiting if each.tool == PLACE_ORDER]
