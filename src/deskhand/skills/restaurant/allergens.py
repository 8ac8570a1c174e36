"""The tool for allergies and diets. It quotes the menu or fetches staff, and never works anything out."""

from deskhand.core.context import Context
from deskhand.core.results import NeedsPerson, Result
from deskhand.core.tools import tool
from deskhand.language import Phrase
from deskhand.language.questions import is_question
from deskhand.skills.restaurant.aims import Aim
from deskhand.skills.restaurant.cart import Cart, without_amount
from deskhand.skills.restaurant.hearing import aimed_at, hear
from deskhand.skills.restaurant.keeping import open_cart
from deskhand.skills.restaurant.orders import OPEN
from deskhand.skills.restaurant.placed import own_orders
from deskhand.skills.restaurant.service import lexicon_of
from deskhand.skills.restaurant.subjects import Subjects


@tool(recognises=aimed_at(Aim.ALLERGENS))
def check_allergens(ctx: Context) -> Result:
    """Quote what the menu says of allergens, or fetch staff. For any allergy or diet."""
    cart, menu, about = open_cart(ctx), lexicon_of(ctx).menu, Subjects(ctx, ctx.request)
    items, data = about.items, cart.as_json(menu)
    chosen = (
        menu.option(item, without_amount(name))
        for item in items
        for line in cart.lines
        if line.item == item.name
        for name in line.options
    )
    listed = [each for each in dict.fromkeys([*items, *about.options, *chosen]) if each and each.allergens]
    quoted = [Phrase("allergens.listed", item=each.name, allergens=each.allergens) for each in listed]
    # A list says what a dish has. It cannot say that the dish is safe for somebody.
    is_personal = any(ctx.language.has(marker, ctx.request) for marker in ("own_allergy", "diet"))
    is_personal |= hear(ctx, ctx.request).aim is Aim.ORDER or not is_question(ctx.request, ctx.language)
    if items and all(each.allergens for each in items) and not is_personal:
        return Result(ctx.say(*quoted, Phrase("allergens.caution")), data, is_aside=True)
    held = Phrase("allergens.held") if cart.lines else None
    raise NeedsPerson(
        ctx.say(*quoted, Phrase("allergens.no_guess"), held), why=_for_staff(ctx, cart), data=data
    )


def _for_staff(ctx: Context, cart: Cart) -> str:
    where = Phrase("kitchen.at_table", table=cart.table) if cart.table and not cart.takeaway else None
    lines = [
        Phrase("dish.plain", count=line.quantity, item=line.item)
        for line in cart.lines
        if lexicon_of(ctx).menu.item(line.item)
    ]
    placed = [Phrase("kitchen.placed", number=each.number) for each in own_orders(ctx) if each.status in OPEN]
    return ctx.note(
        Phrase("kitchen.allergy"), where, *placed, Phrase("kitchen.in_cart", lines=lines) if lines else None
    )
