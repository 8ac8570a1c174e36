"""Finds and recommends products. Only what is in stock is ever offered."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field, JsonValue
from sqlalchemy import Connection, Row, select

from deskhand.core.context import Context
from deskhand.core.names import Outcome
from deskhand.core.parameters import Question, Read
from deskhand.core.results import Ask, Result
from deskhand.core.tools import tool
from deskhand.language import Phrase
from deskhand.language.language import plain
from deskhand.language.text import shorten
from deskhand.language.values import opening_price
from deskhand.money import Money
from deskhand.skills.shop.products import IN_STOCK, MOST_WEIGHED, search, types_of
from deskhand.skills.shop.references import my_orders
from deskhand.skills.shop.tables import products

_MOST_SHOWN = 5
_DESCRIPTION_CHARACTERS = 200
_MOST_TERMS = 8


def _price_limit(ctx: Context, text: str) -> tuple[Decimal, str] | None:
    """The most that the customer would pay, and the text without it."""
    for lead in re.finditer(rf"{ctx.language.marker('at_most')} ", text, re.I):
        if price := opening_price(text[lead.end() :], ctx.language):
            return price.amount, f"{text[: lead.start()]} {text[lead.end() + price.span[1] :]}"
    return None


def _wanted(ctx: Context, text: str) -> str:
    """The words that say what kind of thing is wanted."""
    limit = _price_limit(ctx, text)
    said = re.sub(ctx.language.marker("about_shopping"), " ", plain(limit[1] if limit else text))
    return " ".join([word for word in said.split() if ctx.language.terms(word)][:_MOST_TERMS])


def _search(ctx: Context, db: Connection, wanted: str) -> tuple[Sequence[Row[Any]], int]:
    """The products for some words as typed and translated, and how many terms they could have matched."""
    # The catalogue is indexed in the desk's own language.
    terms = ctx.languages.own.terms(wanted)
    translated = ctx.languages.own.terms(ctx.language.in_catalogue_words(wanted))
    return search(db, list(dict.fromkeys(terms + translated))), len(terms)


def _read_query(ctx: Context, text: str) -> str | None:
    """ "Do you have mugs?" is about products, and "do you have a phone number?" is not."""
    wanted = _wanted(ctx, text)
    if not (wanted and ctx.language.has("shopping", text)):
        return None
    if ctx.language.has("surely_shopping", text):
        return wanted
    with ctx.reading() as db:
        found, terms = _search(ctx, db, wanted)
    is_product = found and found[0].named and 2 * found[0].fitting >= terms
    return wanted if is_product and not ctx.language.has("not_shopping", text) else None


def _read_price(ctx: Context, text: str) -> float | None:
    limit = _price_limit(ctx, text)
    return float(limit[0]) if limit else None


@tool
def find_products(
    ctx: Context,
    query: Annotated[
        str,
        Read(_read_query),
        Question(Phrase("products.wanted")),
        Field(description="What is wanted. Empty for a recommendation."),
    ] = "",
    at_most: Annotated[float | None, Read(_read_price), Field(ge=0, le=1e12)] = None,
) -> Result:
    """Find or recommend products that are in stock."""
    wanted = _wanted(ctx, query)
    with ctx.reading() as db:
        found = _best_fits(*_search(ctx, db, wanted)) if wanted else _recommended(ctx, db, at_most)
    in_stock = [row for row in found if row.stock is None or row.stock > 0]
    shown = _varied([row for row in in_stock if at_most is None or _price(row).amount <= at_most])
    if not shown:
        key = "products.none_so_cheap" if in_stock else "products.out_of_stock" if found else "products.none"
        return Result(Phrase(key), [], outcome=Outcome.ANSWER if found else Outcome.DECLINE)
    lines = [
        ctx.say(
            Phrase(
                "products.variant" if row.variant else "products.entry",
                name=row.name,
                variant=row.variant,
                price=_price(row),
            )
        )
        for row in shown
    ]
    if len(shown) == 1 and shown[0].description:
        lines[0] += f". {shorten(shown[0].description, _DESCRIPTION_CHARACTERS)}"
    data: JsonValue = [
        {"sku": row.sku, "name": row.name, "variant": row.variant, "price": str(_price(row))} for row in shown
    ]
    return Result(
        Phrase("products.found" if wanted else "products.recommended", listed="\n".join(lines)), data
    )


def _best_fits(rows: Sequence[Row[Any]], terms: int) -> list[Row[Any]]:
    """A blue mug is no answer to "a blue keyboard", nor is a stand that only mentions keyboards."""
    best = [row for row in rows if (row.named, row.fitting) == (rows[0].named, rows[0].fitting)]
    return best if best and (best[0].named or best[0].fitting >= terms) else []


def _recommended(ctx: Context, db: Connection, at_most: float | None) -> Sequence[Row[Any]]:
    """More of the types that the customer has bought. Of a stranger, all that can be done is to ask."""
    bought = [line for order in my_orders(ctx) for line in order.lines][:MOST_WEIGHED] if ctx.customer else []
    stocked = select(products).where(IN_STOCK).limit(MOST_WEIGHED)
    if at_most is not None:
        return db.execute(
            stocked.order_by(products.c.price > Money.of(str(at_most), ctx.settings.currency).minor)
        ).all()
    alike = stocked.where(products.c.type.in_(set(types_of(db, bought).values()) - {""}))
    if found := [
        row for row in db.execute(alike) if not any(line.name.startswith(row.name) for line in bought)
    ]:
        return found
    kinds = list(dict.fromkeys(row.type or row.name for row in db.execute(stocked)))
    if kinds:
        raise Ask(Phrase("products.what_kind", kinds=kinds[:_MOST_SHOWN]), argument="query")
    return []


def _varied(rows: Sequence[Row[Any]]) -> list[Row[Any]]:
    """One variant of each product or, of a single product, several."""
    firsts = {row.name: row for row in reversed(rows)}
    return list(rows if len(firsts) == 1 else (row for row in rows if firsts[row.name] is row))[:_MOST_SHOWN]


def _price(row: Row[Any]) -> Money:
    return Money(row.price, row.currency)
