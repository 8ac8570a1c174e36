"""How many of each entry are left, by the menu's keys. One that is not counted never runs out."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, select

from deskhand.skills.restaurant.tables import menu

_COUNTED = select(menu.c.key, menu.c.stock).where(menu.c.stock.is_not(None))


class Short(Exception):
    """There is less than an order needs."""


def left(db: Connection, keys: Collection[str]) -> dict[str, int]:
    """The stock of those among some entries that are counted."""
    return {row.key: row.stock for row in db.execute(_COUNTED.where(menu.c.key.in_(keys)))}


def take(db: Connection, wanted: Mapping[str, int]) -> dict[str, int]:
    """Lowers the stock and gives what it took. The condition is what keeps stock from going below zero."""
    taken = {key: wanted[key] for key in sorted(left(db, wanted))}
    for key, count in taken.items():
        enough = menu.update().where(menu.c.key == key, menu.c.stock >= count)
        if not db.execute(enough.values(stock=menu.c.stock - count)).rowcount:
            raise Short(key)
    return taken


def add(db: Connection, counts: Mapping[str, int]) -> None:
    for key, count in sorted(counts.items()):
        db.execute(menu.update().where(menu.c.key == key).values(stock=menu.c.stock + count))


def set_to(db: Connection, key: str, count: int | None) -> None:
    db.execute(menu.update().where(menu.c.key == key).values(stock=count))
