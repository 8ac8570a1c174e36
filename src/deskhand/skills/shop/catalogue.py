"""Finds and recommends products. Only what is in stock is ever offered."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from pydantic import Field, JsonValue

from deskhand.core.context import Context
from deskhand.core.hints import Implied
from deskhand.core.names import Outcome
from deskhand.core.parameters import Question, Read
from deskhand.core.results import Ask, Result, Stop
from deskhand.core.tools import Fit, tool
from deskhand.language import Phrase
from deskhand.language.language import plain
from deskhand.language.questions import inquires
from deskhand.language.text import shorten
from deskhand.language.values import opening_price
from deskhand.money import Money
from deskhand.skills.shop.products import MOST_WEIGHED, Match, Product, features, synonyms, types_of
from deskhand.skills.shop.references import catalogue_of
from deskhand.skills.shop.subject import bought, goods_meant

_MOST_SHOWN = 5
_DESCRIPTION_CHARACTERS = 200
_MOST_TERMS, _NAME_WORDS = 8, 4


def _price_limit(ctx: Context, text: str) -> tuple[Decimal, str] | None:
    """The most that the customer would pay, and the text without it."""
    for lead in re.finditer(rf"{ctx.language.marker('at_most')} ", text, re.I):
        if price := opening_price(text[lead.end() :], ctx.language):
            return price.amount, f"{text[: lead.start()]} {text[lead.end() + price.span[1] :]}"
    return None


def _wanted(ctx: Context, text: str) -> str:
    """The words that say what kind of thing is wanted."""
    limit = _price_limit(ctx, text)
    idle = "|".join(map(ctx.language.marker, ("buys", "about_shopping", "cheapest")))
    said = re.sub(idle, " ", plain(limit[1] if limit else text))
    return " ".join([word for word in said.split() if ctx.language.terms(word)][:_MOST_TERMS])


def _search(ctx: Context, wanted: str) -> tuple[Sequence[Match], int]:
    """The products for some words as typed and translated, and how many terms they could have matched."""
    # The catalogue is indexed in the desk's own language.
    terms = ctx.languages.own.terms(wanted)
    translated = ctx.languages.own.terms(ctx.language.in_catalogue_words(wanted))
    with ctx.reading() as db:
        return catalogue_of(ctx).search(db, list(dict.fromkeys(terms + translated))), len(terms)


def _read_query(ctx: Context, text: str) -> str | None:
    """ "Do you have mugs?" is about products, and "do you have a phone number?" is not."""
    wanted = _wanted(ctx, text)
    if not (wanted and ctx.language.has("shopping", text)) or _narrowed(ctx, text):
        return None
    if ctx.language.has("surely_shopping", text):
        return wanted
    found, terms = _search(ctx, wanted)
    is_product = found and found[0].named and 2 * found[0].fitting >= terms
    return wanted if is_product and not ctx.language.has("not_shopping", text) else None


def _is_a_name(ctx: Context, text: str) -> bool:
    """Whether it is a product and nothing more: "coffee makers", "running shoes under $150"."""
    wanted = _wanted(ctx, text)
    if not wanted or len(wanted.split()) > _NAME_WORDS or ctx.language.has("not_shopping", text):
        return False
    found, terms = _search(ctx, wanted)
    is_next = _last_query(ctx) is not None and ctx.language.starts_with("follow_up", text)
    return bool(found and found[0].named and found[0].fitting * (2 if is_next else 1) >= terms)


def _last_query(ctx: Context) -> str | None:
    last = ctx.state.last_call
    return (
        _wanted(ctx, str(last.arguments.get("query", "")))
        if last and last.tool == find_products.name
        else None
    )


def _narrowed(ctx: Context, text: str) -> str | None:
    """The product just spoken of, in the variant now asked for: "do you have them in 8?", "any in blue?"."""
    language, wanted, last = ctx.language, _wanted(ctx, text), _last_query(ctx)
    if len(wanted.split()) > _NAME_WORDS or language.has("not_shopping", text):
        return None
    asks_again = last and not wanted and language.has("shopping", text) and language.has("points_back", text)
    is_marked = asks_again or language.has("in_a_variant", text) or _price_limit(ctx, text)
    if not (is_marked or (last and wanted)):
        return None
    if last is not None:
        earlier = [each.product.name for each in _search(ctx, last)[0]] if last else []
    else:
        earlier = [line.product for line in goods_meant(ctx, text, bought(ctx)) if inquires(text, language)]
    if not earlier or (wanted and any(each.named for each in _search(ctx, wanted)[0][:1])):
        return None
    found, _ = _search(ctx, f"{earlier[0]} {wanted}")
    is_a_variant = bool(found) and found[0].fitting > len(set(ctx.languages.own.terms(earlier[0])))
    # A colour that nothing comes in is still asked after, and "what about delivery?" is not.
    may_be_one = (
        last and is_marked and len(wanted.split()) <= 1 and not language.starts_with("follow_up", text)
    )
    return f"{earlier[0]} {wanted}" if is_a_variant or may_be_one else None


def _implied_query(ctx: Context, text: str) -> str | None:
    return _narrowed(ctx, text) or (_wanted(ctx, text) if _is_a_name(ctx, text) else None)


def _wants_to_buy(ctx: Context, text: str) -> bool:
    others = ("money_back", "did_i_order", "exchanges", "trouble", "anybody")
    return ctx.language.has("buys", text) and not any(ctx.language.has(each, text) for each in others)


def _recognises(ctx: Context, text: str) -> Fit:
    if not ctx.state.waiting and _wants_to_buy(ctx, text):
        return Fit.POSSIBLE if _last_query(ctx) is None else Fit.LIKELY
    if not ctx.state.waiting and _price_limit(ctx, text) and not _wanted(ctx, text):
        return Fit.LIKELY
    try:
        if ctx.state.waiting:
            return Fit.NONE
        if not _implied_query(ctx, text):
            return (
                Fit.POSSIBLE if ctx.language.has("asks_price", text) and _read_query(ctx, text) else Fit.NONE
            )
    except Stop:
        return Fit.NONE
    is_browsing = _last_query(ctx) is not None
    # After a look at one order, "and the lamp?" is about another.
    if ctx.language.has("definite", text) and not (is_browsing or _narrowed(ctx, text)):
        return Fit.NONE
    is_plain = is_browsing or _price_limit(ctx, text) or ctx.language.has("in_a_variant", text)
    return (
        Fit.LIKELY
        if (is_plain and not ctx.language.has("shopping", text)) or _narrowed(ctx, text)
        else Fit.POSSIBLE
    )


def _read_price(ctx: Context, text: str) -> float | None:
    limit = _price_limit(ctx, text)
    return float(limit[0]) if limit else None


@tool(recognises=_recognises)
def find_products(
    ctx: Context,
    query: Annotated[
        str,
        Read(_read_query),
        Implied(_implied_query),
        Question(Phrase("products.wanted")),
        Field(description="What is wanted. Empty for a recommendation."),
    ] = "",
    at_most: Annotated[float | None, Read(_read_price), Field(ge=0, le=1e12)] = None,
) -> Result:
    """Find or recommend products that are in stock."""
    wanted = _wanted(ctx, query)
    matches, terms = _search(ctx, wanted) if wanted else ([], 0)
    no_sale = Phrase("products.cannot_sell") if _wants_to_buy(ctx, ctx.request) else None
    if no_sale and not (matches and matches[0].named):
        return Result(no_sale, [], outcome=Outcome.DECLINE)
    found = _best_fits(matches, terms) if wanted else _recommended(ctx, at_most)
    found = catalogue_of(ctx).current(ctx, found)
    in_stock, lack = [each for each in found if each.is_in_stock], _lack(ctx, wanted, found)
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
    return Result(ctx.say(no_sale, lack, Phrase(f"products.{kind}", listed=_listed(ctx, shown))), data)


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
