"""The tool that fills a cart."""

from typing import Annotated, Any

from pydantic import Field

from deskhand.core.agents import LEAD
from deskhand.core.context import Context
from deskhand.core.parameters import Read
from deskhand.core.results import Refused, Result
from deskhand.core.tools import tool
from deskhand.language import Phrase
from deskhand.language.language import plain
from deskhand.language.values import numbers
from deskhand.skills.restaurant import wording
from deskhand.skills.restaurant.aims import Aim
from deskhand.skills.restaurant.allergens import check_allergens
from deskhand.skills.restaurant.asides import beside_the_order
from deskhand.skills.restaurant.cart import MOST_LINES, Cart, with_quote
from deskhand.skills.restaurant.changes import Change, Editor, edited
from deskhand.skills.restaurant.checkout import place_order
from deskhand.skills.restaurant.hearing import FOCUS, aimed_at, hear
from deskhand.skills.restaurant.keeping import keep
from deskhand.skills.restaurant.orders import OPEN
from deskhand.skills.restaurant.placed import own_orders
from deskhand.skills.restaurant.reading import allergies, denials
from deskhand.skills.restaurant.reading.message import Reading
from deskhand.skills.restaurant.service import lexicon_of
from deskhand.skills.restaurant.signs import Signs


def _changes(ctx: Context, text: str) -> list[dict[str, Any]] | None:
    """None for a message that is only like an order, such as a remark about a dish."""
    heard = hear(ctx, text)
    changes = heard.reading.changes if heard.aim is Aim.ORDER else ()
    return [each.model_dump(exclude_defaults=True) for each in changes] or None


def _name(ctx: Context, text: str) -> str | None:
    name = hear(ctx, text).reading.name
    return name.text if name else None


@tool(recognises=aimed_at(Aim.ORDER), agents=[LEAD])
def update_cart(
    ctx: Context,
    changes: Annotated[list[Change] | None, Read(_changes)] = None,
    name: Annotated[str | None, Read(_name), Field(description="Whom the order is for.")] = None,
    table: Annotated[int | None, Read(lambda ctx, text: hear(ctx, text).reading.table)] = None,
    takeaway: Annotated[bool | None, Read(lambda ctx, text: hear(ctx, text).reading.takeaway)] = None,
) -> Result:
    """Take or change a food order.

    Give only what the latest message adds or changes. The order is then checked, priced and read back.
    """
    heard, lexicon, most = hear(ctx, ctx.request), lexicon_of(ctx), ctx.settings.restaurant.most_of_an_item
    before, reading, menu = heard.cart, heard.reading, lexicon.menu
    editor = edited(before, changes or [], lexicon, most)
    cart, as_read = editor.cart, edited(before, reading.changes, lexicon, most).cart
    if before.replaces and not cart.lines:
        keep(ctx, cart.left_as_placed())
        ctx.state.waiting = None
        return Result(Phrase("food_order.kept"), cart.as_json(menu))
    signs = Signs(ctx, ctx.request, reading, cart, lexicon)
    if signs.wants_a_booking():
        raise Refused(Phrase("cart.no_booking"), data=before.as_json(menu))
    if not (changes or cart.lines) and signs.wants_nothing():
        return Result(Phrase("chat.acknowledged"), cart.as_json(menu))
    if max(len(cart.lines), len(changes or []), len(reading.mentions)) > MOST_LINES:
        raise Refused(Phrase("cart.too_long", most=MOST_LINES), data=before.as_json(menu))
    _seat(ctx, cart, reading, name, table, takeaway)
    remarks = [*_remarks(ctx, before, editor), *_left_out(cart, as_read), *_taken_as(reading, cart)]
    cart.in_doubt |= bool(editor.remarks) or not reading.is_whole or as_read.lines != cart.lines
    cart.lost, cart.offered, cart.short_by = None, "", 0
    is_allergic = allergies.states_one(reading.tokens, lexicon)
    if not is_allergic and denials.says_more(reading.tokens, lexicon, cart.name):
        cart.asides = with_quote(cart.asides, ctx.request)
    keep(ctx, cart)
    asides = beside_the_order(ctx, reading)
    ctx.state.focus.pop(FOCUS, None)
    is_called_off = before.lines and not cart.lines and ctx.language.has("drops_order", ctx.request)
    then = check_allergens.name if is_allergic else None if is_called_off else place_order.name
    # Whatever was read back is no longer the order.
    if then != place_order.name:
        ctx.state.waiting = None
    return Result(ctx.say(*remarks, *asides), cart.as_json(menu), then=then)


def _seat(
    ctx: Context, cart: Cart, reading: Reading, name: str | None, table: int | None, takeaway: bool | None
) -> None:
    """Takes only a name and a table that the customer has said, since a model may make them up."""
    said = " ".join(ctx.heard)
    if name and plain(name) and f" {plain(name)} " in f" {plain(said)} ":
        cart.name = name
    cart.name = cart.name or (ctx.customer.name if ctx.customer else "")
    if table is not None and (
        table == reading.table or any(each.value == table for each in numbers(said, ctx.language))
    ):
        cart.table, cart.takeaway = table, False
        # Staff can walk over to a table, so a handover need not ask where to write.
        ctx.state.withholds_address = True
    cart.takeaway = cart.takeaway if takeaway is None else takeaway
    cart.is_staying = cart.is_staying if takeaway is None else not takeaway
    cart.in_doubt |= (table, takeaway) != (reading.table, reading.takeaway)


def _remarks(ctx: Context, before: Cart, editor: Editor) -> list[Phrase]:
    if editor.remarks and not editor.cart.lines and not before.lines and (placed := own_orders(ctx)):
        return [wording.standing(placed[-1], ctx.language), *editor.remarks[: placed[-1].status in OPEN]]
    if editor.cart.lines or not before.lines:
        return editor.remarks
    # An empty cart must not be taken for a cancelled order.
    still = [wording.standing(each, ctx.language) for each in own_orders(ctx) if each.status in OPEN]
    return [*editor.remarks, Phrase("cart.emptied"), *still]


def _left_out(cart: Cart, as_read: Cart) -> list[Phrase]:
    """Items that the message plainly has, and that a model's changes lack."""
    held = {line.item for line in cart.lines}
    lost = [line.item for line in as_read.lines if line.item not in held]
    return [Phrase("cart.left_out", items=lost)] if lost and len(cart.lines) < len(as_read.lines) else []


def _taken_as(reading: Reading, cart: Cart) -> list[Phrase]:
    """What was made of words that the customer may have meant otherwise."""
    held = {line.item for line in cart.lines}
    return [
        Phrase("cart.taken_as", said=said, item=item) for said, item in reading.loosely_named if item in held
    ]
