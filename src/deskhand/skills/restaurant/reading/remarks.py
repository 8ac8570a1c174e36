"""Tells a remark about a dish from an order for one."""

import re

from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.language.questions import has_question_mark
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.message import Reading

_MOST_STRANGE_WORDS = 4


def is_a_remark(text: str, reading: Reading, cart: Cart, language: Language) -> bool:
    """Such as "the burger was cold", "thanks for the fries" or "there's a fly in my salad"."""
    # "No, I ordered three" puts a read-back right.
    is_of_the_past = language.has("ordered_before", text) or _was_served_wrong(text, reading, language)
    if (
        _complains(text, reading, language)
        or language.has("recipe", text)
        or (is_of_the_past and not cart.lines)
    ):
        return True
    if reading.roles & (Role.ORDERING | Role.CORRECTION | Role.NOT):
        return False
    named = [each for each in reading.mentions if each.head and each.head.items]
    if any(each.number for each in named):
        return False
    is_pointed_at = any(each.opens_with(Role.THE) and each.verb in Role.TOWARDS for each in named)
    is_described = language.has("remarks", text) and not (
        reading.question or reading.name or reading.is_seating
    )
    strange = reading.unknown_words + reading.chatter_words
    is_rambling = strange > _MOST_STRANGE_WORDS and not (reading.is_seating or Role.OPTION in reading.roles)
    return (
        (is_pointed_at and not cart.lines)
        or (is_described and bool(named or reading.unknown_words))
        or is_rambling
    )


def is_a_complaint(text: str, reading: Reading, cart: Cart, language: Language) -> bool:
    """About something that has been served."""
    is_of_a_meal = (
        bool(cart.previous) or reading.table is not None or any(token.entries for token in reading.tokens)
    )
    complains = is_of_a_meal and _complains(text, reading, language) and not reading.question
    return not cart.lines and (complains or _was_served_wrong(text, reading, language))


def _was_served_wrong(text: str, reading: Reading, language: Language) -> bool:
    return language.has("served_wrong", text) and not _orders_anew(reading, language)


def _complains(text: str, reading: Reading, language: Language) -> bool:
    # "It's so cold, a tea please" is about the weather.
    if language.has("ordered_before", text) or not any(
        each.head and each.head.items and not each.opens_with(Role.THE) for each in reading.mentions
    ):
        text = f"{text}. {re.sub(language.marker('within_a_complaint'), '', plain(text))}"
    return language.has("complains", text) and not (_orders_anew(reading, language) and reading.chatter_words)


def _orders_anew(reading: Reading, language: Language) -> bool:
    """As "a large latte, my hands are cold" does, and "I had a latte" does not."""
    return any(
        (each.verb is Role.WANT or each.opens_with(Role.OPTION))
        and not any(language.has(marker, each.head.clause) for marker in ("remarks", "tells", "served_wrong"))
        for each in reading.mentions
        if each.number and each.head and each.head.items
    )


def only_wonders(text: str, reading: Reading) -> bool:
    """As "fries?" and "and the soup?" do."""
    is_bare = reading.roles in Role.ITEM | Role.THE | Role.SEAM and not (reading.name or reading.is_seating)
    return is_bare and Role.ITEM in reading.roles and has_question_mark(text)
