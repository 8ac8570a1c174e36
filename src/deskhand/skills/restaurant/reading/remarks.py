"""Tells a remark about a dish from an order for one."""

from deskhand.language import Language
from deskhand.language.questions import has_question_mark
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.message import Reading

_MOST_STRANGE_WORDS = 4


def is_a_remark(text: str, reading: Reading, cart: Cart, language: Language) -> bool:
    """Such as "the burger was cold", "thanks for the fries" or "there's a fly in my salad"."""
    # "No, I ordered three" puts a read-back right.
    if language.has("complains", text) or (language.has("ordered_before", text) and not cart.lines):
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
    is_rambling = reading.unknown_words > _MOST_STRANGE_WORDS and not reading.is_seating
    return (
        (is_pointed_at and not cart.lines)
        or (is_described and bool(named or reading.unknown_words))
        or is_rambling
    )


def only_wonders(text: str, reading: Reading) -> bool:
    """As "fries?" and "and the soup?" do."""
    is_bare = reading.roles in Role.ITEM | Role.THE | Role.SEAM and not (reading.name or reading.is_seating)
    return is_bare and Role.ITEM in reading.roles and has_question_mark(text)
