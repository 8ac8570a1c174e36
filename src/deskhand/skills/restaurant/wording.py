"""How dishes, bills and choices are put into words."""

from collections.abc import Sequence

from deskhand.core.context import Context
from deskhand.language import Either, Language, Phrase
from deskhand.language.text import shorten
from deskhand.skills.restaurant.cart import EXTRA, LIGHT, LONGEST_QUOTED
from deskhand.skills.restaurant.menu import Entry
from deskhand.skills.restaurant.orders import Bill, Dish

_MOST_CHOICES = 8


def either(entries: Sequence[Entry]) -> Either:
    more = [Phrase("menu.others", count=len(entries) - _MOST_CHOICES)] * (len(entries) > _MOST_CHOICES)
    return Either([*(entry.name for entry in entries[:_MOST_CHOICES]), *more])


def described(dish: Dish, language: Language) -> str:
    """Such as "2 × burger (extra cheese, no onions)"."""
    say = language.phrasebook.say
    details = [*(say(_with_amount(each)) for each in dish.options)]
    details += [say(Phrase("dish.without", option=each)) for each in dish.without]
    details += [say(Phrase("dish.note", option=each)) for each in dish.notes]
    key = "dish.with_details" if details else "dish.plain"
    return say(Phrase(key, count=dish.quantity, item=dish.item, details=", ".join(details)))


def _with_amount(option: str) -> Phrase | str:
    for amount, key in ((EXTRA, "dish.extra"), (LIGHT, "dish.light")):
        if option.startswith(amount):
            return Phrase(key, option=option.removeprefix(amount))
    return option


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


def quoted(said: str, language: Language) -> str:
    return language.phrasebook.quoted(shorten(said, LONGEST_QUOTED))
