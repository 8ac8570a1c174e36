"""A message as the restaurant's tools hear it. Each of them asks, and it is read once."""

from dataclasses import dataclass
from functools import partial

from deskhand.core.context import Context, once_a_turn
from deskhand.core.tools import Fit, Recogniser
from deskhand.skills.restaurant.aims import Aim, Aims
from deskhand.skills.restaurant.cart import Cart, Line
from deskhand.skills.restaurant.changes import Change
from deskhand.skills.restaurant.keeping import open_cart
from deskhand.skills.restaurant.reading.message import Reading, read
from deskhand.skills.restaurant.recalling import reopened
from deskhand.skills.restaurant.service import lexicon_of
from deskhand.skills.restaurant.signs import CHECK_ALLERGENS, SHOW_MENU

FOCUS, FOCUS_OPTIONS = "dish", "dish_options"
"""Under these, the conversation's focus holds the item last asked about, and its options parted by "|"."""

FOCUS_AMONG = "dishes"
"""Where the question was about several items, their names."""


@dataclass(frozen=True)
class Heard:
    cart: Cart
    """The one that the message is about. It may be an order that has been placed, opened again."""

    reading: Reading
    aim: Aim | None
    fit: Fit


def hear(ctx: Context, text: str) -> Heard:
    """What words mean depends on the cart, so a change to that is a new hearing."""
    return once_a_turn(ctx, (Heard, text, repr(ctx.memory)), lambda: _heard(ctx, text))


def _heard(ctx: Context, text: str) -> Heard:
    cart, lexicon = open_cart(ctx), lexicon_of(ctx)
    in_question, rules = _in_question(ctx, cart), ctx.settings.restaurant
    compared = list(filter(None, map(lexicon.menu.item, _in_focus(ctx, FOCUS_AMONG))))
    against = partial(read, text, lexicon=lexicon, rules=rules, in_question=in_question, compared=compared)
    reading = against(cart)
    if not any(ctx.language.has(each, text) for each in ("complains", "served_wrong", "order_progress")):
        cart, reading = reopened(ctx, cart, reading, against) or (cart, reading)
    aims = Aims(ctx, text, reading, cart, lexicon)
    if aims.drops_the_cart():
        reading.changes = [Change(do="start_again")]
    elif in_question and aims.takes_the_offer():
        reading.changes = [Change(**in_question.model_dump())]
    return Heard(cart, reading, *aims.best())


def _in_focus(ctx: Context, key: str) -> list[str]:
    last = ctx.state.last_call
    is_fresh = last and last.tool in (SHOW_MENU, CHECK_ALLERGENS)
    return list(filter(None, ctx.state.focus.get(key, "").split("|"))) if is_fresh else []


def _in_question(ctx: Context, cart: Cart) -> Line | None:
    if _in_focus(ctx, FOCUS):
        return Line(item=ctx.state.focus[FOCUS], options=_in_focus(ctx, FOCUS_OPTIONS))
    return Line(item=cart.offered, quantity=cart.lost.quantity) if cart.offered and cart.lost else None


def aimed_at(aim: Aim) -> Recogniser:
    return partial(_fit, aim=aim)


def _fit(ctx: Context, text: str, aim: Aim) -> Fit:
    heard = hear(ctx, text)
    return heard.fit if heard.aim is aim else Fit.NONE
