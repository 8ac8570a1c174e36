"""Finds what the kitchen should be told in the customer's own words: "extra hot", "note: no lid"."""

from collections.abc import Sequence

from deskhand.language import Language
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.menu import Entry, accepts
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Tokens, roles_of

_POINTING = Role.FILLER | Role.THE | Role.IT
_NOT_DICTATED = Role.ITEM | Role.OPTION | Role.PLACE | Role.NAME


def take_withdrawal(tokens: Tokens) -> bool:
    """Whether the customer wants the notes gone. The words that say so are then spent."""
    for at in (at for at, token in enumerate(tokens) if token.role is Role.NOTE):
        start = tokens.run_start(at, _POINTING) - 1
        if tokens.role(start) in Role.REMOVE | Role.NOT or tokens.behind(at) is Role.OFF:
            end = tokens.run_end(at, ~(Role.SEAM | Role.EDGE))
            tokens.recast(max(start, 0), end, Role.FILLER)
            return True
    return False


def settle_dictated(tokens: Tokens, language: Language) -> None:
    """A note is the rest of its sentence, or else the clause before. Names in it are read as an order."""
    for at in [at for at, token in enumerate(tokens) if token.role is Role.NOTE]:
        lead = tokens.run_start(at, Role.FILLER | Role.ADD | Role.WITH | Role.MAKE | Role.NUMBER)
        tokens.recast(lead, at + 1, Role.PAUSE)
        start = tokens.run_end(at, Role.PAUSE | Role.FILLER | Role.TO | Role.SELF)
        end = tokens.run_end(start, ~(Role.FULL_STOP | Role.EDGE))
        if start == end:
            end = tokens.run_start(at, Role.SEAM)
            start = tokens.run_start(end, ~(Role.MARK | Role.EDGE))
            start = end if language.has("preparation", tokens.typed(start, end)) else start
        roles = roles_of(tokens[start:end])
        if roles & (Role.UNKNOWN | Role.PREPARATION) and not roles & _NOT_DICTATED:
            _note(tokens, start, end)


def settle_preparation(tokens: Tokens, lexicon: Lexicon, cart: Cart) -> None:
    """How a dish should be made is an option where the dish has one for it, and otherwise a note."""
    language = lexicon.language
    items = [item for line in cart.lines for item in lexicon.items(line.item)]
    items += [item for token in tokens for item in token.items[:1]]
    for at, token in enumerate(tokens):
        if at and tokens[at - 1].options and not token.entries and language.starts_with("apart", token.typed):
            tokens[at] = token.after(tokens[at - 1]).acting(Role.OPTION)
            continue
        if items and _is_a_condiment(tokens, at, language):
            _drop_echoes(tokens, at)
            end = at + 1 + language.starts_with("apart", tokens.typed(at + 1, at + 2))
            start = tokens.run_start(at, Role.UNKNOWN)
            _note(tokens, start - (tokens.role(start - 1) is Role.LIGHT), end)
            continue
        is_phrase = token.role is Role.PREPARATION
        is_word = token.role in Role.UNKNOWN | Role.OPTION and not (token.is_note or token.goes_with(items))
        if not (
            is_phrase or (is_word and len(token.plain) == 1 and language.has("preparation", token.typed))
        ):
            continue
        start = at - (at > 0 and _is_a_degree(tokens, at - 1, language))
        if not items or not _is_asked_for(tokens, start, at, language):
            tokens[at] = token.acting(Role.UNKNOWN) if is_phrase else token
        elif options := _options_like(token.plain[0], items, lexicon):
            tokens[at] = token.naming(options)
        else:
            _note(tokens, start, at + 1)


def _drop_echoes(tokens: Tokens, at: int) -> None:
    """In "I want milk, cold milk on the side", the note says it all."""
    for place, token in enumerate(tokens):
        if place != at and token.role is Role.UNKNOWN and token.plain == tokens[at].plain:
            tokens.recast(place, place + 1, Role.FILLER)


def _is_a_condiment(tokens: Tokens, at: int, language: Language) -> bool:
    """As in "a splash of milk" and "cold milk on the side", where the menu has none."""
    if tokens.role(at) is not Role.UNKNOWN or not language.has("condiment", tokens[at].typed):
        return False
    start = tokens.run_start(at, Role.UNKNOWN)
    # "Oat milk" and "truffle sauce" are things that we may lack.
    is_plain = all(language.has("preparation", each.typed) for each in tokens[start:at])
    is_apart = language.starts_with("apart", tokens.typed(at + 1, at + 2))
    is_little = tokens.role(start - 1) is Role.LIGHT and tokens.role(at + 1) not in Role.WORDY
    return is_plain and (is_apart or is_little) and tokens.before(start) is not Role.NOT


def _is_a_degree(tokens: Tokens, at: int, language: Language) -> bool:
    return tokens.role(at) in Role.NOT | Role.AMOUNT | Role.MORE | Role.FEWER or (
        language.has("degree", tokens[at].typed) and not tokens[at].entries
    )


def _is_asked_for(tokens: Tokens, start: int, at: int, language: Language) -> bool:
    """In "I'm cold" and "hot sauce" it is not, and a "spicy burger" may be a dish that we lack."""
    is_told = tokens.before(start) is Role.SELF or language.has("remarks", tokens.typed(start - 1, start))
    # "Too sweet" is a complaint, and in "a dash of cold milk" the amount is the milk's.
    is_told |= tokens.role(start - 1) is Role.ALSO
    if tokens.role(start) is Role.LIGHT and tokens.role(at + 1) is Role.OPTION:
        return False
    is_a_name = tokens.role(at + 1) is Role.UNKNOWN or (
        start == at and tokens.role(at) is not Role.PREPARATION and tokens.role(at + 1) in Role.WORDY
    )
    is_a_thing = start == at and tokens.role(at - 1) in Role.NUMBER | Role.UNKNOWN | Role.WITH
    return not (is_told or is_a_name or (is_a_thing and tokens.role(at) is not Role.PREPARATION))


def _options_like(word: str, items: Sequence[Entry], lexicon: Lexicon) -> list[Entry]:
    """Those that are another form of the word, as "toasted" is of "toast"."""
    return [each for each in lexicon.options_by_stem(word) if any(accepts(item, each) for item in items)]


def _note(tokens: Tokens, start: int, end: int) -> None:
    note = tokens[end - 1].after(tokens[start]) if end - start > 1 else tokens[start]
    tokens.recast(start, end, Role.FILLER)
    tokens[end - 1] = note.acting(Role.OPTION)
