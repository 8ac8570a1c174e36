"""Reads a catalogue. Each variant becomes a product, and takes from its parent what it leaves empty."""

import re
from collections.abc import Iterator
from functools import lru_cache

from deskhand.errors import InputError
from deskhand.language.language import plain
from deskhand.language.text import printable
from deskhand.money import Money
from deskhand.office.imports.job import Job
from deskhand.office.imports.product_updates import Catalogue
from deskhand.office.imports.records import YES_OR_NO, Entry, Record, columns, meanings
from deskhand.sheets import Layout

_OPTIONS = {f"option_{n}": [f"option {n} value", f"attribute {n} value(s)"] for n in range(1, 7)}
_OPTION_NAMES = {f"option_name_{n}": [f"option {n} name", f"attribute {n} name"] for n in range(1, 7)}
# "Blue" and "XL" speak for themselves, as "no" and "20 hours" do not.
_EVIDENT = ("", "title", "colour", "color", "size")
_COLUMNS = _OPTIONS | columns(
    sku="variant sku, item id, product code, item code, code, article number, item number",
    id="product id",
    handle="url handle",
    name="title, product name, product title, product, item name, item",
    variant="variant title, variant name, options",
    size="",
    colour="color",
    type="product type, category, categories, product category",
    tags="keywords",
    description="body (html), body, product description, details",
    short_description="",
    price="variant price, regular price, unit price, retail price",
    sale_price="",
    sale_starts="date sale price starts",
    sale_ends="date sale price ends",
    currency="currency code",
    stock="variant inventory qty, inventory quantity, inventory, stock quantity, stock level, quantity, qty, "
    "on hand, in stock, available, availability",
    stock_status="",
    tracker="variant inventory tracker, inventory tracker, inventory management",
    backorders="variant inventory policy, inventory policy, continue selling when out of stock, "
    "backorders allowed?",
    published="published on online store, active, visible",
    status="",
    parent="",
    form="",
)
_COLUMNS |= _OPTION_NAMES

LAYOUT = Layout(
    _COLUMNS,
    required=["name or sku or handle or id"],
    dialects={"is featured?": {"type": "form", "in stock?": "stock status"}},
)
_VARIANT = Layout(_COLUMNS, dialects={"title": {"title": "variant"}, "name": {"name": "variant"}})

_INHERITED = ("type", "tags", "description", "short_description", "currency", "status", "published")
_FOR_SALE = YES_OR_NO | meanings(
    {
        True: "active, published, publish, live, enabled, available, in stock, instock, unlimited, "
        "backorder, onbackorder, parent",
        False: "draft, archived, unlisted, inactive, disabled, private, pending, hidden, discontinued, "
        "unavailable, out of stock, outofstock, sold out",
    }
)
_HTML = re.compile(r"</\w+>|<(?:p|br|img|hr|li)\b[^>]*>|&#?\w+;", re.I)


def read(job: Job) -> Catalogue:
    records = list(job.records())
    parents = _parents(records)
    # Shopify writes 0 for stock that it does not track, but some files leave out the tracker and mean it.
    zero_is_real = any(not row["tracker"] and re.match("[1-9]", row["stock"]) for row in records)
    found: dict[str, Entry] = {}
    for record in records:
        with job.at(record.line):
            for variant in _variants(job, record, parents):
                _take(job, variant, found, zero_is_real)
    return Catalogue(job, found)


def _parents(records: list[Record]) -> dict[str, Record]:
    parents: dict[str, Record] = {}
    for record in records:
        if record["handle"] and record["name"]:
            parents.setdefault(record["handle"], record)
        elif "variable" in record["form"]:
            parents |= {record["sku"]: record, f"id:{record['id']}": record}
    return parents


def _variants(job: Job, record: Record, parents: dict[str, Record]) -> Iterator[Record]:
    # The reader takes "variant" and "variants" for one heading, so the cell tells them apart.
    nested = record.structure("variant") if record.heading("variant").lower() != "options" else None
    if nested:
        for key, fields in nested.items() if isinstance(nested, dict) else (("", each) for each in nested):
            variant = record.inner("variant", _VARIANT, fields)
            job.report.saw(variant.header)
            variant.setdefault("sku", printable(key))
            yield _inheriting(variant, record, "handle", "price")
    elif "variable" in record["form"]:
        return
    elif record["form"] and not (record["price"] or record["sale_price"]):
        job.report.note("Passed over, having no price", record.line)
    elif not _is_only_a_picture(record):
        link = record["handle"] or record["parent"]
        yield _inheriting(record, parents[link]) if link and link in parents else record


def _is_only_a_picture(record: Record) -> bool:
    return bool(record["handle"]) and not any(record[name] for name in ("name", "sku", "price", "option_1"))


