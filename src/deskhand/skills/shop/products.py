"""The catalogue. Each variant of a product, such as a size, is one."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from sqlalchemy import ColumnElement, Connection, Row, Table, case, literal, or_, select

from deskhand.core.context import Context
from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.patterns import entries
from deskhand.money import Money
from deskhand.skills.shop.orders import Line
from deskhand.skills.shop.tables import products

MOST_WEIGHED = 300

_AS_STORED = ("sku", "name", "variant", "type", "tags", "description", "stock")


@dataclass(frozen=True, slots=True, kw_only=True)
class Product:
    sku: str
    name: str
    price: Money

    variant: str = ""
    """Such as "Blue / Large / waterproof: yes"."""

    type: str = ""
    tags: str = ""
    description: str = ""

    stock: int | None = None
    """None where it is not counted. A product that is not for sale has 0."""

    @property
    def is_in_stock(self) -> bool:
        return self.stock is None or self.stock > 0


@dataclass(frozen=True, slots=True)
class Match:
    product: Product

    named: int
    """How many of the terms are in its name or type."""

    fitting: int
    """How many are anywhere in it."""


@runtime_checkable
class Products(Protocol):
    """Where the catalogue is kept."""

    def search(self, db: Connection, terms: Sequence[str]) -> Sequence[Match]:
        """The best first, and sold-out ones too. The terms are stems, as `Language.terms` gives them."""

    def in_stock(
        self, db: Connection, *, types: Collection[str] | None = None, within: Money | None = None
    ) -> Sequence[Product]:
        """Some that are, of these types if any are given, and first those that are within the price."""

    def type_of(self, db: Connection, line: Line) -> str:
        """That of something bought. Empty if it is not known."""

    def current(self, ctx: Context, found: Sequence[Product]) -> Sequence[Product]:
        """The same with their price and stock as they are now. No transaction is open, so it may call out."""


class OwnProducts:
    """The desk's own table, which `import` fills."""

    table: Table = products

    def search(self, db: Connection, terms: Sequence[str]) -> Sequence[Match]:
        def hits(*columns: ColumnElement[str]) -> ColumnElement[int]:
            has = (
                or_(*(column.contains(f" {term} ", autoescape=True) for column in columns))
                for term in set(terms)
            )
            return sum((case((each, 1), else_=0) for each in has), literal(0))

        column = self.table.c
        named = hits(column.name_terms).label("named")
        fitting = hits(column.name_terms, column.other_terms).label("fitting")
        ranked = select(self.table, named, fitting).where(fitting > 0)
        order = named.desc(), fitting.desc(), self._is_in_stock.desc(), column.price
        rows = db.execute(ranked.order_by(*order).limit(MOST_WEIGHED))
        return [Match(self.from_row(row), row.named, row.fitting) for row in rows]

    def in_stock(
        self, db: Connection, *, types: Collection[str] | None = None, within: Money | None = None
    ) -> Sequence[Product]:
        query = select(self.table).where(self._is_in_stock).limit(MOST_WEIGHED)
        if types is not None:
            query = query.where(self.table.c.type.in_(types))
        if within is not None:
            query = query.order_by(self.table.c.price > within.minor)
        return [self.from_row(row) for row in db.execute(query)]

    def type_of(self, db: Connection, line: Line) -> str:
        column = self.table.c
        same = select(column.type).where(
            (column.sku == line.key) | column.name.in_([line.name, line.product])
        )
        return db.scalar(same.order_by(column.sku != line.key).limit(1)) or ""

    def current(self, ctx: Context, found: Sequence[Product]) -> Sequence[Product]:
        return found

    def from_row(self, row: Row[Any]) -> Product:
        return Product(**fields_of(row))

    @property
    def _is_in_stock(self) -> ColumnElement[bool]:
        return self.table.c.stock.is_(None) | (self.table.c.stock > 0)


def as_row(product: Product, language: Language) -> dict[str, Any]:
    def searchable(*texts: str) -> str:
        # A space on each side lets LIKE match whole terms.
        return f" {' '.join(dict.fromkeys(language.terms(' '.join(texts))))} "

    return {name: getattr(product, name) for name in _AS_STORED} | {
        "price": product.price.minor,
        "currency": product.price.currency,
        "name_terms": searchable(product.name, product.type),
        "other_terms": searchable(features(product.variant, language), product.tags, product.description),
    }


def features(variant: str, language: Language) -> str:
    """The words to find a variant by. "M" is also "medium", and "waterproof: no" is not "waterproof"."""
    options = [[plain(side) for side in part.split(": ")] for part in variant.split(" / ")]
    had = [
        side for each in options if not re.fullmatch(language.marker("lacks_it"), each[-1]) for side in each
    ]
    return " ".join(
        [*had, *(word for alike in synonyms(language) if set(alike) & set(had) for word in alike)]
    )


def synonyms(language: Language) -> list[list[str]]:
    return [list(entries(each)) for each in language.tables["shop"]["alike"]]


def fields_of(row: Row[Any]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in _AS_STORED} | {"price": Money(row.price, row.currency)}


def types_of(db: Connection, catalogue: Products, lines: Sequence[Line]) -> dict[str, str]:
    """Each line's product type, by the line's key: its own, or else the catalogue's."""
    return {line.key: line.type or catalogue.type_of(db, line) for line in lines}
