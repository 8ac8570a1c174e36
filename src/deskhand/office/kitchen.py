"""One member of staff in the kitchen: taking orders through their stages, and keeping the stock."""

import re
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from deskhand.core import actions, audit, notices
from deskhand.desk import Desk
from deskhand.errors import Conflict, InputError, NotFound, SetupError, nearest
from deskhand.language import Phrase
from deskhand.language.text import shorten
from deskhand.office.slips import slips
from deskhand.office.staff import Staff
from deskhand.skills.restaurant import menu, orders, stock, wording
from deskhand.skills.restaurant.menu import Entry, Menu, same
from deskhand.skills.restaurant.orders import FoodOrder, Stage
from deskhand.skills.restaurant.point_of_sale import announce
from deskhand.skills.restaurant.tables import food_orders

_OPEN = (Stage.PLACED, Stage.PREPARING)
_NUMBER = re.compile(r"(?:ord\W?|#)?(\d{1,9})", re.I)
_MOST_STOCK = 1_000_000_000
_LONGEST_QUOTED = 150

LOW_STOCK = 5


@dataclass(frozen=True)
class Stock:
    name: str

    group: str
    """Empty for an item."""

    left: int | None
    """None if it is not counted."""

    @property
    def is_low(self) -> bool:
        return self.left is not None and self.left <= LOW_STOCK


class Kitchen(Staff):
    """An order is named by its number, with or without "ORD-"; an item or option by its name or an alias."""

    def __init__(self, desk: Desk, staff: str) -> None:
        super().__init__(desk, staff)
        check_skill(desk)

    async def orders(self, *, finished: bool = False) -> list[FoodOrder]:
        """The open orders, the oldest first. With `finished`, the served and cancelled ones too."""
        which = [] if finished else [food_orders.c.status.in_(_OPEN)]
        return await self._wiring.database.read(lambda db: orders.where(db, *which))

    async def order(self, number: str) -> FoodOrder:
        return await self._wiring.database.read(partial(_order, number=number))

    async def warnings(self) -> dict[str, str]:
        """By an open order's number, why its customer needs staff, as for an allergy told after ordering."""
        is_open = food_orders.c.status.in_(_OPEN)
        found = await self._wiring.database.read(lambda db: slips(db, is_open, food_orders.c.serial, None))
        return {each.order.number: each.why or "" for each in found if each.needs_staff}

    def slip(self, order: FoodOrder) -> list[str]:
        """An order's dishes, in the desk's own language."""
        return [wording.described(dish, self._wiring.language) for dish in order.dishes]

    async def preparing(self, number: str) -> FoodOrder:
        """From now on, the customer cannot cancel it."""
        return await self._wiring.database.write(partial(self._move, number=number, to=Stage.PREPARING))

    async def served(self, number: str) -> FoodOrder:
        return await self._wiring.database.write(partial(self._move, number=number, to=Stage.SERVED))

    async def cancel(self, number: str, reason: str = "") -> FoodOrder:
        """The customer is told, with the reason. The stock returns unless the kitchen had started."""
        wiring, why = self._wiring, self._checked_reason(reason)

        def work(db: Connection) -> FoodOrder:
            order = self._move(db, number, Stage.CANCELLED)
            sorry = Phrase("food_order.cancelled_by_staff", number=order.number)
            because = Phrase("food_order.because", reason=why) if why else None
            notices.tell_customer(db, wiring, actions.get(db, order.action_id), sorry, because)
            announce(db, wiring.services, order, wiring.clock())
            return order

        return await wiring.database.write(work)

    async def stock(self, search: str = "") -> list[Stock]:
        """Of every item and option, in the menu's order, or of those that have each word of a search."""
        wanted = set(same(shorten(search, _LONGEST_QUOTED)).split())

        def read(db: Connection) -> list[Stock]:
            entries = [entry for entry in menu.load(db).entries if _has_words(entry, wanted)]
            left = stock.left(db, [entry.key for entry in entries])
            return [Stock(entry.name, entry.group, left.get(entry.key)) for entry in entries]

        return await self._wiring.database.read(read)

    async def add_stock(self, name: str, count: int, *, group: str = "") -> Stock:
        """Adds to what is left. `group` tells apart the options that share a name."""
        return await self._restock(name, group, count, adds=True)

    async def set_stock(self, name: str, count: int | None, *, group: str = "") -> Stock:
        """None makes it unlimited."""
        return await self._restock(name, group, count, adds=False)

    def _move(self, db: Connection, number: str, to: Stage) -> FoodOrder:
        order, now = _order(db, number), self._wiring.clock()
        is_legal = order.status in _OPEN and order.status is not to
        moved = orders.advance(db, order, to, now) if is_legal else None
        if moved is None:
            how = "already" if order.status is to else f"{order.status}, so it cannot be marked as"
            raise Conflict(f"Order {order.number} is {how} {to}.")
        audit.enter(db, actions.get(db, order.action_id), f"order_{to}", audit.staff(self._staff), now)
        return moved

    async def _restock(self, name: str, group: str, count: int | None, *, adds: bool) -> Stock:
        def work(db: Connection) -> Stock:
            entry = _entry(menu.load(db), name, group)
            left = _added(db, entry, count or 0) if adds else count
            if left is not None and not (isinstance(left, int) and 0 <= left <= _MOST_STOCK):
                raise InputError(f"That leaves {left} of {entry.name}. Stock is from 0 to {_MOST_STOCK:,}.")
            stock.set_to(db, entry.key, left)
            how = "unlimited" if count is None else f"{'add' if adds else 'set'}:{count}"
            record = entry.key.removeprefix("|")
            audit.enter_change(db, record, "restocked", audit.staff(self._staff), self._wiring.clock(), how)
            return Stock(entry.name, entry.group, left)

        return await self._wiring.database.write(work)


