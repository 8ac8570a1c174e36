"""What a conversation is about: the goods that a message names, or else those named just before it."""

import re

from deskhand.core.choices import names_a_record, terms_among
from deskhand.core.context import Context, once_a_turn
from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.yes_no import yes_or_no
from deskhand.skills.shop.mentions import Role, mentions, without_kept
from deskhand.skills.shop.orders import Line
from deskhand.skills.shop.references import my_orders

_MESSAGES_BACK, _TYPO_LETTERS = 4, 6
_MOST_ORDERS_NAMED = 3


def bought(ctx: Context) -> list[Line]:
    def read() -> list[Line]:
        return [line for order in my_orders(ctx) for line in order.lines]

    return once_a_turn(ctx, (bought, ctx.customer.id), read) if ctx.customer else []


def goods_named(text: str, lines: list[Line], language: Language) -> list[Line]:
    """The lines whose product a text names best, apart from any that the customer means to keep.

    A word such as "smart" or "water" names a product only where it is pointed at, or opens the text.
    """
    said = re.sub(language.marker("to_a_place"), " ", without_kept(text, language), flags=re.I)
    said = re.sub(language.marker("not_goods"), " ", f"{plain(said)} . {language.in_catalogue_words(said)}")
    heads = {line.product: language.terms(line.product) for line in lines}
    # A short word that is nearly a product's name is more often another word than a typo.
    # So is a word of delivery, however like "espresso" "express" is.
    unsure = re.sub(language.marker("carriage"), " ", said).split()
    long = " ".join(word for word in unsure if len("".join(language.terms(word))) >= _TYPO_LETTERS)
    heard = set(language.terms(said)) | terms_among(long, set().union(*heads.values()), language)
    pointed = re.findall(rf"(?:^|{language.marker('points_at')} )(?=((?:\w+ ?){{1,2}}))", said)
    near = set(language.terms(" ".join(pointed))) | (heard - set(language.terms(said)))
    # A "dumbbell set" is dumbbells.
    nouns = {each: language.terms(re.sub(language.marker("bundle"), " ", plain(each)))[-1:] for each in heads}
    fits = {
        product: (len(heard.intersection(head)), head[-1] in heard)
        for product, head in heads.items()
        if head and (heard.intersection([head[-1], *nouns[product]]) or near.intersection(head))
    }
    best = max(fits.values(), default=None)
    return [line for line in lines if best and fits.get(line.product) == best]


def without_order_names(text: str, lines: list[Line], language: Language) -> str:
    """A text without the goods that only say which order: "the camera order", "the order with the boots"."""
    marker = language.marker
    ends = "|".join(map(marker, ("only", "keeps", "money_back", "takes_off", "states")))
    following = rf"{marker('order_with')}((?:(?!{ends})[^,.;!?\n]){{1,80}})"

    def unnamed(found: re.Match[str]) -> str:
        return found[0].replace(found[1], " ") if goods_named(found[1].strip(), lines, language) else found[0]

    for pattern in (language.tables["shop"]["order_of_goods"], following):
        text = re.sub(pattern, unnamed, text, count=_MOST_ORDERS_NAMED, flags=re.I)
    return text


def only_keeps(text: str, lines: list[Line], language: Language) -> bool:
    """Whether it names goods only to keep them: "actually, keep the boots"."""
    named = {each.role for each in mentions(text, lines, language) if each.lines}
    return named == {Role.KEPT}


def subject(ctx: Context, text: str, lines: list[Line]) -> str | None:
    """The earlier message that named the goods which this one is about, if it names none itself."""
    language = ctx.language
    if goods_named(text, lines, language) or _moves_on(text, language):
        return None
    for earlier in matter(ctx, text):
        if goods_named(earlier, lines, language):
            return earlier
        if _moves_on(earlier, language):
            break
    return None


def goods_meant(ctx: Context, text: str, lines: list[Line]) -> list[Line]:
    return goods_named(subject(ctx, text, lines) or text, lines, ctx.language)


def matter(ctx: Context, text: str) -> list[str]:
    """The messages before this one on the same matter, the latest first. A yes or a no ends a matter."""
    language, found = ctx.language, []
    goes_on = language.has("points_back", text) or language.has("exchanges", text)
    for earlier in ctx.heard[1 : _MESSAGES_BACK + 1]:
        if not goes_on and yes_or_no(earlier, language) is not None:
            break
        found.append(earlier)
    return found


def _moves_on(text: str, language: Language) -> bool:
    return names_a_record(text, language) or language.has("new_subject", text)
