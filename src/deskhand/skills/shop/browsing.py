"""What a message asks of the catalogue, by itself or after the products just listed."""

import re
from collections.abc import Sequence
from decimal import Decimal

from deskhand.core.context import Context
from deskhand.core.results import Stop
from deskhand.core.tools import Fit
from deskhand.language.language import plain
from deskhand.language.questions import inquires, is_question
from deskhand.language.text import sentences
from deskhand.language.values import opening_price
from deskhand.skills.shop.products import Match, features
from deskhand.skills.shop.references import in_catalogue
from deskhand.skills.shop.subject import bought, goods_meant

_MOST_TERMS, _NAME_WORDS = 8, 4
_MOST_SENTENCES = 3


def _price_limit(ctx: Context, text: str) -> tuple[Decimal, str] | None:
    """The most that the customer would pay, and the text without it."""
    for lead in re.finditer(rf"{ctx.language.marker('at_most')} ", text, re.I):
        if price := opening_price(text[lead.end() :], ctx.language):
            return price.amount, f"{text[: lead.start()]} {text[lead.end() + price.span[1] :]}"
    return None


def wanted_in(ctx: Context, text: str) -> str:
    """The words that say what kind of thing is wanted."""
    limit = _price_limit(ctx, text)
    idle = "|".join(map(ctx.language.marker, ("buys", "about_shopping", "cheapest")))
    asked = re.sub(rf"(?i)^{ctx.language.marker('bare_answer')}[,.!]", " ", limit[1] if limit else text)
    free_of = ctx.language.marker("free_of")

    def if_it_turns_down(found: re.Match[str]) -> str:
        """As in "not blue", and unlike in "is it not in blue?"."""
        return found[1] if ctx.language.terms(re.sub(idle, " ", found[2] or "")) else " "

    before_a_word = rf"({free_of})(?=(?: {ctx.language.marker('one')})?( \w+)?)"
    said = re.sub(idle, " ", re.sub(before_a_word, if_it_turns_down, plain(asked)))
    kept = [word for word in said.split() if ctx.language.terms(word) or re.fullmatch(free_of, word)]
    return " ".join(kept[:_MOST_TERMS])


def search(ctx: Context, wanted: str) -> tuple[Sequence[Match], int]:
    """The products for some words, less those with a feature that is turned down, as in "non waterproof"."""
    own, kept = ctx.languages.own, without_unwanted(ctx, wanted)
    found, terms = _look_up(ctx, kept)
    said = " ".join(word for word in wanted.split() if word not in kept.split())
    unwanted = set(own.terms(f"{said} {ctx.language.in_catalogue_words(said)}"))
    if unwanted:
        had = (own.terms(f"{features(each.product.variant, own)} {each.product.tags}") for each in found)
        found = [each for each, its in zip(found, had, strict=True) if unwanted.isdisjoint(its)]
    return found, terms


def without_unwanted(ctx: Context, wanted: str) -> str:
    """In "isn't there a kettle?", it is not the kettle that is turned down."""

    def if_a_name(found: re.Match[str]) -> str:
        return found[1] if _names_one(_look_up(ctx, found[1])[0]) else ""

    return re.sub(rf"{ctx.language.marker('free_of')} (\w+)", if_a_name, wanted)


def _names_one(found: Sequence[Match]) -> bool:
    return bool(found and found[0].named)


def _look_up(ctx: Context, wanted: str) -> tuple[Sequence[Match], int]:
    """The products for some words as typed and translated, and how many terms they could have matched."""
    # The catalogue is indexed in the desk's own language.
    terms = ctx.languages.own.terms(wanted)
    translated = ctx.languages.own.terms(ctx.language.in_catalogue_words(wanted))
    return in_catalogue(ctx, terms + translated), len(terms)


def read_query(ctx: Context, text: str) -> str | None:
    """ "Do you have mugs?" is about products, and "do you have a phone number?" is not."""
    wanted = wanted_in(ctx, text)
    if not (wanted and ctx.language.has("shopping", text)) or _narrowed(ctx, text):
        return None
    if asks_about_the_list(ctx, text) and not ctx.language.has("surely_shopping", text):
        return None
    if ctx.language.has("surely_shopping", text):
        return wanted
    found, terms = search(ctx, wanted)
    is_product = found and found[0].named and 2 * found[0].fitting >= terms
    return wanted if is_product and not ctx.language.has("not_shopping", text) else None


def _is_a_name(ctx: Context, text: str) -> bool:
    """Whether it is a product and nothing more: "coffee makers", "running shoes under $150"."""
    wanted = wanted_in(ctx, text)
    if not wanted or len(wanted.split()) > _NAME_WORDS or ctx.language.has("not_shopping", text):
        return False
    found, terms = search(ctx, wanted)
    is_next = _last_query(ctx) is not None and ctx.language.starts_with("follow_up", text)
    return bool(found and found[0].named and found[0].fitting * (2 if is_next else 1) >= terms)


def _last_query(ctx: Context) -> str | None:
    last = ctx.state.last_call
    return (
        wanted_in(ctx, str(last.arguments.get("query", "")))
        if last and last.tool == "find_products"
        else None
    )


