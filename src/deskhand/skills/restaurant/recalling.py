"""Second thoughts about an order that has been placed: calling it off, or changing it."""

from collections.abc import Callable

from deskhand.core.context import Context
from deskhand.skills.restaurant import orders
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.changes import Change, edited
from deskhand.skills.restaurant.orders import OPEN
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.message import Reading
from deskhand.skills.restaurant.service import lexicon_of
from deskhand.skills.restaurant.tables import food_orders

_TAKES_BACK = Role.AMEND | Role.INSTEAD | Role.INSTEAD_OF | Role.CORRECTION | Role.REMOVE


def says_cancel(ctx: Context, reading: Reading) -> bool:
    """In so many words, and of no one dish or other thing, whatever else the message tells."""
    tokens, language = reading.tokens, ctx.language
    for at, token in enumerate(tokens):
        if language.has("cancels", token.typed) and token not in reading.question:
            behind = tokens.role(at + 1 + (tokens.role(at + 1) in Role.THE | Role.IT))
            is_refused = tokens.before(at, Role.FILLER | Role.WANT | Role.TO) is Role.NOT and (
                not language.has("no", tokens.typed(at - 1, at))
            )
            if not (is_refused or behind in Role.WORDY | Role.NUMBER | Role.NOTE):
                return not language.has("keeps_order", token.text)
    return False


def reopened(
    ctx: Context, cart: Cart, reading: Reading, read: Callable[[Cart], Reading]
) -> tuple[Cart, Reading] | None:
    """The last order as a cart again, and the message read against that, if the message changes it."""
    is_cancelled = says_cancel(ctx, reading)
    is_of_it = (cart.replaces and is_cancelled) or (cart.placed and not cart.lines and _may_change(reading))
    if not (is_of_it and _is_open(ctx, cart.placed)):
        return None
    again = cart.reopened()
    anew = read(again)
    if is_cancelled:
        anew.changes = [Change(do="start_again"), *(each for each in anew.changes if each.do == "add")]
    if not anew.changes:
        return (again, anew) if _moves(anew, cart) else None
    lines = edited(again, anew.changes, lexicon_of(ctx), ctx.settings.restaurant.most_of_an_item).cart.lines
    return (again, anew) if lines and lines != again.lines and anew.changes[0].do != "add" else None


def _may_change(reading: Reading) -> bool:
    orders_more = any(each.do == "add" and each.item for each in reading.changes)
    return bool(reading.roles & _TAKES_BACK) or not (orders_more and reading.roles & Role.ITEM)


def _moves(reading: Reading, cart: Cart) -> bool:
    """Under another name, it is the next customer at a shared screen."""
    is_same_diner = reading.name is None or reading.name.text == cart.name
    was_at = None if cart.takeaway else cart.table
    return is_same_diner and (reading.table is not None or bool(reading.takeaway)) and reading.table != was_at


def _is_open(ctx: Context, number: str) -> bool:
    with ctx.reading() as db:
        return any(each.status in OPEN for each in orders.where(db, food_orders.c.number == number))
