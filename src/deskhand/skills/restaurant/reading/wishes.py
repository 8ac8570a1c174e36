"""What a mention says should be on an item, and what should not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deskhand.skills.restaurant.cart import EXTRA, LIGHT
from deskhand.skills.restaurant.menu import Entry, accepts, same
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.mention import Mention
from deskhand.skills.restaurant.reading.tokens import Token, Tokens, roles_of

_AMOUNTS = {Role.EXTRA: EXTRA, Role.LIGHT: LIGHT, Role.MORE: EXTRA, Role.FEWER: LIGHT}
_REFUSES = Role.NOT | Role.REMOVE | Role.INSTEAD_OF
_ASKS_FOR = Role.WITH | Role.WANT | Role.ADD | Role.NUMBER
_TURNS = Role.BUT | Role.FULL_STOP | Role.ONLY | Role.MAKE | Role.TO | Role.CORRECTION


@dataclass(frozen=True)
class Wish:
    token: Token
    is_refused: bool = False

    amount: str = ""
    """EXTRA, LIGHT or nothing."""

    is_in_front: bool = False


def wishes_of(mention: Mention, lexicon: Lexicon) -> list[Wish]:
    if mention.head is None:
        return list(_wishes(Tokens([*mention.lead, *mention.front, *mention.back]), lexicon))
    # In front of an item, "no" and "more" are about the item itself.
    lead = Tokens(mention.lead if mention.is_led_by_options else ())
    front = _wishes(Tokens(mention.front).without(Role.MORE | Role.FEWER), lexicon)
    in_front = (replace(each, is_in_front=True) for each in front)
    return [*_wishes(lead, lexicon), *in_front, *_wishes(Tokens(mention.back), lexicon)]


def _wishes(tokens: Tokens, lexicon: Lexicon) -> Iterator[Wish]:
    """A refusal runs on through a list, until a word asks for something. An amount is for one option."""
    is_refused, is_fresh, amount = False, False, ""
    for at, token in enumerate(tokens):
        role = _role_here(tokens, at, lexicon)
        if role in Role.OPTION | Role.UNKNOWN:
            # "No ice large" and "no ice, well done" are each about two things.
            # So is "no mayo, fries", where a side has to be chosen.
            is_needed = any(lexicon.menu.group_of(each).is_required for each in token.options)
            is_its_own = role is Role.UNKNOWN or is_needed
            is_apart = token.is_size or (is_its_own and tokens.role(at - 1) is Role.PAUSE)
            is_taken_off = tokens.behind(at, past=Role.OPTION | Role.AND | Role.THE) is Role.OFF
            yield Wish(
                token,
                is_taken_off or (is_refused and (is_fresh or not is_apart)),
                amount * (not token.is_size),
            )
            if role is Role.OPTION or tokens.role(at + 1) is not Role.OPTION:
                is_fresh, amount = False, ""
        elif role in _REFUSES or (role is Role.SWAP and _swaps_out(tokens, at)):
            is_refused = is_fresh = True
        elif role in _AMOUNTS:
            is_refused, amount = is_refused and is_fresh, _AMOUNTS[role]
        elif role in _TURNS or (role in _ASKS_FOR and not is_fresh) or (role is Role.PAUSE and is_fresh):
            # The "another" of "another with cheese" is no amount of cheese.
            is_refused, amount = False, "" if role is Role.WITH else amount


def _role_here(tokens: Tokens, at: int, lexicon: Lexicon) -> Role:
    """A menu may have an option called "light". Before another option, it is how much of that."""
    role = lexicon.grammar.role(tokens[at].plain)
    return role if role and role in Role.AMOUNT and tokens.role(at + 1) is Role.OPTION else tokens[at].role


def _swaps_out(tokens: Tokens, swap: int) -> bool:
    """As in "swap the ham for olives", but not in "switch to olives"."""
    end = tokens.run_end(swap + 1, Role.THE | Role.DESCRIBING)
    return Role.OPTION in roles_of(tokens[swap:end]) and tokens.role(end) in Role.TO | Role.WITH


def worded(wishes: Sequence[Wish], item: Entry | None, lexicon: Lexicon) -> dict[str, list[str]]:
    """A change's options, `without` and notes: in the menu's names where beyond doubt, and else as typed."""
    fitting = [[each for each in wish.token.options if not item or accepts(item, each)] for wish in wishes]
    taken = {found[0].group for found in fitting if len(found) == 1}
    words: dict[str, list[str]] = {"options": [], "without": [], "notes": []}
    for wish, found in zip(wishes, fitting, strict=True):
        likeliest = _likeliest(found, wish.token, taken, lexicon)
        name = likeliest[0].name if len({same(each.name) for each in likeliest}) == 1 else wish.token.typed
        if wish.token.is_note:
            words["notes"].append(name)
        elif wish.is_refused:
            words["without"].append(name)
        else:
            words["options"].append(wish.amount + name if found else name)
    return words


def _likeliest(found: list[Entry], token: Token, taken: set[str], lexicon: Lexicon) -> list[Entry]:
    """Two options may share an alias. It means the one so named, or of a group still open, or the size."""
    if token.is_partial:
        return found
    found = lexicon.so_named(found, token.plain) or found
    open_ = [each for each in found if each.group not in taken] or found
    return [each for each in open_ if lexicon.is_size(each)] or open_