def _narrowed(ctx: Context, text: str) -> str | None:
    """The product just spoken of, in the variant now asked for: "do you have them in 8?", "any in blue?"."""
    language, wanted, last = ctx.language, wanted_in(ctx, text), _last_query(ctx)
    if len(wanted.split()) > _NAME_WORDS or language.has("not_shopping", text):
        return None
    asks_again = last and not wanted and language.has("shopping", text) and language.has("points_back", text)
    is_marked = asks_again or language.has("in_a_variant", text) or _price_limit(ctx, text)
    if not (is_marked or (last and wanted)):
        return None
    if last is not None:
        earlier = [each.product.name for each in search(ctx, last)[0]] if last else []
    else:
        earlier = [line.product for line in goods_meant(ctx, text, bought(ctx)) if inquires(text, language)]
    if not earlier or (wanted and _names_one(search(ctx, wanted)[0])):
        return None
    found, _ = search(ctx, f"{earlier[0]} {wanted}")
    is_a_variant = bool(found) and found[0].fitting > len(set(ctx.languages.own.terms(earlier[0])))
    is_a_variant |= bool(last) and len(_look_up(ctx, f"{earlier[0]} {wanted}")[0]) > len(found) > 0
    # A colour that nothing comes in is still asked after, and "what about delivery?" is not.
    may_be_one = (
        last and is_marked and len(wanted.split()) <= 1 and not language.starts_with("follow_up", text)
    )
    return f"{earlier[0]} {wanted}" if is_a_variant or may_be_one else None


def _with_earlier_features(ctx: Context, query: str) -> str:
    """Keeps what was asked for before and goes with the new: "waterproof" with "blue", but not "red"."""
    language = ctx.language
    for feature in re.findall(rf"(?:{language.marker('free_of')} )?\w+", _last_query(ctx) or ""):
        if set(language.terms(feature.split()[-1])) <= set(language.terms(query)):
            continue
        before, after = (search(ctx, each)[0] for each in (query, f"{query} {feature}"))
        if before and after and after[0].fitting >= before[0].fitting + (" " not in feature):
            query = f"{query} {feature}"
    return query


def _plain_query(ctx: Context, text: str) -> str | None:
    return _narrowed(ctx, text) or (wanted_in(ctx, text) if _is_a_name(ctx, text) else None)


def _amid_chatter(ctx: Context, text: str) -> str | None:
    """What is wanted in the last sentence that names a product."""
    if ctx.language.has("not_shopping", text):
        return None
    asked = (wanted_in(ctx, each) for each in sentences(text)[::-1][:_MOST_SENTENCES])
    return next((each for each in asked if each and _names_one(search(ctx, each)[0])), None)


def asks_about_the_list(ctx: Context, text: str) -> bool:
    """As "which is the thickest?" and "are they washable?" do, of the products just shown."""
    language = ctx.language
    if not (_last_query(ctx) and is_question(text, language) and language.has("of_the_list", text)):
        return False
    is_elsewhere = any(language.has(each, text) for each in ("not_shopping", "know_how", "how_to_reach"))
    return not (is_elsewhere or _narrowed(ctx, text) or _amid_chatter(ctx, text))


def _narrows_the_list(ctx: Context, text: str) -> bool:
    """ "Any other colours?" names nothing, and widens it."""
    return bool((wanted_in(ctx, text) or _price_limit(ctx, text)) and _narrowed(ctx, text))


def implied_query(ctx: Context, text: str) -> str | None:
    if asks_about_the_list(ctx, text):
        return _last_query(ctx)
    query = _plain_query(ctx, text) or _amid_chatter(ctx, text)
    return _with_earlier_features(ctx, query) if query and _narrows_the_list(ctx, text) else query


def implied_price(ctx: Context, text: str) -> float | None:
    last = ctx.state.last_call
    stands = _last_query(ctx) and (_narrows_the_list(ctx, text) or asks_about_the_list(ctx, text))
    return last.arguments.get("at_most") if last and stands else None


def wants_to_buy(ctx: Context, text: str) -> bool:
    others = ("money_back", "did_i_order", "exchanges", "trouble", "anybody")
    return ctx.language.has("buys", text) and not any(ctx.language.has(each, text) for each in others)


def recognises(ctx: Context, text: str) -> Fit:
    if not ctx.state.waiting and wants_to_buy(ctx, text):
        return Fit.POSSIBLE if _last_query(ctx) is None else Fit.LIKELY
    if not ctx.state.waiting and _price_limit(ctx, text) and not wanted_in(ctx, text):
        return Fit.LIKELY
    try:
        if ctx.state.waiting:
            return Fit.NONE
        if not _plain_query(ctx, text):
            if any(_price_limit(ctx, each) and _is_a_name(ctx, each) for each in sentences(text)[-1:]):
                return Fit.LIKELY
            is_priced = (ctx.language.has("asks_price", text) and read_query(ctx, text)) or (
                _price_limit(ctx, text) and _amid_chatter(ctx, text)
            )
            return Fit.POSSIBLE if is_priced or asks_about_the_list(ctx, text) else Fit.NONE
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


def read_price(ctx: Context, text: str) -> float | None:
    limit = _price_limit(ctx, text)
    return float(limit[0]) if limit else None
