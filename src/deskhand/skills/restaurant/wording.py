"""How dishes, bills and choices are put into words."""

from collections.abc import Sequence

from deskhand.core.cards import Card
from deskhand.core.context import Context
from deskhand.language import Either, Language, Phrase, Words
from deskhand.language.text import shorten
from deskhand.money import Money
from deskhand.skills.restaurant.cart import EXTRA, LIGHT, LONGEST_QUOTED
from deskhand.skills.restaurant.menu import Entry
from deskhand.skills.restaurant.orders import Bill, Dish, FoodOrder

MOST_CHOICES = 8


def either(entries: Sequence[Entry]) -> Either:
    more = [Phrase("menu.others", count=len(entries) - MOST_CHOICES)] * (len(entries) > MOST_CHOICES)
    return Either([*(entry.name for entry in entries[:MOST_CHOICES]), *more])


def described(dish: Dish, language: Language) -> str:
    """Such as "2 × burger (extra cheese, no onions)"."""
    say = language.phrasebook.say
    details = [*(say(_with_amount(each)) for each in dish.options)]
    details += [say(Phrase("dish.without", option=each)) for each in dish.without]
    details += [say(Phrase("dish.note", note="; ".join(dish.notes)))] if dish.notes else []
    key = "dish.with_details" if details else "dish.plain"
    return say(Phrase(key, count=dish.quantity, item=dish.item, details=", ".join(details)))


def _with_amount(option: str) -> Phrase | str:
    for amount, key in ((EXTRA, "dish.extra"), (LIGHT, "dish.light")):
        if option.startswith(amount):
            return Phrase(key, option=option.removeprefix(amount))
    return option


def with_price(option: Entry) -> Words:
    priced = Phrase("menu.option_priced", option=option.name, price=option.price)
    return priced if option.price.minor else option.name


def standing(order: FoodOrder, language: Language) -> Phrase:
    dishes = [described(dish, language) for dish in order.dishes]
    return Phrase(f"food_order.is_{order.status}", number=order.number, dishes=dishes, total=order.total)


def listed(bill: Bill, language: Language) -> str:
    lines = (Phrase("dish.line", dish=described(dish, language), amount=dish.amount) for dish in bill.dishes)
    return "\n".join(map(language.phrasebook.say, lines))


def so_far(bill: Bill, ctx: Context) -> Phrase:
    key = "cart.so_far_for" if bill.name else "cart.so_far"
    return Phrase(key, name=bill.name, lines=listed(bill, ctx.language), subtotal=bill.subtotal)


def whole(key: str, bill: Bill, ctx: Context, **more: object) -> Phrase:
    """A phrase that may give all of a bill: its name, place, lines and total."""
    place = Phrase("cart.takeaway") if bill.table is None else Phrase("cart.at_table", table=bill.table)
    amounts = {"subtotal": bill.subtotal, "tax": bill.tax, "total": bill.total}
    total = Phrase("cart.total_with_tax" if bill.tax.minor else "cart.total", **amounts)
    return Phrase(key, name=bill.name, place=place, lines=listed(bill, ctx.language), total=total, **more)


def card(bill: Bill, ctx: Context, *, is_listed: bool = True) -> Card:
    """`is_listed` says that the reply lists the dishes too."""
    say = ctx.language.phrasebook.say

    def priced(label: Words, amount: Money) -> tuple[str, str]:
        return say(label), say(Phrase("card.value", value=amount))

    rows = [priced(described(dish, ctx.language), dish.amount) for dish in bill.dishes]
    return Card(
        bill.number if isinstance(bill, FoodOrder) else say(Phrase("card.cart")),
        [*rows, *([priced(Phrase("card.tax"), bill.tax)] if bill.tax.minor else [])],
        status=say(Phrase(f"card.{bill.status}")) if isinstance(bill, FoodOrder) else "",
        total=priced(Phrase("card.total"), bill.total),
        covers=listed(bill, ctx.language) if is_listed else "",
    )


def quoted(said: str, language: Language) -> str:
    return language.phrasebook.quoted(shorten(said, LONGEST_QUOTED))
