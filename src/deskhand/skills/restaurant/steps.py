"""The three steps from a cart to the kitchen. A desk may replace any of them, but not their order."""

from collections import Counter
from collections.abc import Iterator

from deskhand.core.context import Context, Tx
from deskhand.core.results import Refused
from deskhand.language import Phrase
from deskhand.language.text import shorten
from deskhand.skills.restaurant import orders, stock
from deskhand.skills.restaurant.cart import LONGEST_QUOTED, Cart
from deskhand.skills.restaurant.inventory import Inventory, needs
from deskhand.skills.restaurant.orders import Bill, FoodOrder
from deskhand.skills.restaurant.problems import Problem, notice, question
from deskhand.skills.restaurant.service import lexicon_of


class OrderSteps:
    """The first two may take out of the cart what cannot be had, provided that a problem says so."""

    def validate(self, ctx: Context, cart: Cart) -> list[Problem]:
        """Checks the quantities, the name and the table."""
        cart.name = shorten(cart.name, LONGEST_QUOTED)
        return [*_quantities(ctx, cart), *_diner(ctx, cart)]

    def check_inventory(self, ctx: Context, cart: Cart) -> tuple[Bill, list[Problem]]:
        """Checks the cart against the menu and the stock, and prices what can be served."""
        return Inventory(ctx, lexicon_of(ctx)).check(cart)

    def confirm(self, tx: Tx, bill: Bill) -> FoodOrder:
        """Takes the stock, numbers the order and records it, all in `tx`."""
        lexicon = lexicon_of(tx)
        wanted = sum((needs(dish, lexicon.menu) for dish in bill.dishes), Counter[str]())
        try:
            return orders.add(tx, bill, stock.take(tx.db, wanted))
        except stock.Short:
            raise Refused(Phrase("tool.changed_meanwhile")) from None


def _quantities(ctx: Context, cart: Cart) -> Iterator[Problem]:
    most = ctx.settings.restaurant.most_of_an_item
    for line in list(cart.lines):
        if line.quantity > most:
            cart.take_out(line)
            yield Problem(Phrase("cart.too_many", item=line.item, most=ctx.language.phrasebook.number(most)))
        elif line.quantity < 1 and lexicon_of(ctx).items(line.item):
            yield question(Phrase("cart.how_many", item=line.item))


def _diner(ctx: Context, cart: Cart) -> Iterator[Problem]:
    rules = ctx.settings.restaurant
    if cart.takeaway and rules.tables and not rules.takeaway:
        cart.takeaway = False
        yield notice(Phrase("cart.no_takeaway"))
    cart.takeaway |= not rules.tables
    is_seated = cart.is_seated(rules)
    if not (is_seated or cart.table is None):
        yield notice(Phrase("cart.no_such_table", table=cart.table, tables=rules.tables))
    where = "table_or_takeaway" if rules.takeaway and cart.table is None and not cart.is_staying else "table"
    if not is_seated:
        yield question(Phrase(f"cart.which_{where}" if cart.name else f"cart.which_name_and_{where}"))
    elif not cart.name:
        yield question(Phrase("cart.which_name"))
