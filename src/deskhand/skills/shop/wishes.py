"""The arguments of a refund, and how the local brain finds them in a message."""

import re
from typing import Annotated

from pydantic import Field

from deskhand.core.choices import names_a_record, terms_among
from deskhand.core.context import Context
from deskhand.core.hints import Implied
from deskhand.core.parameters import Read
from deskhand.language import Language
from deskhand.language.asking import only_asks
from deskhand.language.language import plain
from deskhand.language.questions import is_question
from deskhand.language.values import numbers, prices, without_prices
from deskhand.skills.shop.mentions import is_bare_count, strays
from deskhand.skills.shop.orders import Line
from deskhand.skills.shop.references import my_orders
from deskhand.skills.shop.subject import bought, goods_meant, goods_named, matter, only_keeps, subject


def _read_items(ctx: Context, text: str) -> str | None:
    # Before verification nobody knows what the goods are called, so the words are kept for later.
    if ctx.customer is None:
        return text
    language, waiting = ctx.language, ctx.state.waiting
    lines = bought(ctx)
    names = " ".join(line.name for line in lines)
    earlier = waiting.arguments.get("items") if waiting and not waiting.argument else None
    names_goods = not all(map(str.isdigit, terms_among(text, set(language.terms(names)), language)))
    if names_goods and _only_tells_the_order(ctx, text, lines):
        return None
    if names_goods or is_bare_count(text, language):
        builds_on = (
            earlier
            and not only_asks(text, language)
            and (language.has("adds", text) or not names_goods or only_keeps(text, lines, language))
        )
        return f"{earlier}. {text}" if builds_on else text
    is_particular = any(strays(text, lead, names, language) for lead in ("only", "before_goods"))
    is_a_sum = language.has("part_refund", text) or (
        prices(text, language) and not (waiting and waiting.choices)
    )
    is_extent = language.has("whole_order", text) or language.has("not_all", text)
    return text if is_particular or is_a_sum or is_extent else None


def _only_tells_the_order(ctx: Context, text: str, lines: list[Line]) -> bool:
    """After "cancel the lamp", "the one with the cable" chooses an order, and it is still the lamp."""
    language, waiting = ctx.language, ctx.state.waiting
    if not (waiting and waiting.argument == "order") or language.has("only", text):
        return False
    named = [goods_named(each, lines, language) for each in (str(waiting.arguments.get("items", "")), text)]
    return named[0] != named[1] and any(
        all(set(goods) & set(order.lines) for goods in named) for order in my_orders(ctx)
    )


def _implied_items(ctx: Context, text: str) -> str | None:
    """ "Refund them" is about the goods just spoken of. A sum that was asked for then is not asked again."""
    language = ctx.language
    if earlier := subject(ctx, text, bought(ctx)):
        return re.sub(language.marker("part_refund"), " ", without_prices(earlier, language), flags=re.I)
    return text if language.has("part_of_order", text) else None


def _read_quantity(ctx: Context, text: str) -> int | None:
    """Unless it was asked for, a count stays in the customer's words, where the latest one wins."""
    waiting = ctx.state.waiting
    is_about = waiting is not None and (waiting.argument == "quantity" or "quantity" in waiting.arguments)
    given = [int(each.value) for each in numbers(text, ctx.language) if each.value < 100] if is_about else []
    return given[0] if given else None


def known_reason(ctx: Context, text: str) -> str | None:
    """The reason in some words. The desk's own come first, since they are the ones that change a rule."""
    built_in: dict[str, str] = ctx.language.tables["refund_reasons"]
    own, said, given = ctx.settings.refunds.reasons, f" {plain(text)} ", dict[str, str]()
    for name in [*own, *built_in]:
        wordings = [
            name,
            ctx.language.name(name),
            *built_in.get(name, "").split(","),
            *(own[name].words if name in own else []),
        ]
        for wording in filter(None, map(plain, wordings)):
            before, found, _ = said.partition(f" {wording} ")
            if found and not re.search(rf"{ctx.language.marker('denies')}$", before):
                given.setdefault(wording, name)
    # "Pieces missing" says more than the "missing" in it.
    whole = (name for each, name in given.items() if sum(f" {each} " in f" {other} " for other in given) == 1)
    return next(whole, None)


def _read_reason(ctx: Context, text: str) -> str | None:
    # The whole message, since "it hasn't come" is no sign that a refund is wanted, as a value would be.
    return text if known_reason(ctx, text) else None


def _implied_reason(ctx: Context, text: str) -> str | None:
    lines = bought(ctx)
    meant = goods_meant(ctx, text, lines)
    told = (each for each in matter(ctx, text) if known_reason(ctx, each))
    earlier = next(told, None) if meant and not names_a_record(text, ctx.language) else None
    return earlier if earlier and goods_named(earlier, lines, ctx.language) in ([], meant) else None


def complains(ctx: Context, text: str) -> bool:
    """Whether some words give a cause to send goods back, or to want money off them."""
    has_cause = ctx.language.has("misfit", text) or ctx.language.has("surplus", text)
    return has_cause or ctx.language.has("part_refund", text) or known_reason(ctx, text) is not None


def grumbles(text: str, named: list[Line], language: Language) -> bool:
    """No list has every way in which goods disappoint, so any remark on them may be a complaint."""
    others = ("praise", "grateful", "shopping", "content", "repeats")
    if not named or is_question(text, language) or any(language.has(marker, text) for marker in others):
        return False
    if language.starts_with("acquired", text):
        return language.has("trouble", text) or language.has("pronoun", text)
    names = language.terms(" ".join(line.name for line in named))
    return not set(language.terms(language.in_catalogue_words(text))) <= set(names)


def is_about_goods_in_hand(ctx: Context, text: str) -> bool:
    has_cause = known_reason(ctx, text) not in (None, "changed_mind") or ctx.language.has("misfit", text)
    return has_cause or ctx.language.has("returns", text)


def asks_for(marker: str, text: str, language: Language) -> bool:
    """Whether a text has one of some expressions, other than as in "not a refund" or "don't swap it"."""
    for clause in map(plain, re.split(r"[,.;!?]", text)):
        for found in re.finditer(language.marker(marker), clause):
            *before, between = re.split(language.marker("refuses"), clause[: found.start()])
            if not before or language.terms(between):
                return True
    return False


Items = Annotated[
    str,
    Read(_read_items),
    Implied(_implied_items),
    Field(description="Which goods, in the customer's words. Empty for all."),
]
Quantity = Annotated[int | None, Read(_read_quantity), Field(ge=1, description="How many units of one item.")]
Reason = Annotated[
    str | None,
    Read(_read_reason),
    Implied(_implied_reason),
    Field(description="Why, such as damaged or wrong_item."),
]
