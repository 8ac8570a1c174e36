"""Tells leaving something out of a dish from dropping the dish that is named after it."""

from collections.abc import Sequence

from deskhand.skills.restaurant.menu import Entry
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Tokens

_NEARBY = 12


def is_an_ingredient(tokens: Tokens, at: int, earlier: Sequence[Entry], lexicon: Lexicon) -> bool:
    """Of part of a name. With "no cheese" a ham and cheese toastie stays, and with "no toastie" it goes."""
    token, spelling = tokens[at], lexicon.spelling
    lead = tokens.run_start(at, Role.FILLER | Role.THE) - 1
    is_taken_off = tokens.role(at + 1) in Role.ON | Role.OFF and _names_a_dish(tokens, at + 2)
    if not (is_taken_off or tokens.role(lead) in Role.NOT | Role.REMOVE):
        return False
    named = [each for other in tokens[max(0, at - _NEARBY) : at] for each in other.items]
    item = next((each for each in token.items if each in named or each in earlier), None)
    if item is None or is_taken_off:
        return item is not None
    name, word = spelling.plain_words(item.name), spelling.key(token.plain[-1])
    roles = [lexicon.grammar.role([each]) for each in name]
    if word == spelling.key(_kind(name, roles, lexicon)):
        return False
    if (
        Role.AND in roles
        or Role.WITH in roles
        or lexicon.language.has("leaves_out", tokens.typed(lead, lead + 1))
    ):
        return True
    # "No margherita" may be all that a pizza is called, so something must show that it is in the dish.
    contents = map(spelling.key, spelling.plain_words(f"{item.description} {item.allergens}"))
    is_bare = tokens.role(lead) is Role.NOT and tokens.role(at - 1) is not Role.THE
    return is_bare and (item in named or word in contents or token.plain[-1] not in name)


def _names_a_dish(tokens: Tokens, at: int) -> bool:
    return tokens.role(at) is Role.IT or tokens.behind(at - 1, Role.THE | Role.OPTION) is Role.ITEM


def _kind(name: list[str], roles: list[Role | None], lexicon: Lexicon) -> str:
    """The word of a name that says what the dish is: the "steak" of "grilled steak with chips"."""
    main = name[: roles.index(Role.WITH)] if Role.WITH in roles[1:] else name
    return (main or name)[-1 if lexicon.language.tables["menu_words"]["kind_comes"] == "last" else 0]
