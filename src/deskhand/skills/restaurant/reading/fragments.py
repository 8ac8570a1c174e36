"""Settles what each word from the menu is: part of a name, an option or an item."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.menu import Entry, accepts
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.ingredients import is_an_ingredient
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Token, Tokens, roles_of

_OPENS_A_LIST = Role.WITH | Role.NOT | Role.AMOUNT | Role.PORTION | Role.ADD | Role.MAKE
_WITHIN_A_LIST = (
    Role.OPTION
    | Role.UNKNOWN
    | Role.SEAM
    | Role.THE
    | Role.ONLY
    | Role.WANT
    | Role.ALSO
    | Role.IT
    | Role.ON
    | Role.FILLER
)
_WIDEST_NAME, _ITEMS_RECALLED = 4, 20


def settled(tokens: Tokens, lexicon: Lexicon, cart: Cart) -> Tokens:
    meant = [lexicon.items(line.item) for line in cart.lines]
    offered = {item for items in meant if len(items) > 1 for item in items}
    for line, items in zip(cart.lines, meant, strict=True):
        choices = (lexicon.options(item, said)[1] for item in items[:1] for said in line.options)
        offered |= {option for options in choices if len(options) > 1 for option in options}
    found = _with_parts(_reunited(_with_the_choice(tokens, lexicon, offered), lexicon), lexicon)
    earlier = [items[0] for items in meant if items]
    for at, token in enumerate(found):
        if token.items and (options := _as_a_choice(found, at, cart, earlier, lexicon)):
            found[at] = token.naming(options)
        elif token.role in Role.WORDY:
            found[at] = _settled(found, at, earlier[-_ITEMS_RECALLED:], lexicon)
        earlier += found[at].items[:_ITEMS_RECALLED]
    _unname_compounds(found, earlier[-_ITEMS_RECALLED:])
    return _with_alternatives_joined(found, lexicon)


def _as_a_choice(
    tokens: Tokens, at: int, cart: Cart, earlier: Sequence[Entry], lexicon: Lexicon
) -> list[Entry]:
    """Chips may be an item and a side. They are the side of a dish that needs one, or that has them."""
    token, menu = tokens[at], lexicon.menu
    if not token.options or tokens.before(at) in Role.NUMBER | Role.SERVING | Role.MORE:
        return []
    if rivals := _rivals_of_the_replaced(tokens, at):
        return rivals
    is_ordered = any(line.item == each.name for line in cart.lines for each in token.items)
    if (
        not is_ordered
        and tokens.before(at, Role.FILLER | Role.THE) in Role.AMEND | Role.REMOVE | Role.INSTEAD_OF
    ):
        return [each for each in token.options if any(line.has([each.name]) for line in cart.lines)]
    chosen = {each.group for other in tokens[max(0, at - _WIDEST_NAME * 3) : at] for each in other.options}
    if len(earlier) <= len(cart.lines):
        lines = (line for line in cart.lines if earlier and line.item == earlier[-1].name)
        chosen |= {
            each.group
            for line in lines
            for name in line.options
            for each in lexicon.options(earlier[-1], name)[1]
        }
    needed = (each for each in token.options if menu.group_of(each).is_required and each.group not in chosen)
    return [each for each in needed if earlier and accepts(earlier[-1], each)]


def _rivals_of_the_replaced(tokens: Tokens, at: int) -> list[Entry]:
    """In "chips instead of the slaw", the chips are a side because the slaw is."""
    other = tokens.run_end(at + 2, Role.THE)
    if tokens.role(at + 1) is not Role.INSTEAD_OF or tokens.role(other) is not Role.OPTION:
        return []
    groups = {each.group for each in tokens[other].options}
    return [each for each in tokens[at].options if each.group in groups]


def _with_alternatives_joined(tokens: Tokens, lexicon: Lexicon) -> Tokens:
    """Somebody who wants "a burger or a salad" has to be asked which."""
    for at, token in enumerate(tokens):
        if token.role is not Role.AND or not lexicon.language.has("either", token.typed):
            continue
        end = tokens.run_end(at + 1, Role.NUMBER | Role.THE | Role.FILLER)
        is_refused = bool(tokens.roles_before(at) & (Role.NOT | Role.REMOVE))
        if tokens.role(at - 1) is tokens.role(end) is Role.ITEM and not is_refused:
            both = tokens[end].after(tokens[at - 1]).naming([*tokens[at - 1].items, *tokens[end].items])
            tokens.recast(at - 1, end, Role.FILLER)
            tokens[end] = both
    return tokens


def _unname_compounds(tokens: Tokens, items: Sequence[Entry]) -> None:
    """Where they stand as an item does, onion rings are no onions, and a flat white is no white bread."""
    for at, token in enumerate(tokens):
        if not token.options or token.is_size:
            continue
        start = at if token.goes_with(items) else tokens.run_start(at, Role.UNKNOWN)
        end = tokens.run_end(at, Role.OPTION | Role.UNKNOWN)
        is_a_thing = (start < at or tokens.role(end - 1) is Role.UNKNOWN) and tokens.role(
            end
        ) is not Role.ITEM
        is_sized = start < at and start > 0 and tokens[start - 1].is_size
        opens = tokens.before(start - is_sized) in Role.NUMBER | Role.SEAM | Role.WANT | Role.EDGE
        is_listed = tokens.before(start, _WITHIN_A_LIST | Role.NUMBER) in _OPENS_A_LIST
        if token.role is Role.OPTION and is_a_thing and opens and not is_listed:
            tokens.recast(at, end, Role.UNKNOWN)


def _with_the_choice(tokens: Tokens, lexicon: Lexicon, offered: Collection[Entry]) -> Tokens:
    """One word is enough where it tells one of the things on offer from the others."""
    for at, token in enumerate(tokens if offered else ()):
        is_apart = tokens.behind(at, Role.OPTION) is not Role.ITEM and not token.items
        if (
            token.role in Role.WORDY | Role.FILLER
            and is_apart
            and not lexicon.language.has("name_particle", token.typed)
        ):
            fitting = [each for each in lexicon.containing(token.plain, however_weak=True) if each in offered]
            if len(fitting) == 1:
                tokens[at] = token.naming(fitting)
                tokens.recast(
                    at + 1, at + 1 + _is_the_rest_of_it(tokens, at, fitting[0], lexicon), Role.FILLER
                )
    return tokens


def _is_the_rest_of_it(tokens: Tokens, at: int, item: Entry, lexicon: Lexicon) -> bool:
    return tokens.role(at + 1) is Role.UNKNOWN and item in lexicon.containing(
        tokens[at + 1].plain, however_weak=True
    )


def _reunited(tokens: Tokens, lexicon: Lexicon) -> Tokens:
    """Joins the halves of an item's name that are in another order, or have an option between them."""
    for at in range(len(tokens)):
        for end in range(at + 1, min(at + _WIDEST_NAME, tokens.run_end(at, Role.WORDY))):
            first, last = tokens[at], tokens[end]
            if Role.UNKNOWN not in first.role | last.role:
                continue
            whole = lexicon.containing(
                first.plain + last.plain, and_no_others=not _is_a_short_form(first, last)
            )
            if items := [entry for entry in whole if not entry.group]:
                between = (_as_no_item(each) for each in tokens[at + 1 : end])
                tokens[at : end + 1] = [first.acting(Role.FILLER), *between, last.after(first).naming(items)]
                break
    return tokens


