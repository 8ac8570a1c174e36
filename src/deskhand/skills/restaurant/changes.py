"""Changes to a cart. The local brain and a language model propose the same ones, and this applies them."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from deskhand.language import Phrase
from deskhand.skills.restaurant.cart import Cart, Line, without_amount
from deskhand.skills.restaurant.menu import Entry, same
from deskhand.skills.restaurant.reading.lexicon import Lexicon

Name = Annotated[str, StringConstraints(strip_whitespace=True)]


class Change(BaseModel):
    do: Literal["add", "change", "remove", "start_again"] = "add"
    item: Name = Field(default="", description="In the customer's words. Empty for the item last spoken of.")
    quantity: int | None = Field(default=None, description="How many to add, or to have after a change.")
    options: list[Name] = Field(
        default=[], description="Size and additions. May begin with 'extra ' or 'light '."
    )
    without: list[Name] = Field(default=[], description="What to leave out or take off.")
    to: Name = Field(default="", description="For a change: the item to have instead.")
    how_many: int | None = Field(default=None, description="To change or remove only some of a line.")
    having: list[Name] = Field(default=[], description="Options that tell which line is meant.")
    of_the_rest: bool = Field(default=False, description="True for 'the other one'.")


class Editor:
    def __init__(self, cart: Cart, lexicon: Lexicon, most: int) -> None:
        """`most` is the most of an item that anyone may order."""
        self.cart, self._lexicon, self._most = cart, lexicon, most
        self.remarks: list[Phrase] = []
        """What could not be done."""

    def apply(self, change: Change) -> None:
        if change.do == "start_again":
            self.cart.lines, self.cart.in_doubt = [], False
        elif change.do == "add" and change.item:
            line = Line(
                item=self._name(change.item), quantity=1 if change.quantity is None else change.quantity
            )
            self.cart.lines.append(line)
            self._season(line, change)
            self._settle(line)
        elif (meant := self._line_for(change)) is None:
            wanted = change.item or ", ".join([*change.options, *change.without])
            self.remarks.append(
                Phrase("cart.not_in_it", item=change.item)
                if change.item
                else Phrase("cart.for_what", options=wanted)
                if wanted
                else Phrase("cart.nothing_to_change")
            )
        elif change.do == "remove":
            self._remove(meant, change)
        else:
            self._change(meant, change)

    def lines_of(self, said: str) -> list[Line]:
        """ "The shake" is whichever shake is in the cart."""
        names = {same(said), *(same(each.name) for each in self._lexicon.items(said))}
        found = [line for line in self.cart.lines if same(line.item) in names]
        plain = self._lexicon.spelling.plain_words(said)
        names = (
            {each.name for each in self._lexicon.containing(plain)}
            if plain and self.cart.lines and not found
            else set()
        )
        return found or [line for line in self.cart.lines if line.item in names]

    def _line_for(self, change: Change) -> Line | None:
        lines = self.lines_of(change.item) if change.item else self.cart.lines
        last = self.cart.last_line
        if change.of_the_rest and len(lines) > 1 and last is lines[-1]:
            return next((line for line in lines if line.item == last.item), last)
        wanted = [*change.options, *change.without]
        ranked = (
            (
                line.has(change.having),
                line.quantity < 1 and change.quantity is not None,
                bool(change.to) or sum(bool(self._options(line, each)) for each in wanted),
                self._lacks_a_choice(line, change),
                bool(change.without) and line.has(change.without),
                line is last,
                place,
            )
            for place, line in enumerate(lines)
        )
        return lines[max(ranked)[-1]] if lines else None

    def _lacks_a_choice(self, line: Line, change: Change) -> bool:
        """Whether the change answers a question about this line. Of several such lines, the first was asked."""

        def lacks(each: Line) -> bool:
            groups = {option.group for said in change.options for option in self._options(each, said)}
            chosen = {option.group for said in each.options for option in self._options(each, said)}
            return any(self._lexicon.menu.groups[same(name)].is_required for name in groups - chosen)

        return lacks(line) and line is next(filter(lacks, self.cart.lines))

    def _remove(self, line: Line, change: Change) -> None:
        count = change.how_many or change.quantity
        if count is not None and 0 < count < line.quantity:
            line.quantity -= count
            self._settle(line)
            return
        is_all = count is None and change.item and not change.having
        gone = [each for each in self.lines_of(change.item)] if is_all else [line]
        self.cart.lines = [each for each in self.cart.lines if not any(each is other for other in gone)]
        self.cart.last = -1

    def _change(self, line: Line, change: Change) -> None:
        if change.quantity == 0:
            self._remove(line, Change(do="remove"))
            return
        is_refused = (change.quantity or 0) > self._most or bool(
            change.to and not self._lexicon.items(change.to)
        )
        # What will be refused gets a line of its own, so that the old one is not lost with it.
        if is_refused or (change.how_many and 0 < change.how_many < line.quantity):
            whole, line = (
                line,
                line.model_copy(deep=True, update={"quantity": change.how_many or line.quantity}),
            )
            whole.quantity -= 0 if is_refused else line.quantity
            self.cart.lines.insert(self._place(whole) + 1, line)
        if change.to:
            was_settled, line.item = self._lexicon.menu.item(line.item) is not None, self._name(change.to)
            if was_settled:
                line.options = [each for each in line.options if self._options(line, each)]
                line.without = [each for each in line.without if self._options(line, each)]
        line.quantity = line.quantity if change.quantity is None else change.quantity
        self._season(line, change)
        self._settle(line)

    def _season(self, line: Line, change: Change) -> None:
        """A new option takes the place of its like, and of its rivals in a group that takes one."""
        options = [self._option_name(line, each) for each in change.options if each]
        for name in options:
            line.options = [each for each in line.options if not self._gives_way(line, each, name)]
            line.without = [each for each in line.without if each != without_amount(name)]
        line.options += dict.fromkeys(options)
        for name in (without_amount(self._option_name(line, each)) for each in change.without if each):
            left = [each for each in line.options if without_amount(each) != name]
            if left == line.options and name not in line.without:
                line.without.append(name)
            line.options = left

    def _gives_way(self, line: Line, old: str, new: str) -> bool:
        olds, news = self._options(line, old), self._options(line, new)
        if set(olds) & set(news) or same(old) == same(new):
            return True
        is_settled = len(olds) == len(news) == 1
        return (
            is_settled
            and olds[0].group == news[0].group
            and self._lexicon.takes_one(self._lexicon.menu.group_of(news[0]))
        )

    def _settle(self, line: Line) -> None:
        """Joins a line to an equal one, and makes it what "that" means."""
        is_sound = 0 < line.quantity <= self._most
        twin = next((each for each in self.cart.lines if each is not line and each.is_like(line)), None)
        if twin and is_sound and twin.quantity <= self._most:
            twin.quantity = max(twin.quantity, 0) + line.quantity
            del self.cart.lines[self._place(line)]
            line = twin
        self.cart.last = self._place(line)

    def _place(self, line: Line) -> int:
        return next(place for place, each in enumerate(self.cart.lines) if each is line)

    def _name(self, said: str) -> str:
        found = self._lexicon.items(said)
        return found[0].name if len(found) == 1 else said

    def _option_name(self, line: Line, said: str) -> str:
        item = self._lexicon.menu.item(line.item)
        amount, found = options_meant(item, said, self._lexicon) if item else ("", [])
        return amount + found[0].name if len(found) == 1 else said

    def _options(self, line: Line, said: str) -> list[Entry]:
        item = self._lexicon.menu.item(line.item)
        return options_meant(item, said, self._lexicon)[1] if item else []


def options_meant(item: Entry, said: str, lexicon: Lexicon) -> tuple[str, list[Entry]]:
    """How much, and of which options. "Extra large" may be an option's own name."""
    bare = without_amount(said)
    is_own_name = lexicon.menu.option(item, said) or (
        not lexicon.menu.option(item, bare) and lexicon.named(lexicon.spelling.plain_words(said))
    )
    return (
        ("", lexicon.options(item, said))
        if is_own_name
        else (said.removesuffix(bare), lexicon.options(item, bare))
    )
