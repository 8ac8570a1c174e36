"""An item or a pointer to one, with the words of the message that are about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.tokens import Token, Tokens, roles_of

_ACTING = Role.VERB | Role.NOT | Role.WITH | Role.TOWARDS


@dataclass(frozen=True)
class Mention:
    lead: Sequence[Token]
    """What comes first and says what to do: "and swap", "no"."""

    front: Sequence[Token]
    """From the number up to the item: "two large"."""

    head: Token | None
    """The item, or the unknown words that stand where one would. None in "make it large"."""

    back: Sequence[Token]

    def opens_with(self, roles: Role) -> bool:
        return bool(self._opening & roles)

    def has(self, roles: Role) -> bool:
        return bool((self._opening | roles_of(self.back)) & roles)

    @cached_property
    def _opening(self) -> Role:
        return roles_of((*self.lead, *self.front))

    @property
    def verb(self) -> Role:
        """The last word of its lead that does anything."""
        return next((token.role for token in reversed(self.lead) if token.role in _ACTING), Role.EDGE)

    @property
    def is_led_by_options(self) -> bool:
        """As in "no onions on the burger"."""
        return bool(roles_of(self.lead) & (Role.OPTION | Role.UNKNOWN))

    @property
    def is_only(self) -> bool:
        """As in "only one tea" and "one tea only"."""
        back = Tokens(self.back)
        is_behind = back.role(0) is Role.ONLY and back.role(1) in Role.SEAM | Role.EDGE
        return self.opens_with(Role.ONLY) or (is_behind and self.count is not None)

    @property
    def is_additional(self) -> bool:
        """As in "another tea" and "one tea too"."""
        is_new = self.number is not None and not self.opens_with(Role.THE | Role.AMONG | Role.AMEND)
        return self.opens_with(Role.AGAIN) or (is_new and self.has(Role.ALSO) and not self.has(Role.INSTEAD))

    @cached_property
    def number(self) -> Token | None:
        """The one in front, or else one straight behind that counts nothing else: "burger x2"."""
        found, back = next((each for each in self.front if each.role is Role.NUMBER), None), Tokens(self.back)
        if tally := next((each for each in back if each.role is Role.TALLY), None):
            return tally
        at = back.run_end(0, Role.OPTION | Role.PAUSE)
        is_trailing = at < len(back) and back[at].is_count and back.role(at + 1) not in Role.DESCRIBING
        return back[at] if is_trailing and not (found and found.is_count) else found

    @property
    def count(self) -> int | None:
        """Its number, unless that is only "a"."""
        return self.number.count if self.number and self.number.is_count else None
