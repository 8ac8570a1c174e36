"""Settles the words whose meaning depends on their neighbours."""

from collections.abc import Sequence

from deskhand.language import Language
from deskhand.skills.restaurant.menu import Entry
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.tokens import Tokens

_REFUSABLE = Role.WORDY | Role.COUNTING | Role.DESCRIBING | Role.ADD | Role.WITH | Role.IT


def settle_noes(tokens: Tokens, language: Language) -> None:
    """In "no, make it large" and "no I want tea", the no answers us and refuses nothing."""
    for at, token in enumerate(tokens):
        if token.role is not Role.NOT:
            continue
        is_an_answer = language.has("no", token.typed) and tokens.behind(at) in Role.ADD | Role.IT
        if is_an_answer or tokens.behind(at) not in _REFUSABLE:
            tokens.recast(at, at + 1, Role.CORRECTION)


def settle_stand_ins(tokens: Tokens, language: Language, ordered: Sequence[Entry]) -> None:
    """The "one" of "the large one" counts nothing. It is the latest item that can be large."""
    earlier = list(ordered)
    for at, token in enumerate(tokens):
        earlier += token.items[:1]
        if tokens.role(at - 1) not in Role.WORDY or not language.has("such_a_one", token.typed):
            continue
        start = tokens.run_start(at, Role.WORDY)
        is_pointed_at = (
            tokens.role(start - 1) in Role.COUNTING and tokens.behind(at) not in Role.ITEM | Role.AMOUNT
        )
        words = tokens[start:at]
        if is_pointed_at and words[-1].role is Role.ITEM and tokens.role(start - 1) is Role.THE:
            tokens.recast(at, at + 1, Role.FILLER)
        elif is_pointed_at and not any(each.items for each in words):
            fitting = (item for item in reversed(earlier) if words[-1].goes_with([item]))
            item = next(fitting, None)
            tokens[at] = token.naming([item]) if item else token.acting(Role.FILLER)


def drop_chatter(tokens: Tokens, language: Language) -> bool:
    """Unknown words such as those of "it's my birthday" and "for the kids" stand where no dish would."""
    has_any = False
    for at, token in enumerate(tokens):
        if token.role is Role.UNKNOWN and _is_chatter(tokens, at, language):
            start = tokens.run_start(at, Role.THE | Role.TO | Role.FILLER)
            tokens.recast(start, tokens.run_end(at, Role.UNKNOWN), Role.FILLER)
            has_any = True
    return has_any


def _is_chatter(tokens: Tokens, at: int, language: Language) -> bool:
    if at == 0 or tokens.behind(at, past=Role.UNKNOWN) in Role.ITEM | Role.OPTION:
        return False
    start = tokens.run_start(at, Role.THE)
    if start and language.has("before_chatter", tokens[start - 1].plain[-1]):
        return True
    is_swapped = bool(tokens.roles_before(at) & Role.AMEND)
    return tokens.role(start - 1) is Role.SELF or (tokens.role(start - 1) is Role.TO and not is_swapped)
