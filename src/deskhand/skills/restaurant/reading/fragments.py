"""Settles what each word from the menu is: part of a name, an option or an item."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from deskhand.skills.restaurant.menu import Entry, accepts
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Token, joined

_WORDY = (Role.UNKNOWN, Role.ITEM, Role.OPTION)
_BEFORE_AN_OPTION = (Role.WITH, Role.NOT, Role.EXTRA, Role.LIGHT, Role.PORTION)
_BEFORE_AN_ITEM = (Role.NUMBER, Role.SERVING, Role.MORE)
_WIDEST_NAME = 4


def settled(tokens: Sequence[Token], text: str, lexicon: Lexicon, ordered: Collection[Entry]) -> list[Token]:
    """`ordered` are the items in the cart, whose options the message may speak of."""
    found = _with_parts(_reunited(list(tokens), text, lexicon), text, lexicon)
    before = list(ordered)
    for at, token in enumerate(found):
        if token.entries or token.role is Role.UNKNOWN:
            found[at] = _settled(found, at, before, lexicon)
            before += found[at].items if found[at].role is Role.ITEM else []
    return found


def _reunited(tokens: list[Token], text: str, lexicon: Lexicon) -> list[Token]:
    """Joins the halves of an item's name that are in another order, or have an option between them."""
    for at in range(len(tokens) - 1):
        for end in range(at + 1, min(at + _WIDEST_NAME, len(tokens))):
            first, last = tokens[at], tokens[end]
            if first.role not in _WORDY or last.role not in _WORDY:
                break
            if Role.UNKNOWN not in (first.role, last.role):
                continue
            whole = lexicon.containing([*first.plain, *last.plain], only=True)
            if items := [entry for entry in whole if not entry.group]:
                between = [_as_a_modifier(each) for each in tokens[at + 1 : end]]
                named = replace(joined(tokens[at : end + 1], text), plain=(*first.plain, *last.plain))
                tokens[at : end + 1] = [
                    replace(first, role=Role.FILLER, entries=()),
                    *between,
                    named.with_entries(items),
                ]
                break
    return [token for token in tokens if token.role is not Role.FILLER]


def _as_a_modifier(token: Token) -> Token:
    return (
        token.with_entries(token.options) if token.options else replace(token, role=Role.UNKNOWN, entries=())
    )


def _with_parts(tokens: Sequence[Token], text: str, lexicon: Lexicon) -> list[Token]:
    """Gives each run of unknown words the entries whose names have them."""
    found: list[Token] = []
    for token in tokens:
        if token.role is Role.UNKNOWN and lexicon.has(token.plain[0]):
            last = found[-1] if found else None
            if (
                last
                and (last.is_partial or last.role is Role.UNKNOWN)
                and lexicon.containing([*last.plain, *token.plain])
            ):
                token = joined([found.pop(), token], text)
            if parts := lexicon.containing(token.plain):
                token = token.with_entries(parts, is_partial=True)
        found.append(token)
    return found


def _settled(tokens: Sequence[Token], at: int, before: Sequence[Entry], lexicon: Lexicon) -> Token:
    token, coming = tokens[at], _item_described(tokens, at)
    is_needed = token.is_partial or token.items
    options = (
        [each for each in token.options if any(accepts(item, each) for item in (*coming, *before[-20:]))]
        if is_needed
        else token.options
    )
    previous = tokens[at - 1] if at else None
    is_counted = previous is not None and (
        previous.role in _BEFORE_AN_ITEM or any(map(lexicon.is_size, previous.options))
    )
    describes = any(accepts(item, each) for item in coming for each in options)
    if options and (
        describes or not token.items or (not is_counted and _is_in_a_list(tokens, at, token.is_partial))
    ):
        # "Cheese" alone, from a group called cheeses, is a question. After one of them it is only a word.
        if not (token.is_partial and _names_the_kind(token, previous, lexicon)):
            return token.with_entries(options, is_partial=token.is_partial)
    elif token.items and not (token.is_partial and (coming or _trails(previous))):
        return token.with_entries(token.items, is_partial=token.is_partial)
    is_kind = all(map(lexicon.is_a_kind, token.plain)) or _names_the_kind(token, previous, lexicon)
    return replace(token, role=Role.FILLER if is_kind else Role.UNKNOWN, entries=(), is_partial=False)


def _names_the_kind(token: Token, previous: Token | None, lexicon: Lexicon) -> bool:
    if previous is None or not previous.options:
        return False
    groups = {option.group for option in previous.options}
    return all(map(lexicon.is_a_kind, token.plain)) or any(
        each.group in groups and len(token.options) > 1 for each in token.options
    )


def _item_described(tokens: Sequence[Token], at: int) -> list[Entry]:
    """What the words run on to, as "chicken" does in "a chicken and rice bowl"."""
    for place, token in enumerate(tokens[at + 1 : at + 8]):
        if token.items and not token.options:
            return token.items if tokens[at + place].role is not Role.AND else []
        if token.role not in _WORDY and not (token.role is Role.AND and tokens[at].options):
            break
    return []


def _trails(previous: Token | None) -> bool:
    """A piece of a name that hangs on other words, as in "with shake", is no item of its own."""
    return previous is not None and previous.role in (Role.ITEM, *_BEFORE_AN_OPTION[2:], Role.WITH)


def _is_in_a_list(tokens: Sequence[Token], at: int, is_partial: bool) -> bool:
    """Whether it goes on from "with", "no" or the like, with only other options between."""
    for token in reversed(tokens[max(0, at - 40) : at]):
        if token.role in (*_BEFORE_AN_OPTION, Role.ADD, Role.MAKE):
            return True
        if token.role not in (
            Role.OPTION,
            Role.AND,
            Role.PAUSE,
            Role.UNKNOWN,
            Role.THE,
            Role.ONLY,
            Role.FILLER,
        ):
            break
    return is_partial or (at > 0 and tokens[at - 1].role is Role.OPTION)
