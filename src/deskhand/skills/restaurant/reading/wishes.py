"""What a mention says should be on an item, and what should not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deskhand.skills.restaurant.cart import EXTRA, LIGHT
from deskhand.skills.restaurant.menu import Entry, accepts, same
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.mentions import Mention
from deskhand.skills.restaurant.reading.tokens import Token

_AMOUNTS = {Role.EXTRA: EXTRA, Role.LIGHT: LIGHT, Role.MORE: EXTRA, Role.FEWER: LIGHT}
_REFUSING = (Role.NOT, Role.REMOVE, Role.INSTEAD_OF, Role.SWAP)
_ENDS_A_REFUSAL = (
    Role.WITH,
    Role.WANT,
    Role.ADD,
    Role.BUT,
    Role.FULL_STOP,
    Role.ONLY,
    Role.MAKE,
    Role.TO,
    Role.CORRECTION,
)


@dataclass(frozen=True)
class Wish:
    token: Token
    is_refused: bool = False

    amount: str = ""
    """EXTRA, LIGHT or nothing."""

    is_in_front: bool = False

    def fits(self, item: Entry) -> bool:
        return any(accepts(item, option) for option in self.token.options)


def wishes_of(mention: Mention, lexicon: Lexicon) -> list[Wish]:
    # Before an item, "no" is about the item, unless options come between: "no onions on the burger".
    has_own = any(token.role in (Role.OPTION, Role.UNKNOWN) for token in mention.lead)
    if mention.head is None:
        return list(_wishes([*mention.lead, *mention.front, *mention.back], lexicon))
    front = (
        replace(each, is_in_front=True)
        for each in _wishes(
            [each for each in mention.front if each.role not in (Role.MORE, Role.FEWER)], lexicon
        )
    )
    return [*_wishes(mention.lead if has_own else [], lexicon), *front, *_wishes(mention.back, lexicon)]


def _wishes(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[Wish]:
    is_refused, amount, is_first = False, "", False
    for at, token in enumerate(tokens):
        role = _role_here(tokens, at, lexicon)
        if role in (Role.OPTION, Role.UNKNOWN):
            # A refusal runs on through a list, but "no ice large" still asks for a size.
            is_size = any(map(lexicon.is_size, token.options))
            yield Wish(token, is_refused and (is_first or not is_size), "" if is_size else amount)
            if role is Role.OPTION or _next_role(tokens, at) is not Role.OPTION:
                amount, is_first = "", False
        elif role in _AMOUNTS:
            amount, is_refused = _AMOUNTS[role], is_refused and is_first
        elif role in _REFUSING:
            is_refused = is_first = role is not Role.SWAP or _is_swapped_out(tokens, at)
        elif role in _ENDS_A_REFUSAL or (role is Role.NUMBER and not is_first):
            is_refused, amount = (
                is_refused and is_first and role in (Role.WITH, Role.WANT, Role.ADD),
                amount if role is Role.WITH else "",
            )
        elif role is Role.PAUSE and is_first:
            is_refused = False


def _role_here(tokens: Sequence[Token], at: int, lexicon: Lexicon) -> Role:
    """A menu may have an option called "light". Before another option, it is how much of that."""
    role = lexicon.grammar.role(tokens[at].plain)
    is_an_amount = role in (Role.EXTRA, Role.LIGHT) and _next_role(tokens, at) is Role.OPTION
    return role if role and is_an_amount else tokens[at].role


def _next_role(tokens: Sequence[Token], at: int) -> Role | None:
    return tokens[at + 1].role if at + 1 < len(tokens) else None


def _is_swapped_out(tokens: Sequence[Token], swap: int) -> bool:
    """ "Swap the ham for olives" refuses the ham. "Switch to olives" refuses nothing."""
    roles = [token.role for token in tokens[swap + 1 : swap + 8]]
    return any(role in (Role.TO, Role.WITH) and Role.OPTION in roles[:at] for at, role in enumerate(roles))


def worded(wishes: Sequence[Wish], item: Entry | None, lexicon: Lexicon) -> tuple[list[str], list[str]]:
    """The options and what to leave out: in the menu's names if that is beyond doubt, and else as typed."""
    fitting = [
        [each for each in wish.token.options if item is None or accepts(item, each)] for wish in wishes
    ]
    taken = {found[0].group for found in fitting if len(found) == 1}
    options, without = [], []
    for wish, found in zip(wishes, fitting, strict=True):
        found = _likeliest(found, wish.token, taken, lexicon)
        name = found[0].name if len({same(each.name) for each in found}) == 1 else wish.token.typed
        if wish.is_refused:
            without.append(name)
        else:
            options.append(wish.amount + name if found else name)
    return options, without


def _likeliest(found: list[Entry], token: Token, taken: set[str], lexicon: Lexicon) -> list[Entry]:
    """ "Medium" may be a size and a roast. It is the one that is so called, or that nothing else has settled."""
    named = [
        each
        for each in found
        if lexicon.spelling.forms(lexicon.spelling.plain_words(each.name))
        == lexicon.spelling.forms(token.plain)
    ]
    found = named or found
    if token.is_partial:
        return found
    open_ = [each for each in found if each.group not in taken] or found
    return [each for each in open_ if lexicon.is_size(each)] or open_
