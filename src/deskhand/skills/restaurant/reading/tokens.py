"""A message as tokens, and the ways of looking along them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from deskhand.language.language import plain
from deskhand.skills.restaurant.menu import Entry, accepts
from deskhand.skills.restaurant.reading.grammar import Role

# No word bears on one further off than this, which keeps the cost of a long message linear.
_FARTHEST = 40
_MOST_ITEMS_TRIED = 20
_PUNCTUATION = re.compile(r"[,.;!?\n]")


@dataclass(frozen=True)
class Token:
    role: Role
    plain: tuple[str, ...]
    span: tuple[int, int]
    text: str
    """The whole message."""

    entries: tuple[Entry, ...] = ()
    """What it may be on the menu. The same words can name an item and an option."""

    count: int = 0
    """A number's value. Where that is no whole number it is 0, so that the customer is asked."""

    is_article: bool = False
    is_mended: bool = False
    is_size: bool = False

    is_partial: bool = False
    """It is only part of the entries' names."""

    @property
    def typed(self) -> str:
        return self.text[self.span[0] : self.span[1]]

    @property
    def clause(self) -> str:
        """The words around it, as far as the nearest punctuation."""
        before, behind = self.text[: self.span[0]], self.text[self.span[0] :]
        return _PUNCTUATION.split(before[-_FARTHEST:])[-1] + _PUNCTUATION.split(behind[: 2 * _FARTHEST])[0]

    @property
    def is_count(self) -> bool:
        """A number that is more than "a"."""
        return self.role in Role.NUMBER | Role.TALLY and not self.is_article

    @property
    def is_note(self) -> bool:
        """It stands as an option does, and goes to the kitchen as typed."""
        return self.role is Role.OPTION and not self.entries

    @property
    def items(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.group]

    @property
    def options(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.group]

    def goes_with(self, items: Sequence[Entry]) -> bool:
        return any(accepts(item, each) for item in items[:_MOST_ITEMS_TRIED] for each in self.options)

    def naming(self, found: Sequence[Entry]) -> "Token":
        role = Role.OPTION if all(entry.group for entry in found) else Role.ITEM
        return replace(self, role=role, entries=tuple(found))

    def acting(self, role: Role) -> "Token":
        return replace(self, role=role, entries=(), is_partial=False, is_size=False)

    def after(self, first: "Token") -> "Token":
        """The two as one, in this one's role."""
        return replace(self, plain=first.plain + self.plain, span=(first.span[0], self.span[1]))


def roles_of(tokens: Iterable[Token]) -> Role:
    found = Role(0)
    for token in tokens:
        found |= token.role
    return found


def unnamed_words(tokens: Iterable[Token]) -> str:
    """The plain words, as typed, that are no name on the menu."""
    return plain(" ".join(token.typed for token in tokens if token.is_mended or not token.entries))


class Tokens(list[Token]):
    def role(self, at: int) -> Role:
        return self[at].role if 0 <= at < len(self) else Role.EDGE

    def roles_before(self, at: int, floor: int = 0) -> Role:
        return roles_of(self[max(floor, at - _FARTHEST) : at])

    def run_start(self, end: int, roles: Role, floor: int = 0) -> int:
        """Where the run of such tokens begins that ends just before `end`."""
        start = end
        while start > max(floor, end - _FARTHEST) and self.role(start - 1) in roles:
            start -= 1
        return start

    def run_end(self, start: int, roles: Role, ceiling: int | None = None) -> int:
        end = start
        while (
            end < min(len(self) if ceiling is None else ceiling, start + _FARTHEST)
            and self.role(end) in roles
        ):
            end += 1
        return end

    def before(self, at: int, past: Role = Role.FILLER) -> Role:
        return self.role(self.run_start(at, past) - 1)

    def behind(self, at: int, past: Role = Role.FILLER) -> Role:
        return self.role(self.run_end(at + 1, past))

    def clause(self, at: int) -> list[Token]:
        within = ~(Role.MARK | Role.BUT | Role.PLACE | Role.EDGE)
        return self[self.run_start(at, within) : self.run_end(at, within)]

    def typed(self, start: int, end: int) -> str:
        return " ".join(token.typed for token in self[max(start, 0) : end])

    def recast(self, start: int, end: int, role: Role) -> None:
        self[start:end] = [token.acting(role) for token in self[start:end]]

    def without(self, roles: Role) -> "Tokens":
        return Tokens(token for token in self if token.role not in roles)

    def with_unknown_runs_joined(self) -> "Tokens":
        joined = Tokens()
        for token in self:
            goes_on = token.role is joined.role(len(joined) - 1) is Role.UNKNOWN
            joined.append(token.after(joined.pop()) if goes_on else token)
        return joined