def _inheriting(variant: Record, parent: Record, *more: str) -> Record:
    for column in (*_INHERITED, *_OPTION_NAMES, *more):
        if parent[column]:
            variant.setdefault(column, parent[column])
    variant["name"] = parent["name"]
    if not _is_published(parent):
        variant["published"] = "no"
    return variant


def _take(job: Job, record: Record, found: dict[str, Entry], zero_is_real: bool) -> None:
    options = _options(record)
    values = " / ".join(value for _, value in options)
    made_up = "/".join(filter(None, (record.text("handle") or record.text("name"), values)))
    sku = record.code("sku") or record.code("id") or made_up
    if not sku:
        raise InputError("it has neither a SKU nor a name.")
    if record["handle"] and sku in found and found[sku].values.get("made_up") != made_up:
        job.report.note("Sharing a SKU, and so kept under their handle", record.line)
        sku = made_up
    kind, *wider = _categories(record)
    entry = found.setdefault(sku, Entry(record.line))
    entry.add(
        name=record.text("name"),
        variant=" / ".join(
            value if plain(name) in _EVIDENT else f"{name}: {value}" for name, value in options
        ),
        type=kind,
        tags=", ".join(filter(None, (*_tags(record), *wider))),
        description=_plain_text(record["description"] or record["short_description"], bool(record["form"])),
        price=_price(job, record),
        made_up=made_up,
    )
    if any(map(record.has_column, ("stock", "stock_status"))) or not _is_published(record):
        # In a list, since "not counted" is a value too.
        entry.add(stock=[_stock(record, zero_is_real)])


def _options(record: Record) -> list[tuple[str, str]]:
    """What makes a variant: each value, after its option's name where the file gives one."""
    named = record.structure("variant")
    if named is not None:
        given = named.items() if isinstance(named, dict) else (("", each) for each in named)
        options = [(printable(str(name)), printable(str(value))) for name, value in given]
    elif record["variant"]:
        options = [("", record.text("variant"))]
    else:
        paired = zip(_OPTION_NAMES, _OPTIONS, strict=True)
        options = [(record.text(name), record.text(value)) for name, value in paired]
        options += [("", record.text(column)) for column in ("colour", "size")]
    return [(name, value) for name, value in options if value not in ("", "Default Title")]


def _categories(record: Record) -> list[str]:
    """The narrowest first: "Clothing > Hoodies" is a type, and a wider word to search by."""
    if not record.heading("type").lower().startswith(("categor", "product categor")):
        return [record.text("type")]
    paths = re.split(r"(?<!\\),", record.text("type")) if record["form"] else [record.text("type")]
    steps = (step.strip().replace("\\,", ",") for path in paths for step in reversed(path.split(">")))
    return list(dict.fromkeys(steps))


def _tags(record: Record) -> list[str]:
    listed = record.structure("tags")
    return [record.text("tags")] if listed is None else [printable(str(tag)) for tag in listed]


def _price(job: Job, record: Record) -> Money | None:
    currency = record.currency()
    price, sale = record.money("price", currency), record.money("sale_price", currency)
    starts, ends = record.moment("sale_starts") or job.now, record.moment("sale_ends") or job.now
    return sale if sale and starts <= job.now <= ends else price


def _is_published(record: Record) -> bool:
    # WooCommerce writes -1 for a draft.
    if record["published"] == "-1" or record.choice("published", _FOR_SALE, "yes or no") is False:
        return False
    return record.choice("status", _FOR_SALE, "active, draft or archived") is not False


def _stock(record: Record, zero_is_real: bool) -> int | None:
    if not _is_published(record) or record.choice("stock_status", _FOR_SALE, "yes or no") is False:
        return 0
    if not any(map(str.isdigit, record["stock"])):
        return 0 if record.choice("stock", _FOR_SALE, "a number, yes or no") is False else None
    count = record.whole("stock") or 0
    if count > 0:
        return count
    untracked = record.has_column("tracker") and not record["tracker"] and not zero_is_real
    return None if untracked or plain(record["backorders"]) in ("continue", "true", "1", "notify") else 0


@lru_cache(maxsize=16)
def _plain_text(description: str, from_woocommerce: bool) -> str:
    text = description.replace("\\n", "\n") if from_woocommerce else description
    if _HTML.search(text):
        from bs4 import BeautifulSoup

        # A space before each block keeps the words of two paragraphs apart.
        spaced = re.sub(r"(?i)(?=</?(?:p|br|li|div|h\d|t[dh]|d[dt])\b)", " ", printable(text))
        text = BeautifulSoup(f"<div>{spaced}</div>", "lxml").get_text()
    return " ".join(printable(text).split())
