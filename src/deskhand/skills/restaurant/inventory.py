"""Checks a cart against the menu and the stock, and prices it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_HALF_UP

from deskhand.core.context import Context
from deskhand.language import Either, Phrase
from deskhand.money import Money
from deskhand.skills.restaurant import orders, stock
from deskhand.skills.restaurant.cart import Cart, Line, option_of
from deskhand.skills.restaurant.menu import Entry, Menu
from deskhand.skills.restaurant.orders import Bill, Dish
from deskhand.skills.restaurant.problems import Problem, notice, question
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.wording import MOST_CHOICES, either, quoted, with_price

_ALTERNATIVES_TRIED = 25


def entries_of(dish: Dish, menu: Menu) -> list[Entry]:
    """Its item and options, as far as they are on the menu."""
    item = menu.item(dish.item)
    if item is None:
        return []
    return [item, *filter(None, (option_of(item, each, menu) for each in dish.options))]


def needs(dish: Dish, menu: Menu) -> Counter[str]:
    return Counter({entry.key: dish.quantity for entry in entries_of(dish, menu)})


class Inventory:
    def __init__(self, ctx: Context, lexicon: Lexicon) -> None:
        self._ctx, self._lexicon, self._menu = ctx, lexicon, lexicon.menu
        self._problems: list[Problem] = []
        self._unknown: list[str] = []
        self._stock: dict[str, int | None] = {}
        self._used: Counter[str] = Counter()
        self._returned: dict[str, int] = {}

    def check(self, cart: Cart) -> tuple[Bill, list[Problem]]:
        if cart.replaces:
            with self._ctx.reading() as db:
                self._returned = orders.taken_by(db, cart.placed)
        dishes = [dish for line in list(cart.lines) if (dish := self._dish(line, cart))]
        if self._unknown:
            self._problems.insert(
                0, notice(Phrase("cart.not_on_menu", items=Either(dict.fromkeys(self._unknown))))
            )
        rate, subtotal = self._ctx.settings.restaurant.tax_percent, sum(dish.amount.minor for dish in dishes)
        currency = self._menu.entries[0].price.currency if self._menu.entries else self._ctx.settings.currency
        tax = Money(int((subtotal * rate / 100).to_integral_value(ROUND_HALF_UP)), currency)
        return Bill(cart.name, None if cart.takeaway else cart.table, dishes, tax), self._problems

    def _dish(self, line: Line, cart: Cart) -> Dish | None:
        found = self._lexicon.items(line.item)
        if len(found) > 1:
            self._ask("cart.which_item", found, item=self._quoted(line.item))
            return None
        if not found:
            self._unknown.append(self._quoted(line.item))
        if not (found and self._is_in_stock(found[0], line, cart)):
            cart.take_out(line)
            return None
        item, line.item = found[0], found[0].name
        if line.quantity < 1:
            return None
        chosen = self._options(item, line)
        self._ask_for_choices(item, list(chosen))
        price = replace(item.price, minor=item.price.minor + sum(each.price.minor for each in chosen))
        without, notes = self._left_out(item, line)
        notes += [*line.notes, *(self._say(Phrase("dish.allergy", said=each)) for each in cart.allergies)]
        notes += [self._say(Phrase("dish.said", said=each)) for each in cart.asides]
        return Dish(item.name, line.quantity, price, list(chosen.values()), without, notes)

    def _is_in_stock(self, item: Entry, line: Line, cart: Cart) -> bool:
        """Cuts the line down to what there is, and says whether that is any."""
        left = self._left(item)
        if left is not None and left < max(line.quantity, 1):
            in_all = left + self._used[item.key]
            short = (
                Phrase("cart.only_left", item=item.name, count=in_all)
                if in_all
                else Phrase("cart.sold_out", item=item.name)
            )
            self._problems.append(notice(short))
            if other := self._alternative(item, cart):
                self._problems.append(notice(Phrase("cart.alternative", item=other.name, price=other.price)))
            cart.offered, cart.short_by = other.name if other else "", line.quantity - left
            if not left:
                return False
            line.quantity = left
        self._used[item.key] += max(line.quantity, 0)
        return True

    def _options(self, item: Entry, line: Line) -> dict[Entry, str]:
        """The options that can be had, each with its name in the order."""
        chosen: dict[Entry, str] = {}
        for said in list(line.options):
            amount, found = self._lexicon.options(item, said)
            if len(found) > 1:
                self._ask("cart.which_option", found, option=self._quoted(said), item=item.name)
            elif why_not := self._why_not(item, line, said, found):
                self._problems += map(notice, [why_not, *self._other_options(found, line)])
                line.options.remove(said)
            elif found[0] not in chosen:
                chosen[found[0]] = amount + found[0].name
                self._used[found[0].key] += line.quantity
        return chosen

    def _why_not(self, item: Entry, line: Line, said: str, found: Sequence[Entry]) -> Phrase | None:
        if not found:
            return Phrase("cart.no_such_option", option=self._quoted(said), item=item.name)
        left = self._left(found[0])
        is_short = left is not None and left < line.quantity
        return Phrase("cart.option_short", option=found[0].name, item=item.name) if is_short else None

    def _other_options(self, short: Sequence[Entry], line: Line) -> list[Phrase]:
        """Only where options stand in for each other, as milks do and toppings do not."""
        groups = filter(self._lexicon.takes_one, map(self._menu.group_of, short))
        others = [each for group in groups for each in group.options[:MOST_CHOICES] if each not in short]
        there = [
            with_price(each) for each in others if (left := self._left(each)) is None or left >= line.quantity
        ]
        return [Phrase("cart.other_options", options=there)] if there else []

    def _ask_for_choices(self, item: Entry, chosen: Sequence[Entry]) -> None:
        for group in self._menu.groups_of(item):
            own = [each for each in chosen if self._menu.group_of(each) is group]
            if self._lexicon.is_unsettled(group, len(own)):
                choices = own or [each for each in group.options if self._left(each) != 0] or group.options
                name = self._ctx.language.name(group.name)
                self._ask("cart.which_choice", choices, group=name, item=item.name)

    def _ask(self, key: str, choices: Sequence[Entry], **values: object) -> None:
        buttons = [each.name for each in choices[:MOST_CHOICES]]
        self._problems.append(question(Phrase(key, choices=either(choices), **values), buttons))

    def _left_out(self, item: Entry, line: Line) -> tuple[list[str], list[str]]:
        """What to leave out, in the menu's names, and what the kitchen will have in the customer's words."""
        without, notes = [], []
        for said in line.without:
            _, found = self._lexicon.options(item, said)
            if len(found) == 1:
                without.append(found[0].name)
            else:
                notes.append(self._say(Phrase("dish.without", option=said)))
        return without, notes

    def _alternative(self, item: Entry, cart: Cart) -> Entry | None:
        """From the same section, and the nearest in price."""
        ordered = {line.item for line in cart.lines}
        others = [
            each
            for each in self._menu.sections[item.section]
            if each is not item and each.name not in ordered
        ]
        others.sort(key=lambda each: abs(each.price.minor - item.price.minor))
        return next((each for each in others[:_ALTERNATIVES_TRIED] if self._left(each) != 0), None)

    def _left(self, entry: Entry) -> int | None:
        if entry.key not in self._stock:
            with self._ctx.reading() as db:
                self._stock[entry.key] = stock.left(db, [entry.key]).get(entry.key)
        counted = self._stock[entry.key]
        return (
            None
            if counted is None
            else max(0, counted + self._returned.get(entry.key, 0) - self._used[entry.key])
        )

    def _say(self, phrase: Phrase) -> str:
        return self._ctx.language.phrasebook.say(phrase)

    def _quoted(self, said: str) -> str:
        return quoted(said, self._ctx.language)