def _is_a_short_form(first: Token, last: Token) -> bool:
    """Whether the two may be a longer name with its middle left out, as "steak pie" is."""
    return first.role is not Role.UNKNOWN and last.role is Role.UNKNOWN and first.span[1] + 1 == last.span[0]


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
                if _is_of_another_kind(token, found, lexicon):
                    token = token.after(found.pop()).acting(Role.UNKNOWN)
        found.append(token)
    return found


def _is_of_another_kind(part: Token, earlier: Tokens, lexicon: Lexicon) -> bool:
    """The only water may be sparkling, but "tap water" has a word of its own in that place."""
    if not earlier or len(part.entries) != 1 or not lexicon.loosely_named(part.entries[0], part.plain):
        return False
    at, language = len(earlier) - 1, lexicon.language
    word, lead = earlier[at], earlier.typed(at - 1, at)
    is_foreign = word.role is Role.UNKNOWN or (
        word.is_partial and bool(part.items) and not word.goes_with(part.items)
    )
    is_a_verb = earlier.role(at - 1) is Role.UNKNOWN or any(
        language.has(marker, lead) for marker in ("subject", "requests")
    )
    return is_foreign and not (is_a_verb or language.has("preparation", word.typed))


def _settled(tokens: Tokens, at: int, earlier: Sequence[Entry], lexicon: Lexicon) -> Token:
    token, coming = tokens[at], _item_described(tokens, at)
    if token.role is Role.OPTION and not token.is_partial:
        # "A glass of white" is no white bread, if there is a white wine.
        poured = (
            lexicon.containing(token.plain, however_weak=True) if tokens.role(at - 1) is Role.SERVING else []
        )
        items = (
            []
            if token.is_size or coming
            else [each for each in poured if not each.group and lexicon.loosely_named(each, token.plain)]
        )
        return replace(token.naming(items), is_partial=True) if items else token
    is_left_out = tokens.before(at) is Role.NOT and set(token.items).isdisjoint(earlier)
    is_left_out |= token.is_partial and is_an_ingredient(tokens, at, earlier, lexicon)
    if _only_names_the_kind(tokens, at, lexicon):
        return token.acting(Role.FILLER)
    options = [each for each in token.options if any(accepts(item, each) for item in (*coming, *earlier))]
    if options and (not token.items or token.goes_with(coming) or _is_in_a_list(tokens, at)):
        return token.naming(options)
    # The "ham" of "ham toastie" is the dish's own.
    is_own = token.is_partial and len(coming) == 1 and coming[0] in token.items
    if is_own and tokens.before(at) not in Role.NOT | Role.AMOUNT | Role.WITH:
        return token.acting(Role.FILLER)
    if token.items and not (token.is_partial and (coming or is_left_out or _hangs_on(tokens, at, lexicon))):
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
    first = tokens.run_start(at, _WITHIN_A_LIST)
    between = roles_of(tokens[first:at])
    # After "and I'd like" or a full stop, it takes an "on it" to make it an option again.
    if between & (Role.WANT | Role.FULL_STOP) and tokens.before(at) is not Role.OPTION:
        return (
            Role.ON in roles_of(tokens[at : tokens.run_end(at + 1, _WITHIN_A_LIST)]) or tokens[at].is_partial
        )
    return tokens.role(first - 1) in _OPENS_A_LIST or Role.OPTION in between or tokens[at].is_partial


def _hangs_on(tokens: Tokens, at: int, lexicon: Lexicon) -> bool:
    """A piece of a name straight after an item, or after "with", is no item of its own."""
    token, listed = tokens[at], Role.OPTION | Role.UNKNOWN | Role.AND
    is_its_kind = any(lexicon.loosely_named(item, token.plain) for item in token.items)
    if tokens.before(at, listed) is Role.WITH and len(token.plain) == 1 and not is_its_kind:
        return True
    return tokens.role(at - 1) in Role.ITEM | Role.WITH | Role.AMOUNT | Role.PORTION
