"""Parts a message's tokens into mentions."""

from collections.abc import Iterator
from dataclasses import dataclass

from deskhand.skills.restaurant.reading.fronts import start_of
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.mention import Mention
from deskhand.skills.restaurant.reading.tokens import Token, Tokens, roles_of


@dataclass(frozen=True)
class _Place:
    lead: int
    start: int
    head: int | None = None


def mentions_in(tokens: Tokens) -> Iterator[Mention]:
    places = list(_places(tokens))
    if first := places[0].lead if places else len(tokens):
        places.insert(0, _Place(0, tokens.run_end(0, Role.LEADING, first)))
    for place, end in zip(places, [*(each.lead for each in places[1:]), len(tokens)], strict=False):
        lead = tokens[place.lead : place.start]
        if place.head is None:
            middle = tokens.run_end(place.start, Role.COUNTING, end)
            yield Mention(lead, tokens[place.start : middle], None, tokens[middle:end])
        else:
            yield Mention(
                lead, tokens[place.start : place.head], tokens[place.head], tokens[place.head + 1 : end]
            )


def _places(tokens: Tokens) -> Iterator[_Place]:
    floor, previous = 0, None
    for head in (at for at, token in enumerate(tokens) if token.role is Role.ITEM):
        start = start_of(tokens, head, floor, previous)
        lead = _lead(tokens, start, floor)
        yield from _without_items(tokens, floor, lead)
        yield _Place(lead, start, head)
        floor, previous = head + 1, tokens[head]
    yield from _without_items(tokens, floor, len(tokens))


def _lead(tokens: Tokens, start: int, floor: int) -> int:
    # In "no onions on the burger", the options are part of the lead.
    if (
        start > floor
        and tokens.role(start - 1) in Role.TOWARDS
        and (tokens.role(start) is Role.THE or tokens[start].is_count)
    ):
        first = tokens.run_start(start - 1, Role.DESCRIBING | Role.AND | Role.THE | Role.NUMBER, floor)
        is_a_clause = tokens.role(first - 1) in Role.EDGE | Role.VERB | Role.SEAM | Role.NOT
        if (is_a_clause or tokens.role(first) is Role.AND) and roles_of(
            tokens[first:start]
        ) & Role.DESCRIBING:
            start = first
    lead = tokens.run_start(start, Role.LEADING, floor)
    # "On it" and "only" belong to what they follow.
    openers = (at for at in range(lead, start) if tokens.role(at) in Role.SEAM | Role.VERB | Role.NOT)
    return next(openers, lead) if lead else lead


def _without_items(tokens: Tokens, floor: int, ceiling: int) -> Iterator[_Place]:
    """The mentions in a stretch that has no item from the menu: "one without…", "make it…", "a lobster"."""
    at = floor
    while at < ceiling:
        head = _unknown_item(tokens, at, floor, ceiling)
        if head is None and not (_counts_some(tokens, at, floor) or _amends(tokens, at)):
            at += 1
            continue
        yield _Place(_lead(tokens, at, floor), at, head)
        at = floor = max(at + 1, tokens.run_end(at, Role.COUNTING, ceiling)) if head is None else head + 1


def _unknown_item(tokens: Tokens, at: int, floor: int, ceiling: int) -> int | None:
    """The place of unknown words that stand as an item would, in a phrase that starts here."""
    head, before = tokens.run_end(at, Role.COUNTING, ceiling), tokens.role(at - 1)
    while head < ceiling and _is_an_items_own(tokens[head]):
        head += 1
    if head >= ceiling or tokens.role(head) is not Role.UNKNOWN or tokens.role(head + 1) is Role.OPTION:
        return None
    earlier = tokens.roles_before(at, floor)
    is_among_options = bool(earlier & (Role.WITH | Role.NOT | Role.OPTION))
    if before is Role.WITH:
        return head if Role.SWAP in tokens.roles_before(at) and Role.OPTION not in earlier else None
    if head > at and Role.THE not in roles_of(tokens[at:head]):
        return head if before in Role.LEADING | Role.EDGE | Role.ITEM else None
    is_listed = before in Role.AND | Role.PAUSE | Role.ALSO and floor > 0 and not is_among_options
    return head if is_listed or before in Role.WANT | Role.TO | Role.REMOVE | Role.SWAP else None


def _counts_some(tokens: Tokens, at: int, floor: int) -> bool:
    """Whether a number here counts items that go without saying, as in "and one without tomato"."""
    end, before = tokens.run_end(at, Role.COUNTING), tokens.role(at - 1)
    if end == at or before in Role.COUNTING:
        return False
    if end < len(tokens) and _is_an_items_own(tokens[end]):
        counting = roles_of(tokens[at:end])
        return before not in Role.ON | Role.NOT and (Role.THE not in counting or Role.OTHER in counting)
    is_trailing = before is Role.PAUSE and tokens[at - 1].typed in ":(" and tokens.role(at - 2) is Role.ITEM
    is_the_next_share = before is Role.OPTION and tokens.role(floor - 1) in Role.COUNTING
    # "Two burgers one with bacon" has no comma.
    is_a_share = (
        tokens[at].is_count
        and tokens.role(end) in Role.WITH | Role.NOT | Role.OPTION
        and _follows_several(tokens, at, floor)
    )
    if is_trailing or not (before in Role.LEADING | Role.EDGE or is_the_next_share or is_a_share):
        return False
    if all(token.role is Role.THE or token.is_article for token in tokens[at:end]):
        return False
    return tokens.role(end) not in Role.DESCRIBING or not _counts_an_option(tokens, at, end, floor)


def _follows_several(tokens: Tokens, at: int, floor: int) -> bool:
    front = tokens.run_start(floor - 1, Role.DESCRIBING)
    return tokens.role(floor - 1) is Role.ITEM and front > 0 and tokens[front - 1].count > tokens[at].count


def _counts_an_option(tokens: Tokens, at: int, end: int, floor: int) -> bool:
    """As in "with foam and two shots". In "one with foam and one decaf", each counts a drink."""
    is_in_a_share = tokens.role(floor - 1) in Role.COUNTING
    is_in_a_list = bool(tokens.roles_before(at, floor) & (Role.WITH | Role.ADD))
    return (
        tokens.role(at - 1) is Role.WITH
        or tokens.role(end) is Role.PORTION
        or (is_in_a_list and not is_in_a_share)
    )


def _amends(tokens: Tokens, at: int) -> bool:
    if tokens.role(at - 1) not in Role.AMEND | Role.REMOVE:
        return False
    if tokens.role(at) is Role.IT:
        return tokens.role(at + 1) not in Role.COUNTING | Role.TO
    return tokens.role(at - 1) in Role.AMEND and tokens.role(at) not in Role.LEADING


def _is_an_items_own(token: Token) -> bool:
    return token.is_size or token.role is Role.SERVING
