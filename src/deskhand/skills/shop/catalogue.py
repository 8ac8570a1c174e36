"""Finds and recommends products. Only what is in stock is ever offered."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, JsonValue

from deskhand.core.context import Context
from deskhand.core.hints import Implied
from deskhand.core.names import Outcome
from deskhand.core.parameters import Question, Read
from deskhand.core.results import Ask, Result
from deskhand.core.tools import tool
from deskhand.language import Phrase
from deskhand.language.text import shorten
from deskhand.money import Money
from deskhand.skills.shop.browsing import (
    asks_about_the_list,
    implied_price,
    implied_query,
    read_price,
    read_query,
    recognises,
    search,
    wanted_in,
    wants_to_buy,
    without_unwanted,
)
from deskhand.skills.shop.products import MOST_WEIGHED, Match, Product, features, synonyms, types_of
from deskhand.skills.shop.references import catalogue_of
from deskhand.skills.shop.subject import bought

_MOST_SHOWN = 5
_DESCRIPTION_CHARACTERS = 200


@tool(recognises=recognises)
def find_products(
    ctx: Context,
    query: Annotated[
        str,
        Read(read_query),
        Implied(implied_query),
        Question(Phrase("products.wanted")),
        Field(description="What is wanted. Empty for a recommendation."),
    ] = "",
    at_most: Annotated[float | None, Read(read_price), Implied(implied_price), Field(ge=0, le=1e12)] = None,
) -> Result:
    """Find or recommend products that are in stock."""
    wanted = wanted_in(ctx, query)
    matches, terms = search(ctx, wanted) if wanted else ([], 0)
    no_sale = Phrase("products.cannot_sell") if wants_to_buy(ctx, ctx.request) else None
    if no_sale and not (matches and matches[0].named):
        return Result(no_sale, [], outcome=Outcome.DECLINE)
    found = _best_fits(matches, terms) if wanted else _recommended(ctx, at_most)
    found = catalogue_of(ctx).current(ctx, found)
    in_stock, lack = (
        [each for each in found if each.is_in_stock],
        _lack(ctx, without_unwanted(ctx, wanted), found),
    )
    if found and not in_stock and (in_stock := _other_variants(ctx, found[0], matches)):
        lack = Phrase("products.sold_out", name=found[0].name, variant=found[0].variant)
    shown = _varied([each for each in in_stock if at_most is None or each.price.amount <= at_most])
    if not shown:
        key = "products.none_so_cheap" if in_stock else "products.out_of_stock" if found else "products.none"
        return Result(Phrase(key), [], outcome=Outcome.ANSWER if found else Outcome.DECLINE)
    data: JsonValue = [
        {"sku": each.sku, "name": each.name, "variant": each.variant, "price": str(each.price)}
        for each in shown
    ]
    kind = "recommended" if not wanted else "found" if matches[0].fitting >= terms and not lack else "nearest"
    no_more = Phrase("products.no_more_known") if asks_about_the_list(ctx, ctx.request) else None
    listed = Phrase(f"products.{kind}", listed=_listed(ctx, shown))
    return Result(ctx.say(no_sale or no_more, lack, listed), data)


def _listed(ctx: Context, shown: Sequence[Product]) -> str:
    def entry(product: Product) -> str:
        key = "products.variant" if product.variant else "products.entry"
        return ctx.say(Phrase(key, name=product.name, variant=product.variant, price=product.price))

    if len(shown) == 1 and shown[0].description:
        return f"{entry(shown[0])}. {shorten(shown[0].description, _DESCRIPTION_CHARACTERS)}"
    return "\n".join(map(entry, shown))


def _lack(ctx: Context, wanted: str, found: Sequence[Product]) -> Phrase | None:
    """Names the size or the feature that was asked for, if the nearest products have none of those asked."""
    own = ctx.languages.own
    asked = [word for word in wanted.split() if any(word in alike for alike in synonyms(own))]
    texts = (f"{each.name} {features(each.variant, own)} {each.tags} {each.description}" for each in found)
    is_lacking = asked and set(own.terms(" ".join(asked))).isdisjoint(own.terms(" ".join(texts)))
    return Phrase("products.not_in", wanted=asked[-1]) if is_lacking else None


def _other_variants(ctx: Context, sold_out: Product, matches: Sequence[Match]) -> list[Product]:
    others = [
        each.product for each in matches if each.product.name == sold_out.name and each.product.is_in_stock
    ]
    return [each for each in catalogue_of(ctx).current(ctx, others) if each.is_in_stock] if others else []


def _best_fits(matches: Sequence[Match], terms: int) -> Sequence[Product]:
    """A blue mug is no answer to "a blue keyboard", nor is a stand that only mentions keyboards."""
    if not (matches and (matches[0].named or matches[0].fitting >= terms)):
        return []
    best = matches[0].named, matches[0].fitting
    return [each.product for each in matches if (each.named, each.fitting) == best]


def _recommended(ctx: Context, at_most: float | None) -> Sequence[Product]:
    """More of the types that the customer has bought. Of a stranger, all that can be done is to ask."""
    catalogue = catalogue_of(ctx)
    if at_most is not None:
        with ctx.reading() as db:
            return catalogue.in_stock(db, within=Money.of(str(at_most), ctx.settings.currency))
    theirs = bought(ctx)[:MOST_WEIGHED]
    with ctx.reading() as db:
        alike = catalogue.in_stock(db, types=set(types_of(db, catalogue, theirs).values()) - {""})
        if found := [each for each in alike if not any(line.name.startswith(each.name) for line in theirs)]:
            return found
        kinds = list(dict.fromkeys(each.type or each.name for each in catalogue.in_stock(db)))
    if kinds:
        raise Ask(Phrase("products.what_kind", kinds=kinds[:_MOST_SHOWN]), argument="query")
    return []


def _varied(found: Sequence[Product]) -> list[Product]:
    """One variant of each product or, of a single product, several."""
    firsts = {each.name: each for each in reversed(found)}
    varied = found if len(firsts) == 1 else [each for each in found if firsts[each.name] is each]
    return list(varied[:_MOST_SHOWN])
