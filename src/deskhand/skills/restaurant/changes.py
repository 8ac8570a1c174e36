"""Changes to a cart. The local brain and a language model propose the same ones, and this applies them."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from deskhand.language import Phrase
from deskhand.language.text import shorten
from deskhand.skills.restaurant.cart import (
    LONGEST_NOTE,
    LONGEST_QUOTED,
    MOST_LINES,
    MOST_NOTES,
    Cart,
    Line,
    without_amount,
)
from deskhand.skills.restaurant.menu import Entry, same
from deskhand.skills.restaurant.reading.lexicon import Lexicon

Said = Annotated[str, StringConstraints(strip_whitespace=True)]


class Change(BaseModel):
    do: Literal["add", "change", "remove", "remove_notes", "start_again"] = "add"
    item: Said = Field(default="", description="In the customer's words. Empty for the item last spoken of.")
    quantity: int | None = Field(default=None, description="How many to add, or to have after a change.")
    options: list[Said] = Field(default=[], description="Size and additions. May begin 'extra ' or 'light '.")
    without: list[Said] = Field(default=[], description="What to leave out or take off.")
    notes: list[Said] = Field(default=[], description="How to make it, in the customer's words.")
    to: Said = Field(default="", description="For a change: the item to have instead.")
    how_many: int | None = Field(default=None, description="To change or remove only some of a line.")
    having: list[Said] = Field(default=[], description="Options that tell which line is meant.")
    line: int | None = Field(default=None, description="The line's place in the order, counted from 1.")
    which: Literal["likeliest", "the_rest", "all", "none"] = Field(
        default="likeliest", description="Which line."
    )


class Editor:
    def __init__(self, cart: Cart, lexicon: Lexicon, most: int) -> None:
        """It works on a copy of the cart. `most` is the most of an item that anyone may order."""
        self.cart, self._lexicon, self._most = cart.model_copy(deep=True), lexicon, most
        self.remarks: list[Phrase] = []
        """What could not be done."""

    def apply(self, change: Change) -> None:
        if change.do == "start_again":
            self.cart.lines, self.cart.in_doubt = [], False
        elif change.do == "remove_notes":
            for line in self.cart.lines:
                line.notes, line.without = [], [each for each in line.without if self._options(line, each)]
            self.cart.asides = []
            self.remarks += [Phrase("cart.allergy_stays")] if self.cart.allergies else []
        elif change.do == "add" and change.item:
            self._add(change)
        elif self._replaces_the_lost(change) and (lost := self.cart.lost):
            self.cart.lines, self.cart.lost = [*self.cart.lines, lost], None
            self._change(lost, change)
        elif not (lines := self._lines_for(change)):
            is_declined = change.do == "remove" and change.item and change.item == self.cart.offered
            self.remarks += [] if is_declined else [_not_possible(change)]
        elif change.do == "remove":
            self._remove(lines, change.how_many or change.quantity)
        else:
            for line in lines:
                self._change(line, change)

    def lines_of(self, said: str) -> list[Line]:
        """The lines that some words mean. "The shake" is whichever shake is in the cart."""
        if exact := [line for line in self.cart.lines if same(line.item) == same(said)]:
            return exact
        for meant in (
            self._lexicon.items(said),
            self._lexicon.containing(self._lexicon.spelling.plain_words(said)),
        ):
            names = {each.name for each in meant}
            if found := [line for line in self.cart.lines if line.item in names]:
                return found
        return []

    def _replaces_the_lost(self, change: Change) -> bool:
        lost = self.cart.lost
        if lost is None or change.do != "change":
            return False
        if change.item:
            return same(self._name(change.item)) == same(lost.item) and not self.lines_of(change.item)
        return bool(change.to) or (
            change.quantity is not None and lost.quantity > self._most and not self.lines_of(lost.item)
        )

    def _lines_for(self, change: Change) -> list[Line]:
        lines, last = self.lines_of(change.item) if change.item else self.cart.lines, self.cart.last_line
        if change.which == "none" or last is None or not lines:
            return []
        if change.line is not None:
            return [line for line in lines if self.cart.place_of(line) + 1 == change.line]
        if change.which == "the_rest":
            alike = [line for line in lines if line.item == last.item] or lines
            return [next((line for line in alike if line.has(change.having)), alike[0])]
        is_whole_item = change.do == "remove" and change.item and not (change.how_many or change.quantity)
        if (change.which == "all" or is_whole_item) and not change.having:
            fitting = [line for line in lines if self._takes(line, change)]
            return fitting if fitting and not change.item else list(lines)
        # Of several lines that lack the same choice, the first is the one that we asked about.
        asked = next((line for line in lines if self._is_answered(line, change)), None)
        count = change.how_many or 1

        def rank(line: Line) -> tuple[int, ...]:
            takes_off = bool(change.without) and line.has(change.without)
            fits = line.has(change.having), line is asked, self._takes(line, change), takes_off
            return *fits, 1 < count == line.quantity, 1 < count <= line.quantity, line is last

        best, *others = sorted(lines, key=rank)[::-1]
        # More may be removed than any one line has.
        may_run_on = change.do == "remove" and change.item and count > max(best.quantity, 1)
        return [best, *(line for line in others if may_run_on and line.has(change.having))]

    def _takes(self, line: Line, change: Change) -> int:
        """How many of a change's options the line's item has, or has in its name."""
        wanted = [] if change.to else [*change.options, *change.without]
        named_after = (
            self._lexicon.containing(self._lexicon.spelling.plain_words(each)) for each in change.without
        )
        is_in_it = any(each.name == line.item for found in named_after for each in found)
        return sum(bool(self._options(line, each)) for each in wanted) or is_in_it

    def _is_answered(self, line: Line, change: Change) -> bool:
        if line.quantity < 1:
            return change.quantity is not None
        given, chosen = (
            Counter(same(each.group) for said in some.options for each in self._options(line, said))
            for some in (change, line)
        )
        groups = ((self._lexicon.menu.groups[name], chosen[name]) for name in given)
        return any(self._lexicon.is_unsettled(group, count) for group, count in groups)

    def _add(self, change: Change) -> None:
        line = Line(item=self._name(change.item), quantity=1 if change.quantity is None else change.quantity)
        self.cart.lines.append(line)
        self._season(line, change)
        self._settle(line)

    def _remove(self, lines: list[Line], count: int | None) -> None:
        left = count or 0
        for line in lines:
            if 0 < left < line.quantity:
                line.quantity -= left
                self._settle(line)
                return
            self.cart.drop(line)
            left -= line.quantity
            if count and not left:
                return

    def _change(self, line: Line, change: Change) -> None:
        if change.quantity == 0 or not self.cart.holds(line):
            self.cart.drop(line)
            return
        # What is going to be refused gets a line of its own, so that the old one is not lost with it.
        if (change.quantity or 0) > self._most or (change.to and not self._lexicon.items(change.to)):
            line = self._copy(line, line.quantity)
        elif change.how_many and 0 < change.how_many < line.quantity:
            line.quantity -= change.how_many
            line = self._copy(line, change.how_many)
        if change.to:
            self._become(line, change.to)
        line.quantity = line.quantity if change.quantity is None else change.quantity
        self._season(line, change)
        self._settle(line)

    def _copy(self, line: Line, quantity: int) -> Line:
        copy = line.model_copy(deep=True, update={"quantity": quantity})
        self.cart.lines.insert(self.cart.place_of(line) + 1, copy)
        return copy

    def _become(self, line: Line, said: str) -> None:
        """Another item keeps those of the old one's options that it has too."""
        was, line.item = self._lexicon.menu.item(line.item), self._name(said)
        if was and was.name != line.item:
            line.options = [each for each in line.options if self._options(line, each)]
            line.without = [each for each in line.without if self._options(line, each)]

    def _season(self, line: Line, change: Change) -> None:
        options = [self._option_name(line, each) for each in change.options if each]
        had = {without_amount(each) for each in (*line.options, *options)}
        for name in options:
            line.options = [each for each in line.options if not self._gives_way(line, each, name)]
            line.without = [each for each in line.without if not self._gives_way(line, each, name)]
        line.options += dict.fromkeys(options)
        for name in (without_amount(self._option_name(line, each)) for each in change.without if each):
            # "No cheese" takes back cheese that was asked for. Otherwise it is a word for the kitchen.
            line.options = [each for each in line.options if without_amount(each) != name]
            if name not in had and name not in line.without:
                line.without.append(name)
        for note in (shorten(each, LONGEST_NOTE) for each in change.notes if each):
            # "Not too hot" takes the place of "extra hot".
            others = [each for each in line.notes if same(each).split()[-1:] != same(note).split()[-1:]]
            line.notes = [*others, note][-MOST_NOTES:]

    def _gives_way(self, line: Line, old: str, new: str) -> bool:
        """A new option takes the place of its like, and of its rivals in a group that takes one."""
        olds, news = self._options(line, old), self._options(line, new)
        if set(olds) & set(news) or same(old) == same(new):
            return True
        are_rivals = len(olds) == len(news) == 1 and same(olds[0].group) == same(news[0].group)
        return are_rivals and self._lexicon.takes_one(self._lexicon.menu.group_of(news[0]))

    def _settle(self, line: Line) -> None:
        """Joins a line to an equal one, and makes it what "that" means."""
        twin = next((each for each in self.cart.lines if each is not line and each.is_like(line)), None)
        if twin and 0 < line.quantity <= self._most and twin.quantity <= self._most:
            twin.quantity = max(twin.quantity, 0) + line.quantity
            self.cart.drop(line)
            line = twin
        self.cart.last = self.cart.place_of(line)

    def _name(self, said: str) -> str:
        found = self._lexicon.items(said)
        return found[0].name if len(found) == 1 else shorten(said, LONGEST_QUOTED)

    def _option_name(self, line: Line, said: str) -> str:
        item = self._lexicon.menu.item(line.item)
        amount, found = self._lexicon.options(item, said) if item else ("", [])
        return amount + found[0].name if len(found) == 1 else shorten(said, LONGEST_QUOTED)

    def _options(self, line: Line, said: str) -> list[Entry]:
        item = self._lexicon.menu.item(line.item)
        return self._lexicon.options(item, said)[1] if item else []


def edited(cart: Cart, changes: Sequence[Change], lexicon: Lexicon, most: int) -> Editor:
    editor = Editor(cart, lexicon, most)
    for change in changes[: MOST_LINES + 1]:
        editor.apply(change)
    return editor


def _not_possible(change: Change) -> Phrase:
    if change.item:
        return Phrase("cart.not_in_it", item=shorten(change.item, LONGEST_QUOTED))
    if wanted := ", ".join([*change.options, *change.without, *change.notes]):
        return Phrase("cart.for_what", options=shorten(wanted, LONGEST_QUOTED))
    return Phrase("cart.nothing_to_change")
