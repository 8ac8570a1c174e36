"""Settles what each word from the menu is: part of a name, an option or an item."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from deskhand.skills.restaurant.menu import Entry, accepts
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Token, Tokens

_OPENS_A_LIST = Role.WITH | Role.NOT | Role.AMOUNT | Role.PORTION | Role.ADD | Role.MAKE
_WITHIN_A_LIST = (
    Role.OPTION | Role.UNKNOWN | Role.AND | Role.PAUSE | Role.THE | Role.ONLY | Role.WANT | Role.FILLER
)
_WIDEST_NAME, _ITEMS_RECALLED = 4, 20


def settled(tokens: Tokens, lexicon: Lexicon, ordered: Sequence[Entry], offered: Collection[Entry]) -> Tokens:
    """`ordered` are the items in the cart. `offered` are those that the customer is to choose from."""
    found = _with_parts(_reunited(_with_the_choice(tokens, lexicon, offered), lexicon), lexicon)
    earlier = list(ordered)
    for at, token in enumerate(found):
        if token.role in Role.WORDY:
            found[at] = _settled(found, at, earlier[-_ITEMS_RECALLED:], lexicon)
        earlier += found[at].items[:_ITEMS_RECALLED]
    _unname_compounds(found)
    return found


def _unname_compounds(tokens: Tokens) -> None:
    """Onion rings are no onions, where they stand as an item does. After "with", they may well be."""
    for at, token in enumerate(tokens):
        if token.role is not Role.OPTION:
            continue
        end = tokens.run_end(at, Role.OPTION | Role.UNKNOWN)
        is_a_thing = (
            tokens.role(end - 1) is Role.UNKNOWN and tokens.role(end) is not Role.ITEM and not token.is_size
        )
        opens = tokens.before(at) in Role.NUMBER | Role.SEAM | Role.WANT | Role.EDGE
        if is_a_thing and opens and tokens.before(at, _WITHIN_A_LIST | Role.NUMBER) not in _OPENS_A_LIST:
            tokens.recast(at, end, Role.UNKNOWN)


def _with_the_choice(tokens: Tokens, lexicon: Lexicon, offered: Collection[Entry]) -> Tokens:
    """One word is enough where it tells one of the items on offer from the others."""
    for at, token in enumerate(tokens if offered else ()):
        if token.role in Role.WORDY and tokens.behind(at) is not Role.ITEM:
            fitting = [each for each in lexicon.containing(token.plain, however_weak=True) if each in offered]
            if len(fitting) == 1:
                tokens[at] = token.naming(fitting)
                break
    return tokens


def _reunited(tokens: Tokens, lexicon: Lexicon) -> Tokens:
    """Joins the halves of an item's name that are in another order, or have an option between them."""
    for at in range(len(tokens)):
        for end in range(at + 1, min(at + _WIDEST_NAME, tokens.run_end(at, Role.WORDY))):
            first, last = tokens[at], tokens[end]
            if Role.UNKNOWN not in first.role | last.role:
                continue
            whole = lexicon.containing(first.plain + last.plain, and_no_others=True)
            if items := [entry for entry in whole if not entry.group]:
                between = (_as_no_item(each) for each in tokens[at + 1 : end])
                tokens[at : end + 1] = [first.acting(Role.FILLER), *between, last.after(first).naming(items)]
                break
    return tokens


def _as_no_item(token: Token) -> Token:
    return token.naming(token.options) if token.options else token.acting(Role.UNKNOWN)


def _with_parts(tokens: Tokens, lexicon: Lexicon) -> Tokens:
    """Gives each run of unknown words the entries whose names have them."""
    found = Tokens()
    for token in tokens:
        if token.role is Role.UNKNOWN and lexicon.has(token.plain[0]):
            may_go_on = found and (found[-1].is_partial or found[-1].role is Role.UNKNOWN)
            if may_go_on and lexicon.containing(found[-1].plain + token.plain):
                token = token.after(found.pop())
            if parts := lexicon.containing(token.plain):
                token = replace(token.naming(parts), is_partial=True)
        found.append(token)
    return found


def _settled(tokens: Tokens, at: int, earlier: Sequence[Entry], lexicon: Lexicon) -> Token:
    token, coming = tokens[at], _item_described(tokens, at)
    if token.role is Role.OPTION and not token.is_partial:
        return token
    if _only_names_the_kind(tokens, at, lexicon):
        return token.acting(Role.FILLER)
    options = [each for each in token.options if any(accepts(item, each) for item in (*coming, *earlier))]
    if options and (not token.items or token.goes_with(coming) or _is_in_a_list(tokens, at)):
        return token.naming(options)
    if token.items and not (token.is_partial and (coming or _hangs_on(tokens, at))):
        return token.naming(token.items)
    is_only_a_kind = all(map(lexicon.is_a_kind, token.plain)) and tokens.before(at) is not Role.NOT
    return token.acting(Role.FILLER if is_only_a_kind else Role.UNKNOWN)


def _item_described(tokens: Tokens, at: int) -> list[Entry]:
    """The item that the words run on to, as the first does in "a chicken and rice bowl"."""
    between = Role.WORDY | Role.AND if tokens[at].options else Role.WORDY
    for place in range(at + 1, tokens.run_end(at + 1, between)):
        token = tokens[place]
        if token.items and not token.options:
            return [] if tokens.role(place - 1) is Role.AND else token.items
    return []


def _only_names_the_kind(tokens: Tokens, at: int, lexicon: Lexicon) -> bool:
    """As "sauce" does straight after one of the sauces, whose name is whole without it."""
    token = tokens[at]
    if tokens.role(at - 1) is not Role.OPTION or not (token.is_partial or token.role is Role.UNKNOWN):
        return False
    groups = {option.group for option in tokens[at - 1].options}
    is_shared = sum(option.group in groups for option in token.options) > 1
    return is_shared or all(map(lexicon.is_a_kind, token.plain))


def _is_in_a_list(tokens: Tokens, at: int) -> bool:
    """Whether it goes on from "with", "no" or the like. With a number or a size of its own, it does not."""
    start = tokens.run_start(at, Role.FILLER)
    if tokens.role(start - 1) in Role.NUMBER | Role.SERVING | Role.MORE or (
        start and tokens[start - 1].is_size
    ):
        return False
    is_listed = tokens.before(at, past=_WITHIN_A_LIST) in _OPENS_A_LIST
    return is_listed or tokens[at].is_partial or tokens.role(at - 1) is Role.OPTION


def _hangs_on(tokens: Tokens, at: int) -> bool:
    """A piece of a name straight after an item, or after "with", is no item of its own."""
    return tokens.role(at - 1) in Role.ITEM | Role.WITH | Role.AMOUNT | Role.PORTION
