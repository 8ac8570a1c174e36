"""The arguments of a refund, and how the local brain finds them in a message."""

import re
from typing import Annotated

from pydantic import Field

from deskhand.core.choices import names_a_record, terms_among
from deskhand.core.context import Context
from deskhand.core.hints import Implied, Unless
from deskhand.core.parameters import Read
from deskhand.language import Language
from deskhand.language.asking import only_asks
from deskhand.language.language import plain
from deskhand.language.questions import has_question_mark, is_question
from deskhand.language.values import numbers, prices, without_prices
from deskhand.skills.shop.items import picked_items
from deskhand.skills.shop.mentions import is_bare_count, strays, without_kept
from deskhand.skills.shop.orders import Line
from deskhand.skills.shop.references import my_orders
from deskhand.skills.shop.subject import (
    bought,
    goods_meant,
    goods_named,
    matter,
    only_keeps,
    subject,
    without_order_names,
)


def _read_items(ctx: Context, text: str) -> str | None:
    # Before verification nobody knows what the goods are called, so the words are kept for later.
    if ctx.customer is None:
        return text
    language, waiting = ctx.language, ctx.state.waiting
    if picked := picked_items(ctx, text):
        return picked
    lines = bought(ctx)
    names = " ".join(line.name for line in lines)
    earlier = waiting.arguments.get("items") if waiting and not waiting.argument else None
    if waiting and waiting.action:
        if whole := all_the_order(text, language):
            return whole
        text = _as_a_request(text, language)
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
    # "Everything else stays" asks for no more to go.
    spares = language.has("other_goods", text) and not any(
        language.has(each, text) for each in ("adds", "money_back")
    )
    is_extent = (language.has("whole_order", text) and not spares) or language.has("not_all", text)
    return text if is_particular or is_a_sum or is_extent else None


def all_the_order(text: str, language: Language) -> str | None:
    """The words that ask for all of it. Goods named beside them, as in "the watch too", are only examples."""
    found = re.search(language.marker("all_the_order"), plain(text))
    limits = ("only", "keeps", "refuses", "not_all", "praise", "states", "other_goods")
    is_limited = only_asks(text, language) or any(language.has(each, text) for each in limits)
    return found[0] if found and not is_limited else None


def _as_a_request(text: str, language: Language) -> str:
    """ "Will you cancel the watch too?" asks for it to be done."""
    asked = re.search(rf"{language.marker('will_you')} ([^?]+)", text, re.I)
    is_more = asked and language.has("adds", asked[1]) and language.has("money_back", asked[1])
    return asked[1] if asked and is_more else text


def _only_tells_the_order(ctx: Context, text: str, lines: list[Line]) -> bool:
    """ "The one with the cable" chooses an order. What was to be cancelled, the lamp or all, still is."""
    language, waiting = ctx.language, ctx.state.waiting
    call, is_asked = waiting or ctx.state.last_call, waiting is not None and waiting.argument == "order"
    if call is None or any(language.has(each, text) for each in ("only", "keeps", "takes_off", "adds")):
        return False
    earlier = without_order_names(str(call.arguments.get("items", "")), lines, language)
    is_of_a_part = goods_named(earlier, lines, language) or language.has("part_of_order", earlier)
    if call.tool == "cancel_order" and not is_of_a_part and goods_named(text, lines, language):
        points = language.has("after_variant", text) and language.has("meant", text)
        return (is_asked or points) and not language.has("money_back", text)
    if not is_asked:
        return False
    named = [goods_named(each, lines, language) for each in (earlier, text)]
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
    return next(whole, None) or ("wrong_item" if _sets_against_the_order(text, ctx.language) else None)


def _sets_against_the_order(text: str, language: Language) -> bool:
    """As "I got a red one, I ordered black" does, and "it came today, I ordered it on Monday" does not."""
    sent, ordered = language.marker("was_sent"), language.marker("had_asked_for")
    found = re.search(rf"{sent} .*?{ordered} ((?:\w+ ?){{1,3}})$", plain(text[:500]))
    others = ("points_back", "unit", "place", "origin", "after_goods", "month")
    return found is not None and not any(language.has(each, found[1]) for each in others)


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
    others = ("praise", "grateful", "shopping", "content", "repeats", "no_complaint")
    if not named or is_question(text, language) or any(language.has(marker, text) for marker in others):
        return False
    if language.starts_with("acquired", text):
        return language.has("trouble", text) or language.has("pronoun", text)
    return any(_tells_of(clause, named, language) for clause in re.split(r"[,.;!]", text[:500]))


