"""Groups a message's tokens into mentions: each an item or a pointer to one, with the words that are its."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deskhand.skills.restaurant.menu import accepts
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Token

_VERBS = (
    Role.WANT,
    Role.ADD,
    Role.REMOVE,
    Role.SWAP,
    Role.MAKE,
    Role.INSTEAD_OF,
    Role.CORRECTION,
    Role.START_AGAIN,
)
_SEAMS = (Role.AND, Role.PAUSE, Role.FULL_STOP, Role.BUT)
_LEADS = (*_VERBS, *_SEAMS, Role.NOT, Role.WITH, Role.TO, Role.ON, Role.ONLY, Role.ALSO, Role.IT)
_COUNTING = (Role.NUMBER, Role.THE, Role.MORE, Role.FEWER, Role.TIMES, Role.OTHER, Role.AMONG)
_DESCRIBING = (Role.OPTION, Role.UNKNOWN, Role.EXTRA, Role.LIGHT, Role.SERVING, Role.PORTION)
_FARTHEST = 40


@dataclass(frozen=True)
class Mention:
    lead: Sequence[Token]
    """What comes before it and says what to do with it: "and swap", "no"."""

    front: Sequence[Token]
    """From its number up to its item: "two large"."""

    head: Token | None
    back: Sequence[Token]

    def has(self, *roles: Role) -> bool:
        return any(token.role in roles for token in (*self.lead, *self.front, *self.back))

    def opens_with(self, *roles: Role) -> bool:
        return any(token.role in roles for token in (*self.lead, *self.front))

    @property
    def verb(self) -> Role | None:
        """The last word of its lead that does anything."""
        acting = (*_VERBS, Role.NOT, Role.WITH, Role.TO, Role.ON)
        return next((token.role for token in reversed(self.lead) if token.role in acting), None)

    @property
    def number(self) -> Token | None:
        """The one in front, or else one that counts nothing after it: "burger x2"."""
        found = next((token for token in self.front if token.role is Role.NUMBER), None)
        if found and not found.is_article:
            return found
        for at, token in enumerate(self.back):
            follows = self.back[at + 1].role if at + 1 < len(self.back) else None
            if token.role is Role.NUMBER and not token.is_article and follows not in _DESCRIBING:
                return token
        return found


def mentions_in(tokens: Sequence[Token], lexicon: Lexicon) -> list[Mention]:
    return list(_Grouper(tokens, lexicon).mentions())


class _Grouper:
    def __init__(self, tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self._tokens, self._lexicon = tokens, lexicon

    def mentions(self) -> Iterator[Mention]:
        tokens, places = self._tokens, list(self._places())
        first = places[0][0] if places else len(tokens)
        if first:
            places.insert(0, (0, self._past_leads(0, first), None))
        for (lead, start, head), end in zip(
            places, [*(each[0] for each in places[1:]), len(tokens)], strict=False
        ):
            middle = self._past_counting(start, end) if head is None else head
            named = None if head is None else tokens[head]
            yield Mention(
                tokens[lead:start], tokens[start:middle], named, tokens[middle + (head is not None) : end]
            )

    def _places(self) -> Iterator[tuple[int, int, int | None]]:
        """For each mention: where its lead starts, where it starts itself, and where its item is."""
        floor, last = 0, None
        for head in [*(at for at, token in enumerate(self._tokens) if token.role is Role.ITEM), None]:
            start = len(self._tokens) if head is None else self._start(head, floor, last)
            lead = start if head is None else self._lead(start, floor)
            for at in range(floor, lead):
                if at >= floor and (opened := self._opens_without_an_item(at, lead, floor)):
                    yield (
                        self._lead(at, floor),
                        at,
                        at + opened - 1 if self._is_a_thing(at + opened - 1) else None,
                    )
                    floor = at + opened
            if head is not None:
                yield lead, start, head
                floor, last = head + 1, self._tokens[head]

    def _start(self, head: int, floor: int, last: Token | None) -> int:
        """Where the words in front of an item stop being the previous item's."""
        start = self._numbered_start(head, floor)
        if start is None:
            start = self._bare_start(head, floor, last)
        while (
            start > floor
            and self._role(start - 1) in _COUNTING
            and not self._is_trailing_number(start - 1, start, floor)
        ):
            start -= 1
        return start

    def _numbered_start(self, head: int, floor: int) -> int | None:
        """At the nearest "two" or "the", if all that is between describes the item."""
        is_a_list = False
        for at in range(head - 1, max(floor, head - _FARTHEST) - 1, -1):
            token, after = self._tokens[at], self._role(at + 1)
            if token.role in _COUNTING:
                is_for_an_option = after is Role.PORTION or (
                    is_a_list and self._role(at - 1) in (Role.WITH, Role.NOT)
                )
                return None if is_for_an_option else at
            is_link = token.role in (Role.AND, Role.PAUSE, Role.NOT) and after in (
                Role.OPTION,
                Role.EXTRA,
                Role.LIGHT,
                Role.NOT,
                Role.AND,
            )
            is_a_list |= is_link
            is_foreign = token.role is Role.OPTION and is_a_list and not self._fits(token, self._tokens[head])
            if (
                is_foreign
                or not (is_link or token.role in _DESCRIBING)
                or (is_a_list and token.role is Role.UNKNOWN)
            ):
                break
        return None

    def _bare_start(self, head: int, floor: int, last: Token | None) -> int:
        item, start = self._tokens[head], head
        while start > floor and self._role(start - 1) in _DESCRIBING:
            start -= 1
        if last is None and self._role(start - 1) not in (Role.WITH, Role.NOT):
            return self._list_start(start, floor, item)
        is_apart = self._role(start - 1) in _LEADS and self._role(start - 1) not in (Role.WITH, Role.NOT)
        # "With lettuce large fries" has no seam. The item's words begin at its size, or where the last one's end.
        for at in range(start, head):
            rest = self._tokens[at:head]
            if not all(self._fits(token, item) for token in rest if token.options):
                continue
            first = next((token for token in rest if token.options), None)
            if first is None or is_apart or last is None or not self._fits(first, last):
                return at
            if (
                first is rest[0]
                and any(map(self._lexicon.is_size, first.options))
                and not self._has_size_behind(head)
            ):
                return at
        return head

    def _list_start(self, start: int, floor: int, item: Token) -> int:
        """The first item of a message takes a whole list: "ham and olive pizza"."""
        while (
            start - 1 > floor
            and self._role(start - 1) in (Role.AND, Role.PAUSE)
            and self._fits(self._tokens[start - 2], item)
        ):
            end = start - 1
            while end > floor and self._role(end - 1) in _DESCRIBING:
                end -= 1
            if end > floor and self._role(end - 1) not in (Role.WANT, Role.AND, Role.PAUSE):
                break
            start = end
        return start

    def _has_size_behind(self, head: int) -> bool:
        """As in "fries large cola small", where each size follows its item."""
        behind = self._tokens[head + 1 : head + 2]
        is_size = any(self._lexicon.is_size(each) for token in behind for each in token.options)
        return is_size and self._role(head + 2) not in (Role.ITEM, *_DESCRIBING)

    def _is_trailing_number(self, at: int, start: int, floor: int) -> bool:
        """As in "burger x2 cola"."""
        return self._role(at) is Role.NUMBER and self._role(start) is Role.NUMBER

    def _lead(self, start: int, floor: int) -> int:
        lead = self._past_seams(start, floor)
        # In "no onions on the burger", the options come first.
        if lead < start and self._role(start - 1) in (Role.ON, Role.TO) and self._role(start) is Role.THE:
            at = start - 1
            while at > floor and self._role(at - 1) in (*_DESCRIBING, Role.AND, Role.THE, Role.NUMBER):
                at -= 1
            is_own_clause = (
                self._role(at - 1) in (None, *_VERBS, *_SEAMS, Role.NOT) or self._role(at) is Role.AND
            )
            if is_own_clause and any(token.role in _DESCRIBING for token in self._tokens[at:start]):
                return self._past_seams(at, floor)
        return lead

    def _past_seams(self, start: int, floor: int) -> int:
        lead = start
        while lead > floor and self._role(lead - 1) in _LEADS:
            lead -= 1
        # "On it" and "only" belong to what they follow.
        seam = next((at for at in range(lead, start) if self._role(at) in (*_SEAMS, *_VERBS, Role.NOT)), lead)
        return seam if lead > 0 else lead

    def _opens_without_an_item(self, at: int, end: int, floor: int) -> int:
        """How many tokens open a mention here, such as "one without…", "make it" or "a lobster". Often none."""
        role, before = self._role(at), self._role(at - 1)
        if role in _COUNTING and (
            before in _LEADS
            or at == 0
            or (before is not Role.TIMES and before not in _COUNTING and self._is_sized(at + 1))
        ):
            past = self._past_counting(at, end)
            thing = past
            while thing < end and self._is_sized(thing):
                thing += 1
            if self._is_a_thing(thing) and thing < end and before is not Role.WITH:
                return thing - at + 1
            is_an_option = self._role(past) in (
                Role.OPTION,
                Role.PORTION,
                Role.EXTRA,
                Role.LIGHT,
                Role.UNKNOWN,
            ) and not self._is_sized(past)
            counts = any(
                token.role is not Role.THE and not token.is_article for token in self._tokens[at:past]
            )
            is_part = (
                counts
                and before is not Role.WITH
                and self._role(past) is not Role.PORTION
                and not self._follows_a_list(at, floor)
            )
            is_trailing = (
                before is Role.PAUSE
                and self._tokens[at - 1].typed in ":("
                and self._role(at - 2) is Role.ITEM
            )
            return (
                past - at
                if (is_part or not is_an_option) and not is_trailing and (counts or self._is_sized(past))
                else 0
            )
        if role in (Role.SWAP, Role.MAKE, Role.REMOVE, Role.INSTEAD_OF) or role is Role.START_AGAIN:
            return 0
        if (before in (Role.SWAP, Role.MAKE) and role not in _LEADS) or (
            role is Role.IT
            and before in (Role.SWAP, Role.MAKE, Role.REMOVE)
            and self._role(at + 1) not in (*_COUNTING, Role.TO)
        ):
            return 1
        return int(self._is_a_thing(at) and self._is_listed_with_items(at, floor))

    def _follows_a_list(self, at: int, floor: int) -> bool:
        """Whether a number stands among options, as in "with foam and two shots"."""
        earlier = {token.role for token in self._tokens[max(floor, at - _FARTHEST) : at]}
        is_a_share = floor > 0 and self._role(floor - 1) in _COUNTING
        return (
            not is_a_share
            and not earlier.isdisjoint({Role.WITH, Role.ADD})
            and self._role(self._past_counting(at, len(self._tokens))) in _DESCRIBING
        )

    def _is_listed_with_items(self, at: int, floor: int) -> bool:
        """Whether unknown words stand where an item would: "fries and lobster", "I'd like lobster"."""
        before = self._role(at - 1)
        is_among_options = any(
            token.role in (Role.WITH, Role.NOT, Role.OPTION)
            for token in self._tokens[max(floor, at - _FARTHEST) : at]
        )
        return before in (Role.WANT, Role.TO) or (before is Role.AND and not is_among_options)

    def _is_a_thing(self, at: int) -> bool:
        return self._role(at) is Role.UNKNOWN and self._role(at + 1) is not Role.OPTION

    def _is_sized(self, at: int) -> bool:
        return self._role(at) is Role.SERVING or (
            self._role(at) is Role.OPTION and any(map(self._lexicon.is_size, self._tokens[at].options))
        )

    def _past_counting(self, at: int, end: int) -> int:
        while at < end and self._role(at) in _COUNTING:
            at += 1
        return at

    def _past_leads(self, at: int, end: int) -> int:
        while at < end and self._role(at) in _LEADS:
            at += 1
        return at

    def _fits(self, option: Token, item: Token) -> bool:
        return any(accepts(each, one) for each in item.items[:20] for one in option.options)

    def _role(self, at: int) -> Role | None:
        return self._tokens[at].role if 0 <= at < len(self._tokens) else None
