"""The menu: items, and the options that they take. Stock changes too often to be part of it."""

import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, RowMapping, select

from deskhand.language.text import fold
from deskhand.money import Money
from deskhand.skills.restaurant import tables

_EDITION = select(tables.menu.c.edition).limit(1)


@lru_cache(maxsize=1 << 14)
def same(name: str) -> str:
    """The form in which names of entries and groups are compared."""
    return " ".join(fold(name).replace("_", " ").split())


@dataclass(frozen=True, eq=False)
class Entry:
    """A row of the menu: an item or, if it has a group, an option."""

    name: str
    price: Money
    aliases: Sequence[str] = ()
    option_groups: Sequence[str] = ()
    group: str = ""

    is_required: bool = False
    """An item with this option's group needs a choice from it."""

    takes_one: bool = False
    """Its group allows one choice at most."""

    section: str = ""
    description: str = ""
    allergens: str = ""

    @property
    def key(self) -> str:
        # No group has a "|", since it parts the lists in a menu file.
        return f"{same(self.group)}|{same(self.name)}"


@dataclass
class Group:
    name: str
    options: list[Entry] = field(default_factory=list)
    is_required: bool = False
    takes_one: bool = False


class Menu:
    def __init__(self, entries: Sequence[Entry] = (), edition: str = "") -> None:
        self.entries, self.edition = entries, edition
        self.items = [entry for entry in entries if not entry.group]
        self.groups: dict[str, Group] = {}
        self.sections: dict[str, list[Entry]] = defaultdict(list)
        self._by_key = {entry.key: entry for entry in entries}
        for entry in entries:
            if not entry.group:
                self.sections[entry.section].append(entry)
                continue
            group = self.groups.setdefault(same(entry.group), Group(entry.group))
            group.options.append(entry)
            group.is_required |= entry.is_required
            group.takes_one |= entry.takes_one

    def item(self, name: str) -> Entry | None:
        return self._by_key.get(f"|{same(name)}")

    def option(self, item: Entry, name: str) -> Entry | None:
        found = (self._by_key.get(f"{same(group)}|{same(name)}") for group in item.option_groups)
        return next(filter(None, found), None)

    def groups_of(self, item: Entry) -> list[Group]:
        return [self.groups[same(name)] for name in item.option_groups]

    def group_of(self, option: Entry) -> Group:
        return self.groups[same(option.group)]


def accepts(item: Entry, option: Entry) -> bool:
    return bool(option.group) and same(option.group) in map(same, item.option_groups)


def edition(db: Connection) -> str:
    return db.scalar(_EDITION) or ""


def load(db: Connection) -> Menu:
    rows = db.execute(select(tables.menu).order_by(tables.menu.c.place)).mappings().all()
    return Menu([_entry(row) for row in rows], rows[0]["edition"] if rows else "")


def replace(db: Connection, stocked: Mapping[Entry, int | None]) -> None:
    """Puts a new menu in the old one's place. Each entry comes with its stock, or None for unlimited."""
    new = uuid.uuid4().hex
    db.execute(tables.menu.delete())
    rows = [
        _row(entry) | {"place": place, "edition": new, "stock": stock}
        for place, (entry, stock) in enumerate(stocked.items())
    ]
    if rows:
        db.execute(tables.menu.insert(), rows)


def _row(entry: Entry) -> dict[str, object]:
    renamed = {"price": entry.price.minor, "currency": entry.price.currency, "option_of": entry.group}
    return (
        {name: value for name, value in vars(entry).items() if name != "group"} | renamed | {"key": entry.key}
    )


def _entry(row: RowMapping) -> Entry:
    fields: dict[str, Any] = {name: row[name] for name in Entry.__dataclass_fields__ if name != "group"}
    fields.update(price=Money(row["price"], row["currency"]), group=row["option_of"])
    return Entry(**fields)
