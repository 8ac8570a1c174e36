"""Settles the words whose meaning depends on their neighbours."""

from collections.abc import Sequence
from dataclasses import replace

from deskhand.language import Language
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.menu import Entry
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
        # "Don't remove it" asks for nothing.
        if tokens.role(wish) is Role.REMOVE and language.has("refuses_a_verb", token.plain[-1]):
            tokens.recast(at, wish + 1, Role.FILLER)
            continue
        if tokens.role(wish) is Role.WANT and language.has("refuses_a_verb", token.typed):
            tokens.recast(wish, wish + 1, Role.FILLER)
        is_an_answer = language.has("no", token.typed) and tokens.behind(at) in Role.ADD | Role.IT
        # "No the kid wants tea" goes on with a clause of its own.
        verb = tokens.run_end(at + 2, Role.UNKNOWN)
        has_a_subject = tokens.role(at + 1) is Role.THE and verb > at + 2 and tokens.role(verb) is Role.WANT
        if is_an_answer or has_a_subject or tokens.behind(at) not in _REFUSABLE:
            tokens.recast(at, at + 1, Role.CORRECTION)


def settle_dismissals(tokens: Tokens, cart: Cart) -> None:
    """With nothing ordered yet, the "forget it" that comes before an order removes nothing of that order."""
    first_item = next((at for at, token in enumerate(tokens) if token.role is Role.ITEM), 0)
    for at in range(0 if cart.lines or cart.placed else first_item):
        end = tokens.run_end(at + 1, Role.IT | Role.FILLER)
        if tokens.role(at) is Role.REMOVE and tokens.role(end) in Role.MARK:
            tokens.recast(at, end, Role.FILLER)


def settle_denials(tokens: Tokens, language: Language) -> None:
    """A closing "not a second helping" says what was not meant. It is nothing to leave out of a dish."""
    for at, token in enumerate(tokens[:-1]):
        if token.role is Role.NOT and tokens[at + 1].is_article and language.has("not_that", token.typed):
            end = tokens.run_end(at + 2, Role.UNKNOWN | Role.AMOUNT | Role.FILLER)
            if tokens.role(at - 1) is Role.PAUSE and tokens.role(end) in Role.SEAM | Role.EDGE:
                tokens.recast(at, end, Role.FILLER)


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


def settle_kinds(tokens: Tokens, lexicon: Lexicon, cart: Cart) -> None:
    """In "lose the drink", the drink is the cart's one item from the section of that name."""
    spelling, items = lexicon.spelling, {lexicon.menu.item(line.item) for line in cart.lines}
    for at, token in enumerate(tokens):
        is_acted_on = tokens.before(at, Role.THE) in Role.REMOVE | Role.NOT | Role.AMEND | Role.INSTEAD_OF
        if is_acted_on and token.role in Role.FILLER | Role.UNKNOWN:
            word = spelling.key(token.plain[-1])
            meant = [
                each
                for each in items
                if each and spelling.forms(spelling.plain_words(each.section))[0] == word
            ]
            tokens[at] = token.naming(meant) if len(meant) == 1 else token


def settle_extremes(tokens: Tokens, lexicon: Lexicon, cart: Cart) -> None:
    """The biggest is the dearest size of the item at hand, or of equals the last on the menu."""
    items = [item for token in tokens for item in token.items]
    items += lexicon.items(cart.last_line.item) if cart.last_line else []
    groups = (group for item in items for group in lexicon.menu.groups_of(item))
    sizes = next((group.options for group in groups if lexicon.is_size(group.options[0])), [])
    by_price = sorted(sizes, key=lambda size: size.price.minor)
    for at, token in enumerate(tokens if sizes else ()):
        for marker, size in (("smallest", by_price[0]), ("largest", by_price[-1])):
            if token.role is Role.UNKNOWN and lexicon.language.has(marker, token.typed):
                tokens[at] = replace(token.naming([size]), is_size=True)


def settle_by_price(tokens: Tokens, lexicon: Lexicon, cart: Cart, compared: Sequence[Entry]) -> None:
    """The "cheaper one" is among the items just compared, or those that we have asked them to choose from."""
    unsettled = (items for line in cart.lines if len(items := lexicon.items(line.item)) > 1)
    among, language = compared or next(unsettled, []), lexicon.language
    for at, token in enumerate(tokens if among and Role.ITEM not in roles_of(tokens) else ()):
        start = tokens.run_start(at, Role.MORE | Role.FEWER)
        said = tokens.typed(start, at + 1)
        if token.role not in Role.UNKNOWN | Role.FILLER or tokens.before(start) is not Role.THE:
            continue
        if language.has("cheapest", said) or language.has("dearest", said):
            is_least = language.has("cheapest", said) or tokens.role(start) is Role.FEWER
            tokens.recast(
                start, at + 1 + language.has("such_a_one", tokens.typed(at + 1, at + 2)), Role.FILLER
            )
            tokens[at] = token.naming([(min if is_least else max)(among, key=lambda item: item.price.minor)])
            return
