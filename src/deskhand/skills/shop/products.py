"""The catalogue's rows. Each variant of a product, such as a size, is one."""

from dataclasses import dataclass
from typing import Any

from deskhand.language import Language
from deskhand.money import Money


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
