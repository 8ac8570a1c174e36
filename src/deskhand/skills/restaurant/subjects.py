"""What on the menu a question is about."""

from collections.abc import Iterable
from functools import cached_property

from deskhand.core.context import Context
from deskhand.skills.restaurant.hearing import FOCUS, hear
from deskhand.skills.restaurant.keeping import open_cart
from deskhand.skills.restaurant.menu import Entry
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.tokens import Tokens
from deskhand.skills.restaurant.service import lexicon_of


class Subjects:
    def __init__(self, ctx: Context, question: str) -> None:
        self._ctx, self._question, self._lexicon = ctx, question, lexicon_of(ctx)
        self._reading = hear(ctx, question).reading
        self._tokens = self._reading.tokens

    @cached_property
    def items(self) -> list[Entry]:
        """Those named or, for "is it spicy?", the one last spoken of."""
        named = [each for token in self._tokens for each in token.items]
        named = list(dict.fromkeys(named)) or [each for each in self._partly_named if not each.group]
        found = named or self._pointed_at()
        self._ctx.state.focus[FOCUS] = found[0].name if len(found) == 1 else ""
        return found

    @property
    def options(self) -> list[Entry]:
        return [each for token in self._tokens if not token.items for each in token.options]

    @property
    def likely_options(self) -> list[Entry]:
        return self.options or [each for each in self._partly_named if each.group]

    @property
    def kin(self) -> list[Entry]:
        """Every item with the same word, as "what burgers do you have?" asks for."""
        named = (token for token in self._tokens if token.items)
        return [each for token in named for each in self._lexicon.containing(token.plain) if not each.group]

    @property
    def strange(self) -> list[str]:
        """The words that are nowhere on the menu."""
        strange = {token.span for token in self._reading.strange if not self._lexicon.has(token.plain[0])}
        marked = Tokens(each if each.span in strange else each.acting(Role.FILLER) for each in self._tokens)
        return [each.typed for each in marked.with_unknown_runs_joined().without(Role.FILLER)]

    def among(self, kinds: Iterable[str]) -> list[str]:
        """Those of some groups or sections that the question names."""
        spelling = self._lexicon.spelling
        said = {
            spelling.key(word)
            for token in self._tokens
            for word in token.plain
            if self._lexicon.is_a_kind(word)
        }
        return [kind for kind in kinds if said and said & set(map(spelling.key, spelling.plain_words(kind)))]

    @cached_property
    def _partly_named(self) -> list[Entry]:
        unknown = (token.plain[0] for token in self._reading.strange)
        return self._lexicon.containing(list(filter(self._lexicon.has, unknown)))

    def _pointed_at(self) -> list[Entry]:
        if not self._ctx.language.has("points_back", self._question):
            return []
        line = open_cart(self._ctx).last_line
        item = self._lexicon.menu.item(self._ctx.state.focus.get(FOCUS) or (line.item if line else ""))
        return [item] if item else []
