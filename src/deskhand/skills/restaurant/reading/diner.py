"""Finds whom an order is for and where they sit, wherever a message says so."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.tokens import Token, joined

_LONGEST_NAME = 4
_EDGES = (None, Role.PAUSE, Role.FULL_STOP, Role.TABLE, Role.TAKEAWAY, Role.EAT_IN)


@dataclass
class Diner:
    name: str | None = None
    table: int | None = None
    takeaway: bool | None = None

    is_guess: bool = False
    """Nothing but its place in the message says that the name is one."""

    def __bool__(self) -> bool:
        return (self.name, self.table, self.takeaway) != (None, None, None)


class DinerFinder:
    def __init__(self, tokens: Sequence[Token], text: str, lexicon: Lexicon) -> None:
        self._tokens, self._text, self._lexicon = list(tokens), text, lexicon
        self.diner = Diner()

    def rest(self, *, needs_name: bool, needs_table: bool) -> list[Token]:
        """Fills in `diner`, and gives the tokens that are left. The needs are what we have just asked for."""
        self._find_table(needs_table)
        self._find_stated_name()
        if self.diner.name is None:
            self._find_bare_name(needs_name)
        spent = {Role.TABLE: Role.PAUSE, Role.TAKEAWAY: Role.FILLER, Role.EAT_IN: Role.FILLER}
        spent |= {Role.NAME: Role.FILLER, Role.SELF: Role.FILLER}
        return [replace(token, role=spent.get(token.role, token.role)) for token in self._tokens]

    def _find_table(self, is_asked: bool) -> None:
        for at, token in enumerate(self._tokens):
            if token.role in (Role.TAKEAWAY, Role.EAT_IN):
                self.diner.takeaway = (token.role is Role.TAKEAWAY) != (self._role(at, -1) is Role.NOT)
                self._spend_lead_in(at)
            elif token.role is Role.TABLE and (number := self._number_after(at)):
                self._take_table(at, number)
        counts = [
            at for at, token in enumerate(self._tokens) if token.role is Role.NUMBER and not token.is_article
        ]
        roles = {token.role for token in self._tokens}
        is_bare = len(counts) == 1 and roles.isdisjoint(
            {Role.ITEM, Role.OPTION, Role.MAKE, Role.MORE, Role.SWAP, Role.FEWER}
        )
        if is_asked and self.diner.table is None and is_bare:
            self._take_table(counts[0], counts[0])

    def _number_after(self, table: int) -> int | None:
        for at in range(table + 1, min(table + 5, len(self._tokens))):
            token = self._tokens[at]
            # "A table for two" seats two, and "to the table, two sodas" names none.
            is_counting = self._role(at, 1) is Role.ITEM and self._tokens[at - 1].typed == ","
            if token.role is Role.NUMBER and not (token.is_article or is_counting):
                return at
            is_link = token.role in (
                Role.FILLER,
                Role.PAUSE,
                Role.FULL_STOP,
                Role.MAKE,
                Role.CORRECTION,
                Role.SELF,
            )
            if not (is_link or self._lexicon.language.has("before_table", token.typed)):
                break
        return None

    def _take_table(self, start: int, number: int) -> None:
        # In "table 9, not table 7", the second is the mistake.
        if self._role(start, -1) not in (Role.NOT, Role.INSTEAD_OF):
            self.diner.table = self._tokens[number].count
        self._spend(start, number + 1, Role.TABLE)
        self._spend_lead_in(start)

    def _spend_lead_in(self, at: int) -> None:
        leads = (
            Role.FILLER,
            Role.TO,
            Role.ON,
            Role.THE,
            Role.SELF,
            Role.SWAP,
            Role.MAKE,
            Role.IT,
            Role.NOT,
            Role.INSTEAD_OF,
        )
        start = at
        while start and self._tokens[start - 1].role in leads and not self._may_be_a_name(start - 1):
            start -= 1
        self._spend(start, at, self._tokens[at].role)

    def _may_be_a_name(self, at: int) -> bool:
        """As in "the name is Will"."""
        return (
            self._tokens[at].role is Role.FILLER
            and self._tokens[at].typed.istitle()
            and self._role(at, -1, skip=()) in (Role.NAME, Role.SELF, Role.TO)
        )

    def _find_stated_name(self) -> None:
        for at, token in enumerate(self._tokens):
            if token.role not in (Role.NAME, Role.SELF, Role.TO):
                continue
            start = self._name_start(at)
            end = self._name_end(start, is_sure=token.role is Role.NAME)
            if end > start and (
                token.role is Role.NAME
                or (self.diner.name is None and self._follows_as_a_name(at, start, end))
            ):
                self._take_name(start, end)
                self._spend(at, start, Role.PAUSE)

    def _name_start(self, marker: int) -> int:
        links = (Role.FILLER, Role.PAUSE, Role.THE, Role.TO, Role.MAKE, Role.SELF, Role.CORRECTION, Role.NAME)
        at = marker + 1
        while (
            self._tokens[marker].role is Role.NAME
            and at < min(marker + 6, len(self._tokens))
            and self._tokens[at].role in links
        ):
            if self._may_be_a_name(at) or (
                self._tokens[at].role is Role.FILLER
                and self._role(at, 1, skip=()) in _EDGES
                and not self._lexicon.language.has("copula", self._tokens[at].typed)
            ):
                break
            at += 1
        return at

    def _name_end(self, start: int, *, is_sure: bool) -> int:
        """Where a name ends. After "my name is", even a word from the menu begins one."""
        end = start
        for token in self._tokens[start : start + _LONGEST_NAME]:
            is_strange = token.role is Role.UNKNOWN and not self._lexicon.language.has("no_name", token.typed)
            is_first = end == start and token.role in (Role.FILLER, Role.ITEM, Role.OPTION, Role.UNKNOWN)
            is_capital = token.typed.istitle() and len(token.typed) > 1
            if (
                end > start
                and self._tokens[start].typed.istitle()
                and not token.typed[0].isupper()
                and token.span[0] > self._tokens[end - 1].span[1] + (self._text[token.span[0] - 1] == "-")
            ):
                break
            is_disguised = (
                is_capital
                and is_first
                and (token.is_mended or token.role is Role.FILLER)
                and start > 0
                and self._role(start, -1, skip=()) in (Role.SELF, Role.TO)
            )
            if not (is_strange or is_disguised or (is_sure and is_first)):
                break
            end += 1
        return end

    def _follows_as_a_name(self, marker: int, start: int, end: int) -> bool:
        """After "I'm" or "for". "I'm starving" and "swap it for lobster" name nobody."""
        earlier = {token.role for token in self._tokens[max(0, marker - 8) : marker]}
        if Role.SWAP in earlier or any(
            self._lexicon.has(word)
            for word in self._tokens[start].plain
            if not self._tokens[start].typed.istitle()
        ):
            return False
        if self._tokens[marker].role is Role.TO and not self._lexicon.language.has(
            "for_whom", self._tokens[marker].typed
        ):
            return False
        self.diner.is_guess = not self._tokens[start].typed[0].isupper()
        return not self.diner.is_guess or self._role(end - 1, 1) in (
            *_EDGES,
            Role.AND,
            Role.WANT,
            Role.NUMBER,
        )

    def _find_bare_name(self, is_asked: bool) -> None:
        for start in range(len(self._tokens)):
            end = self._name_end(start, is_sure=False)
            if end > start and self._stands_as_a_name(start, end, is_asked):
                self.diner.is_guess = not self._tokens[start].typed[0].isupper() or Role.TABLE not in (
                    self._beyond(start, -1),
                    self._beyond(end - 1, 1),
                )
                self._take_name(start, end)
                return
        words = [at for at, token in enumerate(self._tokens) if token.role not in _EDGES]
        if (
            is_asked
            and len(words) == 1
            and self._lexicon.language.has("also_a_name", self._tokens[words[0]].typed)
        ):
            self._take_name(words[0], words[0] + 1)

    def _stands_as_a_name(self, start: int, end: int, is_asked: bool) -> bool:
        before, after = self._role(start, -1), self._role(end - 1, 1)
        if any(self._lexicon.has(token.plain[0]) for token in self._tokens[start:end]):
            return False
        places = (Role.TABLE, Role.TAKEAWAY, Role.EAT_IN)
        by_the_table = self._beyond(start, -1) in places or self._beyond(end - 1, 1) in places
        is_alone = before in _EDGES and after in (*_EDGES, Role.WANT)
        if by_the_table:
            return (
                is_alone
                or (before is Role.ITEM and after in places)
                or (before in places and after in (Role.NUMBER, Role.AND))
                or (before in _EDGES and self._beyond(end - 1, 1) in places)
            )
        has_items = any(token.role is Role.ITEM for token in self._tokens)
        is_at_an_end = None in (self._beyond(start, -1), self._beyond(end - 1, 1))
        return is_alone and is_at_an_end and (self._tokens[start].typed.istitle() if has_items else is_asked)

    def _take_name(self, start: int, end: int) -> None:
        typed = joined(self._tokens[start:end], self._text).typed
        self.diner.name = typed.title() if typed.islower() else typed
        self._spend(start, end, Role.PAUSE)

    def _spend(self, start: int, end: int, role: Role) -> None:
        self._tokens[start:end] = [replace(token, role=role, entries=()) for token in self._tokens[start:end]]

    def _role(self, at: int, step: int, skip: Sequence[Role] = (Role.FILLER,)) -> Role | None:
        """That of the nearest token on one side, or None at the message's edge."""
        at += step
        while 0 <= at < len(self._tokens) and self._tokens[at].role in skip:
            at += step
        return self._tokens[at].role if 0 <= at < len(self._tokens) else None

    def _beyond(self, at: int, step: int) -> Role | None:
        return self._role(at, step, (Role.FILLER, Role.PAUSE, Role.FULL_STOP, Role.AND))
