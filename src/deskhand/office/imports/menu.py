"""Reads a menu, which takes the place of the old one. A row is an item or, with a group, an option."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from deskhand.errors import InputError, nearest
from deskhand.language.language import plain
from deskhand.language.patterns import any_of
from deskhand.language.text import printable, shorten
from deskhand.money import Money
from deskhand.office.imports.job import MOST_FAULTS, Job
from deskhand.office.imports.records import Record, columns, meanings
from deskhand.sheets import Layout
from deskhand.skills.restaurant import menu, stock
from deskhand.skills.restaurant.menu import Entry, same

LAYOUT = Layout(
    columns(
        name="item, item name, dish, dish name, menu item, product, product name, title",
        price="unit price, item price, menu price",
        stock="in stock, stock level, inventory, on hand, quantity, qty",
        aliases="alias, also called, other names, synonyms",
        option_groups="modifier groups, options, modifiers",
        group="",
        rules="",
        section="category, categories, course",
        description="details, ingredients",
        allergens="allergies, allergen information",
        currency="currency code",
    ),
    required=["name", "price"],
)

_MOST_ROWS = 20_000
_MOST_LISTED = 200
_LONGEST_NAME = 150
_LONGEST_TEXT = 2000

_RULES = meanings(
    {
        (True, False): "required, mandatory, compulsory, must choose, at least one, at least 1, one or more",
        (False, True): "one, 1, at most one, at most 1, up to one, up to 1, max one, max 1, single, "
        "single choice",
        (True, True): "exactly one, exactly 1",
        (False, False): "optional, not required, any, many, multiple, and, choose, pick, select, take, only",
    }
)
_RULE = re.compile(any_of(_RULES))
_STOCK = meanings({None: "unlimited, infinite, no limit", 0: "sold out, out of stock"})
_FREE = ("free", "included", "no charge")
_SUMS = ("total", "totals", "grand total", "subtotal", "sum")


@dataclass
class Sheet:
    """A file's entries, each with its line."""

    lines: dict[Entry, int] = field(default_factory=dict)
    stock: dict[str, int | None] = field(default_factory=dict)
    has_stock: bool = False


def read(job: Job) -> Sheet:
    records = _records(job)
    sheet = Sheet(has_stock=any(record.has_column("stock") for record in records))
    currency = next((each["currency"].upper() for each in records if each["currency"]), job.numbers.currency)
    first_lines: dict[str, int] = {}
    for record in records:
        with job.at(record.line):
            entry = _named(record, currency)
            if (first := first_lines.setdefault(entry.key, record.line)) != record.line:
                raise record.fault("name", f"repeats line {first}.")
            entry = replace(entry, price=_price(record, currency))
            sheet.stock[entry.key] = _stock(record)
            sheet.lines[_described(job, record, entry)] = record.line
    # A group counts even if its options are bad, or each item that lists it would be blamed too.
    _check_groups(job, sheet, {record["group"] for record in records if record["group"]})
    if all(record["group"] for record in records):
        raise InputError(
            f"{job.sheet.name} has no items: a row with a group is an option. Headings such as Drinks go in "
            "a column called section."
        )
    return sheet


def save(db: Connection, job: Job, sheet: Sheet) -> None:
    old = {entry.key: entry for entry in menu.load(db).entries}
    counted = stock.left(db, list(old))
    left: Mapping[str, int | None] = sheet.stock if sheet.has_stock else counted
    for entry in sheet.lines:
        was = old.pop(entry.key, None)
        is_same = was and vars(was) == vars(entry) and counted.get(entry.key) == left.get(entry.key)
        job.report.counts["unchanged" if is_same else "updated" if was else "added"] += 1
    job.report.counts["removed"] = len(old)
    menu.replace(db, {entry: left.get(entry.key) for entry in sheet.lines})


def _records(job: Job) -> list[Record]:
    records: list[Record] = []
    for record in job.records():
        if len(records) == _MOST_ROWS:
            raise InputError(f"{job.sheet.name}, line {record.line}: a menu has {_MOST_ROWS:,} rows at most.")
        records.append(record)
    if len(records) > 1 and plain(records[-1]["name"]) in _SUMS and not records[-1]["group"]:
        job.report.note("Passed over, as a row of totals", records.pop().line)
    return records


def _named(record: Record, currency: str) -> Entry:
    # "nan" is a bread as well as a spreadsheet's word for nothing.
    name = record.as_written("name")
    if not name:
        raise InputError("it has no name.")
    group = _name(record, "group", record.as_written("group")) if record["group"] else ""
    return Entry(_name(record, "name", name), Money(0, currency), group=group)