def check_skill(desk: Desk) -> None:
    if "restaurant" not in desk.wiring.settings.skills:
        raise SetupError('This desk has no kitchen. Add "restaurant" to skills in desk.toml.')


def _order(db: Connection, number: str) -> FoodOrder:
    serial = _NUMBER.fullmatch(number.strip())
    if found := serial and orders.where(db, food_orders.c.serial == int(serial[1])):
        return found[0]
    raise NotFound(f"There is no order '{shorten(number, 40)}'. Give the number from the list.")


def _has_words(entry: Entry, wanted: set[str]) -> bool:
    names = entry.name, entry.group, entry.section, *entry.aliases
    return all(any(word in same(name) for name in names) for word in wanted)


def _added(db: Connection, entry: Entry, count: int) -> int:
    left = stock.left(db, [entry.key]).get(entry.key)
    if left is None:
        raise InputError(f"The stock of {entry.name} is unlimited. To start counting it, set it instead.")
    return left + count


def _entry(card: Menu, name: str, group: str) -> Entry:
    """A name beats an alias, and an item an option."""
    name, group = shorten(name, _LONGEST_QUOTED), shorten(group, _LONGEST_QUOTED)
    if group and same(group) not in card.groups:
        groups = (each.name for each in card.groups.values())
        raise InputError(f"The menu has no group '{group}'. {nearest(group, groups)}")
    among, wanted = card.groups[same(group)].options if group else card.entries, same(name)
    found = [each for each in among if same(each.name) == wanted]
    found = found or [each for each in among if wanted in map(same, each.aliases)]
    found = [each for each in found if not each.group] or found
    if not found:
        raise InputError(f"The menu has no '{name}'. {nearest(name, (each.name for each in among))}")
    if len(found) > 1:
        fits = ", ".join(
            f"{each.name} (group {each.group})" if each.group else each.name for each in found[:5]
        )
        raise InputError(f"'{name}' fits several: {fits}. Give its full name, and an option's group.")
    return found[0]
