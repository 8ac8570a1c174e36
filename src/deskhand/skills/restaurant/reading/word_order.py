"""Brings the ways of other languages into the one order that the later stages read."""

from dataclasses import replace

from deskhand.language import Language
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.tokens import Token, Tokens

_ENDS_A_PHRASE = Role.WITH | Role.NOT | Role.SEAM | Role.EDGE | Role.PLACE


def straightened(tokens: Tokens, language: Language) -> Tokens:
    """`tokens` are without their filler."""
    _bring_forward(tokens)
    _count_shares(tokens, language)
    return _with_contractions_parted(tokens, language)


def _bring_forward(tokens: Tokens) -> None:
    """In "queso extra" and "un seul burger", the second word does what it would in front."""
    for at in range(1, len(tokens)):
        before, role, behind = tokens.role(at - 1), tokens.role(at), tokens.role(at + 1)
        is_its_amount = before is Role.OPTION and role is Role.EXTRA and behind in _ENDS_A_PHRASE
        if is_its_amount or (tokens[at - 1].is_article and role is Role.ONLY):
            tokens[at - 1], tokens[at] = tokens[at], tokens[at - 1]


def _count_shares(tokens: Tokens, language: Language) -> None:
    """With no item behind them, "una" and then "otra" each count one: "una sin tomate y otra con queso"."""
    is_sharing = False
    for at, token in enumerate(tokens):
        is_sized = at + 1 < len(tokens) and tokens[at + 1].is_size
        is_alone = tokens.role(at + 1 + is_sized) in _ENDS_A_PHRASE
        is_one = token.is_article and token.plain[0] in language.tables["numbers"]["cardinal"]
        is_next = is_sharing and token.role is Role.MORE and tokens.role(at - 1) in Role.SEAM
        if is_alone and (is_one or is_next):
            tokens[at] = replace(token, role=Role.NUMBER, count=1, is_article=False)
        is_sharing = token.role is not Role.ITEM and (is_sharing or (is_alone and tokens[at].is_count))


def _with_contractions_parted(tokens: Tokens, language: Language) -> Tokens:
    """Between an option and its item, "al" and "du" are two words: "on the"."""
    found: list[Token] = []
    for at, token in enumerate(tokens):
        is_between = tokens.role(at - 1) in Role.OPTION | Role.UNKNOWN and tokens.role(at + 1) is Role.ITEM
        if is_between and token.role in Role.THE | Role.AMONG and language.has("on_the", token.typed):
            found += [token.acting(Role.ON), token.acting(Role.THE)]
        else:
            found.append(token)
    return Tokens(found)