def _name(record: Record, column: str, name: str) -> str:
    if "|" in name and column == "group":
        raise record.fault(column, "has a |, but an option is in one group. Give it a row for each.")
    if not plain(name):
        raise record.fault(column, "has no letter or digit.")
    if len(name) > _LONGEST_NAME:
        raise record.fault(column, f"is longer than {_LONGEST_NAME} characters.")
    return name


def _price(record: Record, currency: str) -> Money:
    if record.currency() not in ("", currency):
        raise record.fault("currency", f"is not {currency}, as above. A menu has one currency.")
    if record.as_written("price") == "#N/A":
        # Elsewhere this is an empty cell, which would give an option away.
        raise InputError("its price is #N/A, from a formula that found nothing.")
    if record["price"].casefold() in _FREE or (record["group"] and not record["price"]):
        return Money(0, currency)
    price = record.money("price", record.currency())
    if price is None:
        raise InputError("an item needs a price.")
    # A column may name the currency on some rows only.
    return price if price.currency == currency else record.money("price", currency) or price


def _stock(record: Record) -> int | None:
    if (word := plain(record["stock"])) in _STOCK:
        return _STOCK[word]
    count = record.whole("stock")
    if count is not None and count < 0:
        raise record.fault("stock", "is negative. Leave it empty if it is not counted.")
    return count


def _described(job: Job, record: Record, entry: Entry) -> Entry:
    groups = _names(record, "option_groups")
    if groups and entry.group:
        job.report.note("Options whose own option groups were passed over", record.line)
    is_required, takes_one = _rules(record)
    return replace(
        entry,
        aliases=_names(record, "aliases"),
        option_groups=[] if entry.group else groups,
        is_required=is_required,
        takes_one=takes_one,
        section=_limited(record, "section", record.text("section"), _LONGEST_NAME),
        description=_limited(record, "description", record.text("description"), _LONGEST_TEXT),
        allergens=_limited(record, "allergens", ", ".join(_listed(record, "allergens")), _LONGEST_TEXT),
    )


def _limited(record: Record, column: str, text: str, longest: int) -> str:
    if len(text) > longest:
        raise record.fault(column, f"is longer than {longest:,} characters.")
    return text


def _listed(record: Record, column: str) -> list[str]:
    found = record.structure(column)
    cells = [str(each) for each in found if each] if isinstance(found, list) else [record.text(column)]
    return [" ".join(part.split()) for cell in cells for part in printable(cell).split("|") if plain(part)]


def _names(record: Record, column: str) -> list[str]:
    distinct: dict[str, str] = {}
    for name in _listed(record, column):
        distinct.setdefault(same(name), name)
    if len(distinct) > _MOST_LISTED:
        raise record.fault(column, f"lists more than {_MOST_LISTED} names.")
    if any(len(name) > _LONGEST_NAME for name in distinct.values()):
        raise record.fault(column, f"has a name of more than {_LONGEST_NAME} characters. Part them with |.")
    return list(distinct.values())


def _rules(record: Record) -> tuple[bool, bool]:
    """Whether the row's group is required, and whether it takes one choice."""
    said = plain(" ".join(_listed(record, "rules")))
    if _RULE.sub("", said).strip():
        raise record.fault("rules", "is not known. Use required, one, or required|one.")
    rules = [_RULES[found[0]] for found in _RULE.finditer(said)]
    is_required, takes_one = any(rule[0] for rule in rules), any(rule[1] for rule in rules)
    if (is_required or takes_one) and not record["group"]:
        raise record.fault("rules", "is on an item. Put it on an option of the group that it is for.")
    return is_required, takes_one


def _check_groups(job: Job, sheet: Sheet, groups: set[str]) -> None:
    known, listed, misses = set(map(same, groups)), set[str](), 0
    for entry, line in sheet.lines.items():
        listed.update(map(same, entry.option_groups))
        if unknown := next((name for name in entry.option_groups if same(name) not in known), None):
            misses += 1
            # The search is slow, so it is made only for the faults that are shown.
            hint = nearest(unknown, groups) if misses <= MOST_FAULTS else ""
            with job.at(line):
                raise InputError(f"no option has the group '{shorten(unknown, 40)}'. {hint}")
    for entry, line in sheet.lines.items():
        if entry.group and same(entry.group) not in listed:
            job.report.note("Options in a group that no item lists, which cannot be ordered", line)
