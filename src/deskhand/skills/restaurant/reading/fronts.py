"""Finds where the words in front of an item begin. People often type no comma after the item before."""

from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.tokens import Token, Tokens

_LINK = Role.AND | Role.PAUSE | Role.NOT


def start_of(tokens: Tokens, head: int, floor: int, previous: Token | None) -> int:
    """`floor` is just past the previous item."""
    start = _at_a_number(tokens, head, floor)
    if start is None:
        return _without_a_number(tokens, head, floor, previous)
    # Of the two numbers in "burger x2 3 colas", the first is the burger's.
    numbers = [
        at for at in range(tokens.run_start(start, Role.COUNTING, floor), start + 1) if tokens[at].is_count
    ]
    return numbers[-1] if len(numbers) > 1 else tokens.run_start(start, Role.COUNTING, floor)


def _at_a_number(tokens: Tokens, head: int, floor: int) -> int | None:
    """The nearest "two" or "the", if all that is between describes the item: "a ham and olive pizza"."""
    at = tokens.run_start(head, Role.DESCRIBING | _LINK, floor) - 1
    if at < floor or tokens.role(at) not in Role.COUNTING or tokens.role(at + 1) in Role.PORTION | Role.AND:
        return None
    links = [place for place in range(at + 1, head) if tokens.role(place) in _LINK]
    if not links:
        return at
    is_for_an_option = tokens.role(at - 1) in Role.WITH | Role.NOT
    is_one_list = links[-1] < head - 1 and all(
        _suits(each, tokens[head]) for each in tokens[at + 1 : links[-1]]
    )
    return at if is_one_list and not is_for_an_option and tokens.role(at + 1) is not Role.PAUSE else None


def _without_a_number(tokens: Tokens, head: int, floor: int, previous: Token | None) -> int:
    start = tokens.run_start(head, Role.DESCRIBING, floor)
    is_in_a_list = tokens.role(start - 1) in Role.WITH | Role.NOT
    if previous is None:
        return start if is_in_a_list else _at_the_whole_list(tokens, start, head)
    is_apart = tokens.role(start - 1) in Role.LEADING and not is_in_a_list
    for at in range(start, head):
        options = [token for token in tokens[at:head] if token.options]
        if not all(token.goes_with(tokens[head].items) for token in options):
            continue
        # "With lettuce large fries" has no seam. The item's words begin where the other's end, or at a size.
        is_own_size = tokens[at].is_size and not _has_its_size_behind(tokens, head)
        if is_apart or is_own_size or not (options and options[0].goes_with(previous.items)):
            return at
    return head


def _at_the_whole_list(tokens: Tokens, start: int, head: int) -> int:
    """With no item before it, a list is all this one's: "ham and olive pizza"."""
    first = tokens.run_end(
        tokens.run_start(start, Role.OPTION | Role.AMOUNT | Role.AND | Role.PAUSE), _LINK, start
    )
    is_own = tokens.role(first - 1) in Role.EDGE | Role.WANT | Role.SEAM and start < head
    return first if is_own and all(_suits(each, tokens[head]) for each in tokens[first:start]) else start


def _suits(token: Token, item: Token) -> bool:
    return token.role not in Role.OPTION | Role.UNKNOWN or token.goes_with(item.items)


def _has_its_size_behind(tokens: Tokens, head: int) -> bool:
    """As in "fries large cola small"."""
    is_sized = head + 1 < len(tokens) and tokens[head + 1].is_size
    return is_sized and tokens.role(head + 2) not in Role.ITEM | Role.DESCRIBING
