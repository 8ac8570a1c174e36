"""What a customer has asked for so far. It holds words and counts; prices come from the menu each time."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from deskhand.config.restaurant import RestaurantSettings
from deskhand.language.text import shorten
from deskhand.skills.restaurant.menu import Entry, Menu

EXTRA, LIGHT = "extra ", "light "

MOST_LINES = 100
LONGEST_QUOTED = 60
LONGEST_NOTE, MOST_NOTES = 160, 5


class Line(BaseModel):
    item: str
    """The menu's name or, while it is not settled which item they mean, the customer's words."""

    quantity: int = 1
    options: list[str] = []
    without: list[str] = []

    notes: list[str] = []
    """How to make it, in the customer's words."""

    def has(self, options: Sequence[str]) -> bool:
        return set(map(without_amount, options)) <= set(map(without_amount, self.options))

    def known_on(self, item: Entry, menu: Menu) -> dict[str, Any]:
        def known(names: list[str]) -> list[str]:
            return [each for each in names if option_of(item, each, menu)]

        named = {"options": known(self.options), "without": known(self.without)}
        return self.model_dump(exclude=set() if self.notes else {"notes"}) | named

    def is_like(self, other: "Line") -> bool:
        mine, theirs = (
            (each.item, {*each.options}, {*each.without}, {*each.notes}) for each in (self, other)
        )
        return mine == theirs


class Cart(BaseModel):
    name: str = ""
    table: int | None = None
    takeaway: bool = False
    lines: list[Line] = []

    is_staying: bool = False
    """They have said that it is not to take away."""

    last: int = -1
    """The place of the line last spoken of, which "that" means."""

    lost: Line | None = None
    """What we have just had to take out, which "pasta instead" would replace."""

    offered: str = ""
    """The item that we have suggested in its place."""

    short_by: int = 0
    """How many we have just been unable to serve, which "the rest" would make up."""

    previous: list[Line] = []
    """The last order, for "same again"."""

    placed: str = ""
    """That order's number."""

    replaces: bool = False
    """The lines are that order as it should now be, so placing them cancels it."""

    allergies: list[str] = []
    """What the customer has said of any, which goes to the kitchen with every dish."""

    asides: list[str] = []
    """Denials of any allergy that had words which we could not follow. They too go with every dish."""

    in_doubt: bool = False
    """Something was guessed or left out, so even a kiosk must read it back."""

    @property
    def last_line(self) -> Line | None:
        return self.lines[min(self.last, len(self.lines) - 1)] if self.lines else None

    def is_seated(self, rules: RestaurantSettings) -> bool:
        return self.takeaway or not rules.tables or 1 <= (self.table or 0) <= rules.tables

    def holds(self, line: Line) -> bool:
        return any(each is line for each in self.lines)

    def place_of(self, line: Line) -> int:
        """By identity, since two lines may be equal for a while."""
        return next(place for place, each in enumerate(self.lines) if each is line)

    def drop(self, *lines: Line) -> None:
        self.lines, self.last = [each for each in self.lines if all(each is not line for line in lines)], -1

    def take_out(self, line: Line) -> None:
        """For what cannot be had."""
        self.drop(line)
        self.lost = line

    def as_json(self, menu: Menu) -> dict[str, Any]:
        """The lines, as far as they are in the menu's names. The steps have yet to check them."""
        items = ((line, menu.item(line.item)) for line in self.lines)
        return {"cart": [line.known_on(item, menu) for line, item in items if item]}

    def emptied(self, placed: str = "") -> "Cart":
        """For the same person's next order."""
        diner = self.model_dump(include={"name", "table", "takeaway", "allergies", "asides"})
        return Cart(**diner, previous=self.lines, placed=placed)

    def reopened(self) -> "Cart":
        return self.model_copy(deep=True, update={"lines": self.previous, "replaces": True, "in_doubt": True})

    def left_as_placed(self) -> "Cart":
        return self.model_copy(update={"lines": [], "replaces": False, "in_doubt": False})


def without_amount(option: str) -> str:
    return option.removeprefix(EXTRA).removeprefix(LIGHT) or option


def option_of(item: Entry, name: str, menu: Menu) -> Entry | None:
    """The one that a line calls so, with or without an amount."""
    return menu.option(item, name) or menu.option(item, without_amount(name))


def with_quote(quotes: Sequence[str], said: str) -> list[str]:
    return list(dict.fromkeys([*quotes, shorten(said, LONGEST_NOTE)]))[-MOST_NOTES:]
