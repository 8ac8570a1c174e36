"""The tools that answer from the menu. They say what it says, and no more."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import Field

from deskhand.core.context import Context
from deskhand.core.parameters import Read
from deskhand.core.results import NeedsPerson, Refused, Result
from deskhand.core.tools import tool
from deskhand.language import Phrase, Words
from deskhand.language.text import shorten
from deskhand.skills.restaurant import stock
from deskhand.skills.restaurant.hearing import Aim, aimed_at, hear, open_cart
from deskhand.skills.restaurant.menu import Entry, Group, accepts
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.tokens import tokens_of, unknown_runs
from deskhand.skills.restaurant.service import lexicon_of

_MOST_LISTED, _MOST_DESCRIBED = 30, 3

Asked = Annotated[
    str, Read(lambda ctx, text: text), Field(description="The question, in the customer's words.")
]


@tool(recognises=aimed_at(Aim.MENU))
def show_menu(ctx: Context, question: Asked = "") -> Result:
    """Tell you what is on the menu, what it costs and what is in it."""
    if ctx.heard and hear(ctx, ctx.heard[0]).aim is Aim.ALLERGENS:
        return Result("", _cart(ctx), then=check_allergens.name)
    said = _Answer(ctx, question or next(iter(ctx.heard), "")).words()
    return Result("\n\n".join(ctx.say(each) for each in said), _cart(ctx), is_aside=True)


@tool(recognises=aimed_at(Aim.ALLERGENS))
def check_allergens(ctx: Context) -> Result:
    """Quote what the menu says of allergens, or fetch staff. For any allergy or diet."""
    text = next(iter(ctx.heard), "")
    items = _Answer(ctx, text).items()[:_MOST_DESCRIBED]
    quoted = [
        Phrase("allergens.listed", item=each.name, allergens=each.allergens)
        for each in items
        if each.allergens
    ]
    # A list says what a dish has. It cannot say that one is safe for somebody.
    is_answered = bool(items) and len(quoted) == len(items) and not ctx.language.has("diet", text)
    if is_answered and not ctx.language.has("own_allergy", text):
        return Result(ctx.say(*quoted, Phrase("allergens.caution")), _cart(ctx), is_aside=True)
    held = Phrase("allergens.held") if open_cart(ctx).lines else None
    raise NeedsPerson(
        ctx.say(*quoted, Phrase("allergens.no_guess"), held), why=_for_staff(ctx), data=_cart(ctx)
    )


def _for_staff(ctx: Context) -> str:
    cart = open_cart(ctx)
    where = Phrase("kitchen.at_table", table=cart.table) if cart.table and not cart.takeaway else None
    lines = ", ".join(f"{line.quantity} × {line.item}" for line in cart.lines)
    return ctx.note(
        Phrase("kitchen.allergy"), where, Phrase("kitchen.in_cart", lines=lines) if lines else None
    )


def _cart(ctx: Context) -> dict[str, Any]:
    return open_cart(ctx).as_json(lexicon_of(ctx).menu)


class _Answer:
    def __init__(self, ctx: Context, question: str) -> None:
        self._ctx, self._question, self._lexicon = ctx, question, lexicon_of(ctx)
        self._tokens = tokens_of(question, self._lexicon)
        self._strange = [token for token in self._tokens if token.role is Role.UNKNOWN]

    def items(self) -> list[Entry]:
        """Those named or, for "is it spicy?", the one last spoken of."""
        named = [each for token in self._tokens for each in token.items] or self._partly_named(
            lambda entry: not entry.group
        )
        focus = self._ctx.state.focus
        if named:
            focus["dish"] = named[0].name
        elif self._has("points_back"):
            line = open_cart(self._ctx).last_line
            item = self._lexicon.menu.item(focus.get("dish") or (line.item if line else ""))
            return [item] if item else []
        return list(dict.fromkeys(named))

    def words(self) -> list[Words]:
        menu = self._lexicon.menu
        if not menu.items:
            raise Refused(Phrase("menu.none"), data={"cart": []})
        items, options = (
            self.items(),
            [each for token in self._tokens if not token.items for each in token.options],
        )
        groups = self._kinds(menu.groups)
        if groups and not options and (self._has("choices") or not items):
            found = [menu.groups[name] for name in groups]
            own = [group for group in found if any(accepts(item, group.options[0]) for item in items)]
            return [self._choices(group) for group in own or found]
        if sections := [] if any(token.entries for token in self._tokens) else self._kinds(menu.sections):
            return [
                self._listed(Phrase("menu.section", section=name), menu.sections[name]) for name in sections
            ]
        if items and self._has("choices") and (kin := self._kin(items)):
            return [self._listed(Phrase("menu.these"), kin)]
        if len(items) > _MOST_DESCRIBED:
            return [self._listed(Phrase("menu.these"), items)]
        if items:
            return [*self._not_found(items), *(self._about(item, options) for item in items)]
        if options := options or self._partly_named(lambda entry: bool(entry.group)):
            return [Phrase("menu.options", options=self._priced(options))]
        return [*self._not_found([]), self._whole()]

    def _about(self, item: Entry, options: Sequence[Entry]) -> str:
        is_out = self._sold_out([item])
        price = Phrase("menu.sold_out" if is_out else "menu.price", item=item.name, price=item.price)
        if not (self._has("contents") or self._has("choices")):
            own = [each for each in options if accepts(item, each)]
            priced = [
                group
                for group in self._lexicon.menu.groups_of(item)
                if self._lexicon.takes_one(group) and any(each.price.minor for each in group.options)
            ]
            return self._ctx.say(
                price,
                Phrase("menu.with_options", options=self._priced(own)) if own else None,
                *([] if own else map(self._choices, priced)),
            )
        contents = (
            Phrase("menu.description", description=item.description.rstrip("."))
            if item.description
            else Phrase("menu.no_description")
        )
        allergens = (
            Phrase("allergens.listed", item=item.name, allergens=item.allergens) if item.allergens else None
        )
        return self._ctx.say(
            price,
            contents if self._has("contents") else None,
            allergens,
            *map(self._choices, self._lexicon.menu.groups_of(item)),
        )

    def _not_found(self, items: Sequence[Entry]) -> list[Phrase]:
        """ "Do you have a veggie burger?" must not get a yes because there is a burger."""
        if not (self._has("stocked") or self._has("price")) or self._has("contents"):
            return []
        runs = (token for token in unknown_runs(self._tokens, self._question) if token.role is Role.UNKNOWN)
        missing = [
            self._ctx.language.phrasebook.quoted(shorten(token.typed, 60))
            for token in runs
            if not any(map(self._lexicon.has, token.plain))
            and not self._ctx.language.has("whole_menu", token.typed)
        ]
        return [Phrase("cart.not_on_menu", items=missing)] if missing else []

    def _whole(self) -> Words:
        menu = self._lexicon.menu
        if len(menu.items) <= _MOST_LISTED or len(menu.sections) == 1:
            return self._listed(Phrase("menu.whole"), menu.items)
        return Phrase(
            "menu.sections", count=len(menu.items), sections=list(filter(None, menu.sections))[:_MOST_LISTED]
        )

    def _listed(self, title: Phrase, items: Sequence[Entry]) -> str:
        shown, say = items[:_MOST_LISTED], self._ctx.say
        out = self._sold_out(shown)
        lines = [
            say(
                Phrase("menu.line_sold_out" if each in out else "menu.line", item=each.name, price=each.price)
            )
            for each in shown
        ]
        more = [say(Phrase("menu.more", count=len(items) - len(shown)))] if len(items) > len(shown) else []
        return "\n\n".join([say(title), "\n".join(lines), *more])

    def _choices(self, group: Group) -> Phrase:
        return Phrase(
            "menu.group", group=self._ctx.language.name(group.name), options=self._priced(group.options)
        )

    def _priced(self, options: Sequence[Entry]) -> list[Phrase]:
        shown = list({each.name: each for each in options}.values())[:_MOST_LISTED]
        out = self._sold_out(shown)
        keys = (
            "option_sold_out" if each in out else "option_priced" if each.price.minor else "option"
            for each in shown
        )
        return [
            Phrase(f"menu.{key}", option=each.name, price=each.price)
            for key, each in zip(keys, shown, strict=True)
        ]

    def _kin(self, items: Sequence[Entry]) -> list[Entry]:
        """ "What burgers do you have?" asks for every item with the word, if there are several."""
        named = (token for token in self._tokens if token.items)
        found = [each for token in named for each in self._lexicon.containing(token.plain) if not each.group]
        return found if len(found) > len(items) else []

    def _partly_named(self, is_fit: Any) -> list[Entry]:
        plain = [token.plain[0] for token in self._strange if self._lexicon.has(token.plain[0])]
        return list(filter(is_fit, self._lexicon.containing(plain))) if plain else []

    def _kinds(self, names: Iterable[str]) -> list[str]:
        """The groups or sections that the question names."""
        spelling = self._lexicon.spelling
        said = {
            spelling.key(word)
            for token in self._tokens
            for word in token.plain
            if self._lexicon.is_a_kind(word) and not self._ctx.language.has("no_kind", word)
        }
        return (
            [name for name in names if said & set(map(spelling.key, spelling.plain_words(name)))]
            if said
            else []
        )

    def _sold_out(self, entries: Sequence[Entry]) -> list[Entry]:
        with self._ctx.reading() as db:
            left = stock.left(db, [each.key for each in entries])
        return [each for each in entries if left.get(each.key) == 0]

    def _has(self, marker: str) -> bool:
        return self._ctx.language.has(marker, self._question)