def _tells_of(clause: str, named: list[Line], language: Language) -> bool:
    """Whether it says what goods are or do. In "I need a bag for the laptop" they are only named."""
    marker = language.marker
    opening = re.sub(rf"^(?:(?:{marker('preamble')}|{marker('definite')}) )*", "", plain(clause)).split()[:2]
    is_subject = goods_named(" ".join(opening), named, language)
    is_troubled = language.has("trouble", clause) and goods_named(clause, named, language)
    return bool((is_subject or is_troubled) and _besides(clause, named, language, "stand_in"))


def _besides(text: str, lines: list[Line], language: Language, *markers: str) -> set[str]:
    """The terms of a text that are no number, no name of some goods and none of some expressions."""
    said = re.sub("|".join(map(language.marker, markers)), " ", plain(text))
    names = set(language.terms(" ".join(line.name for line in lines)))
    words = (word for word in language.in_catalogue_words(said).split() if not numbers(word, language))
    return {term for word in words if not terms_among(word, names, language) for term in language.terms(word)}


def only_names(ctx: Context, text: str) -> bool:
    """Whether it has the name of some goods and no more, as "ugh, and the lamp?" has."""
    named = goods_named(text, bought(ctx), ctx.language)
    return bool(named) and not _besides(text, named, ctx.language, "filler", "likewise", "not_goods")


def seeks_assurance(text: str, language: Language) -> bool:
    """As "the boots are still coming?" and "they aren't cancelled, are they?" do."""
    is_doubt = language.has("still_stands", text) and language.has("arrives", text)
    return has_question_mark(text) and bool(
        is_doubt or re.search(rf"\w {language.marker('question_tag')}$", plain(text))
    )


def misses_money(text: str, language: Language) -> bool:
    """As "it's not in my bank" does."""
    return language.has("not_credited", text) or (
        language.has("bank", text) and language.has("trouble", text)
    )


def _at_stake(ctx: Context) -> list[Line]:
    waiting = ctx.state.waiting
    number = waiting.arguments.get("order") if waiting else None
    return [line for order in my_orders(ctx) if order.number == number for line in order.lines]


def only_remarks(ctx: Context, text: str) -> bool:
    """Whether it asks or tells something about goods, and does not ask for them to go back or to stay."""
    language, lines = ctx.language, bought(ctx)
    if not goods_named(text, lines, language):
        return only_keeps(text, lines, language) and not only_keeps(text, _at_stake(ctx), language)
    if seeks_assurance(text, language) or declines("money_back", text, language):
        return True
    wishes = ("money_back", "takes_off", "halts", "includes")
    if any(asks_for(each, text, language) for each in wishes) or all_the_order(text, language):
        return False
    # "And the boots too" has no verb of its own, so it borrows that of the request.
    idle = ("adds", "only", "correction", "proposes", "filler", "likewise", "not_goods", "all_of", "wants")
    is_bare = language.has("meant", text) or not _besides(
        without_kept(text, language), lines, language, *idle, "courtesy", "assent"
    )
    return not is_bare or language.has("states", without_kept(text, language))


def is_faulted(ctx: Context, text: str) -> bool:
    return known_reason(ctx, text) not in (None, "changed_mind") or ctx.language.has("misfit", text)


def is_about_goods_in_hand(ctx: Context, text: str) -> bool:
    return is_faulted(ctx, text) or ctx.language.has("returns", text)


def declines(marker: str, text: str, language: Language) -> bool:
    """As "no refund, thanks" does. Without the thanks, it may be a complaint that none has come."""
    pattern = " ".join(map(language.marker, ("negation", marker, "grateful")))
    return re.match(pattern, plain(text)) is not None


def asks_for(marker: str, text: str, language: Language) -> bool:
    """Whether a text has one of some expressions, other than as in "not a refund" or "don't swap it"."""
    clauses = (each for each in re.split(r"[,.;!?]", text) if not declines(marker, each, language))
    for clause in map(plain, clauses):
        for found in re.finditer(language.marker(marker), clause):
            *before, between = re.split(language.marker("refuses"), clause[: found.start()])
            if not before or language.terms(between):
                return True
    return False


Items = Annotated[
    str,
    Read(_read_items),
    Implied(_implied_items),
    Unless(only_remarks),
    Field(description="Which goods, in the customer's words. Empty for all."),
]
Quantity = Annotated[int | None, Read(_read_quantity), Field(ge=1, description="How many units of one item.")]
Reason = Annotated[
    str | None,
    Read(_read_reason),
    Implied(_implied_reason),
    Field(description="Why, such as damaged or wrong_item."),
]
