"""What on the menu a question is about."""

from collections.abc import Iterable
from functools import cached_property

from deskhand.core.context import Context
from deskhand.skills.restaurant.hearing import FOCUS, FOCUS_AMONG, FOCUS_OPTIONS, hear
from deskhand.skills.restaurant.keeping import open_cart
from deskhand.skills.restaurant.menu import Entry, accepts
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.service import lexicon_of
from deskhand.skills.restaurant.signs import SHOW_MENU
from deskhand.skills.restaurant.wording import MOST_CHOICES


class Subjects:
    def __init__(self, ctx: Context, question: str) -> None:
        self._ctx, self._question, self._lexicon = ctx, question, lexicon_of(ctx)
        self._reading = hear(ctx, question).reading
        self._tokens = self._reading.tokens

    @cached_property
    def items(self) -> list[Entry]:
        """Those named or, for "is it spicy?", the one last spoken of."""
        wanted = (token for at, token in enumerate(self._tokens) if not self._is_ruled_out(at))
        named = [each for token in wanted for each in token.items]
        named = list(dict.fromkeys(named)) or [each for each in self._partly_named if not each.group]
        found = named or self._pointed_at()
        focus, name = self._ctx.state.focus, found[0].name if len(found) == 1 else ""
        if named or self.options or focus.get(FOCUS) != name:
            kept = self._kept_for(found[0]) if name and not named and focus.get(FOCUS) == name else []
            chosen = [*self._chosen_for(found[0]), *kept] if name else []
            focus[FOCUS_OPTIONS] = "|".join(each.name for each in chosen)
        focus[FOCUS] = name
        focus[FOCUS_AMONG] = "|".join(each.name for each in found[:MOST_CHOICES]) if not name else ""
        return found

    @property
    def chosen(self) -> list[Entry]:
        """The options of the one item that it is about, which an earlier question may have named."""
        items, names = self.items, self._ctx.state.focus[FOCUS_OPTIONS].split("|")
        return [
            each for item in items[:1] for name in names if (each := self._lexicon.menu.option(item, name))
        ]

    @property
    def in_sections(self) -> list[Entry]:
        sections = self._lexicon.menu.sections
        return [item for name in self.among(sections) for item in sections[name]]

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
        """What it asks after that is not on the menu."""
        return [
            each.typed for each in self._reading.asked_after if not all(map(self._lexicon.has, each.plain))
        ]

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

    def _is_ruled_out(self, at: int) -> bool:
        """As the coffee of "anything but coffee" is, and the tea of "no tea?" is not."""
        return at > 1 and not self._reading.question and self._tokens.before(at) in Role.NOT | Role.BUT

    def _chosen_for(self, item: Entry) -> list[Entry]:
        fitting = (
            [each for each in token.options if accepts(item, each)]
            for token in self._tokens
            if not token.items
        )
        named = [max(found, key=self._lexicon.is_size) for found in fitting if found]
        parts = (
            [each for each in self._lexicon.containing(run.plain) if accepts(item, each)]
            for run in self._reading.strange_runs
        )
        chosen = dict.fromkeys([*named, *(found[0] for found in parts if len(found) == 1)])
        return [each for each in chosen if each not in self._refused]

    def _kept_for(self, item: Entry) -> list[Entry]:
        """After the price of a large with cream, "and a small?" still has the cream."""
        groups = {each.group for each in self._chosen_for(item)}
        names = self._ctx.state.focus.get(FOCUS_OPTIONS, "").split("|")
        earlier = (self._lexicon.menu.option(item, name) for name in names)
        return [each for each in earlier if each and each.group not in groups and each not in self._refused]

    @cached_property
    def _refused(self) -> set[Entry]:
        small, tokens = Role.FILLER | Role.THE | Role.AMOUNT, self._tokens
        said = (token for at, token in enumerate(tokens) if tokens.before(at, small) is Role.NOT)
        return {each for token in said for each in token.options or self._lexicon.containing(token.plain)}

    def _pointed_at(self) -> list[Entry]:
        last, language = self._ctx.state.last_call, self._ctx.language
        if any(language.has(each, self._question) for each in ("cheapest", "dearest")):
            among = map(self._lexicon.menu.item, self._ctx.state.focus.get(FOCUS_AMONG, "").split("|"))
            if compared := sorted(filter(None, among), key=lambda item: item.price.minor):
                return compared
        goes_on = last and last.tool == SHOW_MENU and self.options and not self._reading.question
        points = any(language.has(each, self._question) for each in ("points_back", "shows_cart"))
        if not (points or goes_on):
            return []
        cart = open_cart(self._ctx)
        line = cart.last_line or next(reversed(cart.previous), None)
        item = self._lexicon.menu.item(self._ctx.state.focus.get(FOCUS) or (line.item if line else ""))
        return [item] if item else []
