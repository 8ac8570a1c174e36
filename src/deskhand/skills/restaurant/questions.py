"""The tool that answers from the menu. It says what the menu says, and no more."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from deskhand.core.context import Context
from deskhand.core.parameters import Read
from deskhand.core.results import Refused, Result
from deskhand.core.tools import tool
from deskhand.language import Either, Phrase, Words
from deskhand.language.questions import has_question_mark
from deskhand.skills.restaurant import stock, wording
from deskhand.skills.restaurant.aims import Aim
from deskhand.skills.restaurant.allergens import check_allergens
from deskhand.skills.restaurant.hearing import aimed_at, hear
from deskhand.skills.restaurant.keeping import open_cart
from deskhand.skills.restaurant.menu import Entry, Group, accepts
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.service import lexicon_of
from deskhand.skills.restaurant.subjects import Subjects

_MOST_LISTED, _MOST_DESCRIBED = 30, 3

Asked = Annotated[str, Read(lambda ctx, text: text), Field(description="In the customer's words.")]


@tool(recognises=aimed_at(Aim.MENU))
def show_menu(ctx: Context, question: Asked = "") -> Result:
    """Tell you what is on the menu, what it costs and what is in it."""
    menu = lexicon_of(ctx).menu
    data = open_cart(ctx).as_json(menu)
    if hear(ctx, ctx.request).aim is Aim.ALLERGENS:
        return Result("", data, then=check_allergens.name)
    if not menu.items:
        raise Refused(Phrase("menu.none"), data=data)
    paragraphs = Answer(ctx, question or ctx.request).paragraphs()
    return Result("\n\n".join(map(ctx.say, paragraphs)), data, is_aside=True)


class Answer:
    def __init__(self, ctx: Context, question: str) -> None:
        self._ctx, self._question, self._lexicon = ctx, question, lexicon_of(ctx)
        self._menu, self._about = self._lexicon.menu, Subjects(ctx, question)

    def paragraphs(self) -> Sequence[Words]:
        return (
            self._of_groups()
            or self._of_sections()
            or self._of_items()
            or self._of_options()
            or self._of_all()
        )

    def _of_groups(self) -> list[Phrase]:
        items = self._about.items
        if self._about.options or (items and not self._asks("choices")):
            return []
        groups = [self._menu.groups[name] for name in self._about.among(self._menu.groups)]
        own = [group for group in groups if any(accepts(item, group.options[0]) for item in items)]
        return [self._choices(group) for group in own or groups]

    def _of_sections(self) -> list[str]:
        sections = self._menu.sections
        names = (
            [] if len(self._about.items) == 1 and not self._asks("choices") else self._about.among(sections)
        )
        return [self._listed(Phrase("menu.section", section=name), sections[name]) for name in names]

    def _of_items(self) -> list[Words]:
        items = self._about.items
        if len(self._about.kin) > len(items) and (self._asks("choices") or self._asks("whole_menu")):
            return [self._listed(Phrase("menu.these"), self._about.kin)]
        if len(items) > _MOST_DESCRIBED:
            return [self._listed(Phrase("menu.these"), items)]
        is_of_contents = self._asks("has_in_it") and all(each.description for each in items)
        missing = [] if is_of_contents else self._not_found()
        return [*missing, *map(self._of_item, items)] if items else []

    def _of_item(self, item: Entry) -> str:
        price = Phrase(
            "menu.sold_out" if self._sold_out([item]) else "menu.price", item=item.name, price=item.price
        )
        groups, options = (
            self._menu.groups_of(item),
            [each for each in self._about.options if accepts(item, each)],
        )
        if len(self._about.items) > 1 and (self._asks("cheapest") or self._asks("dearest")):
            return self._ctx.say(price)
        if self._asks("compares"):
            return self._ctx.say(price, _contents(item)[0])
        if self._asks("contents") or self._asks("has_in_it"):
            described, *allergens = _contents(item)
            return self._ctx.say(price, described, *self._beside_the_contents(item), *allergens)
        if options := self._about.chosen or options:
            # "You can have it with small" would say nothing.
            if all(
                self._lexicon.is_size(each) and not each.price.minor for each in options
            ) and not self._sold_out([item, *options]):
                return self._ctx.say(
                    Phrase("menu.sized", item=item.name, size=options[0].name, price=item.price)
                )
            offered = Phrase("menu.with_options", options=self._priced(options))
            return self._ctx.say(price, offered, self._sum(item, self._about.chosen))
        # A price that a choice must change is not the whole answer.
        dearer = (
            group
            for group in groups
            if (group.is_required or self._lexicon.is_size(group.options[0]))
            and any(each.price.minor for each in group.options)
        )
        return self._ctx.say(price, *map(self._choices, groups if self._asks("choices") else dearer))

    def _beside_the_contents(self, item: Entry) -> list[Phrase]:
        """Only what the question is after. Every size and topping would bury the answer."""
        if chosen := self._about.chosen:
            return [Phrase("menu.with_options", options=self._priced(chosen))]
        language, said = self._ctx.language, f"{item.name} {item.description} {item.allergens}"
        if self._about.strange:
            lacking = [
                each
                for each in self._about.strange
                if {*language.terms(each)}.isdisjoint(language.terms(said))
            ]
            unsaid = Either(wording.quoted(each, language) for each in lacking)
            return [Phrase("menu.not_mentioned", words=unsaid)] if unsaid and item.description else []
        groups = [each for each in self._menu.groups_of(item) if not self._lexicon.is_size(each.options[0])]
        are_few = sum(len(each.options) for each in groups) <= wording.MOST_CHOICES
        return [
            self._choices(each) for each in groups if each.is_required or are_few or self._asks("choices")
        ]

    def _sum(self, item: Entry, options: Sequence[Entry]) -> Phrase | None:
        more, groups = sum(each.price.minor for each in options), list(map(self._menu.group_of, options))
        are_rivals = any(groups.count(each) > 1 for each in groups if self._lexicon.takes_one(each))
        key = "menu.sum_before_tax" if self._ctx.settings.restaurant.tax_percent else "menu.sum"
        total = replace(item.price, minor=item.price.minor + more)
        return Phrase(key, price=total) if more and not are_rivals else None

    def _of_options(self) -> list[Phrase]:
        options = [
            each
            for each in self._about.likely_options
            if not (self._about.strange and self._lexicon.is_size(each))
        ]
        return [Phrase("menu.options", options=self._priced(options))] if options else []

    def _of_all(self) -> list[Words]:
        # "What cakes have you got?" may name a kind that the menu calls something else.
        is_of_a_kind = self._asks("which_of_a_kind") and not self._asks("price")
        if not is_of_a_kind and (missing := self._not_found()):
            return [self._ctx.say(*missing, Phrase("menu.ask_more"))]
        items, sections = self._menu.items, list(filter(None, self._menu.sections))
        if len(items) > _MOST_LISTED and len(sections) > 1:
            return [
                Phrase("menu.sections", count=len(items), sections=sections[:_MOST_LISTED]),
            ]
        if len(sections) < 2:
            return [self._listed(Phrase("menu.whole"), items)]
        headed = sorted(self._menu.sections.items(), key=lambda each: bool(each[0]))
        parts = [
            self._listed(Phrase("menu.heading", section=name) if name else "", some) for name, some in headed
        ]
        return [Phrase("menu.whole"), *parts]

    def _not_found(self) -> list[Phrase]:
        """A question about a veggie burger must not get a yes because there is a burger."""
        heard = hear(self._ctx, self._question)
        is_only_named = heard.aim is Aim.MENU and len(heard.reading.strange) == heard.reading.unknown_words
        is_only_named &= not (self._about.items or heard.reading.roles & (Role.WANT | Role.NUMBER))
        is_bare = (has_question_mark(self._question) or is_only_named) and not heard.reading.question
        is_open = self._asks("whole_menu") or self._asks("any_dish")
        is_after_a_dish = (self._asks("stocked") or self._asks("price") or is_bare) and not is_open
        lexicon = self._lexicon
        dishes = (
            each for each in self._about.strange if not lexicon.is_talk(lexicon.spelling.plain_words(each))
        )
        missing = Either(wording.quoted(each, self._ctx.language) for each in dishes)
        return [Phrase("cart.not_on_menu", items=missing)] if missing and is_after_a_dish else []

    def _listed(self, title: Words, items: Sequence[Entry]) -> str:
        shown, say = items[:_MOST_LISTED], self._ctx.say
        out = self._sold_out(shown)
        lines = (
            say(
                Phrase("menu.line_sold_out" if each in out else "menu.line", item=each.name, price=each.price)
            )
            for each in shown
        )
        more = [say(Phrase("menu.more", count=len(items) - len(shown)))] if len(items) > len(shown) else []
        return "\n\n".join([say(title), "\n".join(lines), *more]).strip()

    def _choices(self, group: Group) -> Phrase:
        return Phrase(
            "menu.group", group=self._ctx.language.name(group.name), options=self._priced(group.options)
        )

    def _priced(self, options: Sequence[Entry]) -> list[Words]:
        shown = list({each.name: each for each in options}.values())[:_MOST_LISTED]
        out = self._sold_out(shown)
        return [
            Phrase("menu.option_sold_out", option=each.name) if each in out else wording.with_price(each)
            for each in shown
        ]

    def _sold_out(self, entries: Sequence[Entry]) -> list[Entry]:
        with self._ctx.reading() as db:
            left = stock.left(db, [each.key for each in entries])
        return [each for each in entries if left.get(each.key) == 0]

    def _asks(self, marker: str) -> bool:
        return self._ctx.language.has(marker, self._question)


def _contents(item: Entry) -> list[Phrase]:
    said = Phrase("menu.description", description=item.description.rstrip("."))
    allergens = (
        [Phrase("allergens.listed", item=item.name, allergens=item.allergens)] if item.allergens else []
    )
    return [said if item.description else Phrase("menu.no_description"), *allergens]
