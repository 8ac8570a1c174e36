"""The catalogue. Each variant of a product, such as a size, is one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, literal, or_, select

from deskhand.language import Language
from deskhand.money import Money
from deskhand.skills.shop.orders import Line
from deskhand.skills.shop.tables import products

IN_STOCK = products.c.stock.is_(None) | (products.c.stock > 0)
MOST_WEIGHED = 300

_MOST_TERMS = 20


@dataclass(frozen=True, slots=True, kw_only=True)
class Product:
    sku: str
    name: str
    price: Money

    variant: str = ""
    """Such as "Blue / Large"."""

    type: str = ""
    tags: str = ""
    description: str = ""

    stock: int | None = None
    """None where it is not counted. A product that is not for sale has 0."""


def as_row(product: Product, language: Language) -> dict[str, Any]:
    def searchable(*texts: str) -> str:
        # A space on each side lets LIKE match whole terms.
        return f" {' '.join(dict.fromkeys(language.terms(' '.join(texts))))} "

    same = ("sku", "name", "variant", "type", "tags", "description", "stock")
    return {name: getattr(product, name) for name in same} | {
        "price": product.price.minor,
        "currency": product.price.currency,
        "name_terms": searchable(product.name, product.type),
        "other_terms": searchable(product.variant, product.tags, product.description),
    }


def types_of(db: Connection, lines: Sequence[Line]) -> dict[str, str]:
    """Each line's product type, by the line's key: its own, or else the catalogue's."""
    types = {}
    for line in lines:
        names = [line.name, line.product]
        same = select(products.c.type).where((products.c.sku == line.key) | products.c.name.in_(names))
        types[line.key] = line.type or db.scalar(same.order_by(products.c.sku != line.key).limit(1)) or ""
    return types


def search(db: Connection, terms: Sequence[str]) -> Sequence[Row[Any]]:
    """Products by how many of the terms are in their name, and then anywhere. Sold-out ones too."""

    def hits(*columns: ColumnElement[str]) -> ColumnElement[int]:
        has = (
            or_(*(column.contains(f" {term} ", autoescape=True) for column in columns)) for term in set(terms)
        )
        return sum((case((each, 1), else_=0) for each in has), literal(0))

    named = hits(products.c.name_terms).label("named")
    fitting = hits(products.c.name_terms, products.c.other_terms).label("fitting")
    ranked = select(products, named, fitting).where(fitting > 0)
    order = named.desc(), fitting.desc(), IN_STOCK.desc(), products.c.price
    return db.execute(ranked.order_by(*order).limit(MOST_WEIGHED)).all()


def is_named_in(db: Connection, text: str, language: Language) -> bool:
    """Whether a text has the whole name of some product."""
    heard = language.terms(text)[:_MOST_TERMS]
    names = {row.name for row in search(db, heard) if row.named}
    return any(terms and set(terms) <= set(heard) for terms in map(language.terms, names))
