"""Settles the words whose meaning depends on their neighbours."""

from deskhand.language import Language
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Tokens, roles_of

_REFUSABLE = Role.WORDY | Role.COUNTING | Role.DESCRIBING | Role.ADD | Role.WITH | Role.IT


def settle_noes(tokens: Tokens, language: Language) -> None:
    """In "no, make it large" and "no I want tea", the no answers us and refuses nothing."""
    for at, token in enumerate(tokens):
        if token.role is not Role.NOT:
            continue
        # "I don't think I want" is one refusal.
        wish = tokens.run_end(at + 1, Role.FILLER)
        if tokens.role(wish) is Role.WANT and language.has("refuses_a_verb", token.typed):
            tokens.recast(wish, wish + 1, Role.FILLER)
        is_an_answer = language.has("no", token.typed) and tokens.behind(at) in Role.ADD | Role.IT
        if is_an_answer or tokens.behind(at) not in _REFUSABLE:
            tokens.recast(at, at + 1, Role.CORRECTION)


def settle_stand_ins(tokens: Tokens, lexicon: Lexicon, cart: Cart) -> None:
    """The "one" of "a large one" counts nothing. It is the latest item that can be large."""
    earlier = [item for line in cart.lines if (item := lexicon.menu.item(line.item))]
    for at, token in enumerate(tokens):
        earlier += token.items[:1]
        if tokens.role(at - 1) not in Role.WORDY or not lexicon.language.has("such_a_one", token.typed):
            continue
        start, word = tokens.run_start(at, Role.WORDY), tokens[at - 1]
        if tokens.role(start - 1) not in Role.COUNTING or tokens.behind(at) in Role.ITEM | Role.AMOUNT:
            continue
        # In "one mild one hot", each counts.
        if (
            tokens[start - 1].is_count
            and tokens.behind(at) in Role.WORDY | Role.WITH | Role.NOT
            and token.is_count
        ):
            continue
        if tokens.role(start - 1) is Role.THE:
            # If no line has it, "the hazelnut one" is one of the options that we have listed.
            lines = (line for line in cart.lines if any(line.has([each.name]) for each in word.options))
            item = next((lexicon.menu.item(line.item) for line in lines), None)
        elif Role.ITEM in roles_of(tokens[start:at]):
            continue
        else:
            item = next((each for each in reversed(earlier) if word.goes_with([each])), None)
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
    # "My wife" is who will have it.
    if start < at and tokens.behind(at, past=Role.UNKNOWN | Role.FILLER) is Role.WANT:
        return True
    if start and language.has("before_chatter", tokens[start - 1].plain[-1]):
        return True
    is_swapped = bool(tokens.roles_before(at) & Role.AMEND)
    return tokens.role(start - 1) is Role.SELF or (tokens.role(start - 1) is Role.TO and not is_swapped)
