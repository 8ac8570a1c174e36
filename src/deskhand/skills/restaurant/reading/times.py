"""Notices a time or a day that an order is wanted for, which the desk cannot take."""

import re

from deskhand.language import Language
from deskhand.language.language import plain
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.tokens import Tokens

_CLOCK = re.compile(r"\d\d?(?::\d\d|\s?[ap]m|\s?o.?clock)", re.I)
_LAST_HOUR = 24


def names_a_time(tokens: Tokens, language: Language) -> bool:
    text, days = tokens[0].text if tokens else "", "|".join(language.tables["calendar"]["weekdays"])
    is_on_a_day = re.search(rf"{language.marker('before_a_day')} (?:{days})\b", plain(text))
    is_by_the_clock = any(_CLOCK.fullmatch(token.typed) for token in tokens)
    return is_by_the_clock or bool(is_on_a_day) or language.has("time_to_come", text)


def take_hour(tokens: Tokens, language: Language) -> bool:
    """As in "a tea at 10", once any table has been taken. The words that say it are then spent."""
    for at, token in enumerate(tokens):
        is_an_hour = (
            token.is_count and token.count <= _LAST_HOUR and tokens.behind(at) not in Role.ITEM | Role.OPTION
        )
        lead = plain(tokens.typed(at - 2, at)) if is_an_hour else ""
        if re.search(rf"{language.marker('before_an_hour')}$", lead):
            tokens.recast(at - 1, at + 1, Role.FILLER)
            return True
    return False
