"""The cart as a message changes it, mention by mention, since the next words may point back at the last."""

from collections.abc import Sequence
from typing import Any

from deskhand.skills.restaurant.cart import Cart, Line
from deskhand.skills.restaurant.changes import Change, Editor
from deskhand.skills.restaurant.menu import Entry
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.mention import Mention
from deskhand.skills.restaurant.reading.wishes import Wish, wishes_of, worded


class Worksheet:
    def __init__(self, cart: Cart, lexicon: Lexicon, most: int, in_question: Line | None) -> None:
        """`in_question` is what the customer has just asked about, or been offered."""
        self.in_question = in_question
        self._editor = Editor(cart, lexicon, most)
        self.cart, self.lexicon = self._editor.cart, lexicon
        self.changes: list[Change] = []

    def make(self, do: str, **fields: Any) -> None:
        self.changes.append(Change.model_validate({"do": do, **fields}))
        self._editor.apply(self.changes[-1])

    def item(self, mention: Mention) -> Entry | None:
        """The item that a mention names, if that is beyond doubt."""
        found = mention.head.items if mention.head else []
        if mention.head and len(found) > 1:
            found = self.lexicon.so_named(found, mention.head.plain)
        return found[0] if len(found) == 1 else None

    def name(self, mention: Mention) -> str:
        item = self.item(mention)
        return item.name if item else mention.head.typed if mention.head else ""

    def lines(self, mention: Mention) -> list[Line]:
        return self._editor.lines_of(self.name(mention)) if mention.head else []

    def is_known(self, mention: Mention) -> bool:
        """Whether its item is in the cart, or has just been taken out."""
        return bool(self.lines(mention)) or (
            self.cart.lost is not None and self.cart.lost.item == self.name(mention)
        )

    def wishes(self, mention: Mention) -> list[Wish]:
        return wishes_of(mention, self.lexicon)

    def worded(self, wishes: Sequence[Wish], item: Entry | None = None) -> dict[str, list[str]]:
        return worded(wishes, item, self.lexicon)

    def having(self, mention: Mention) -> list[str]:
        """The options that pick a line out, as in "the large fries"."""
        front = [each for each in self.wishes(mention) if each.is_in_front and each.token.options]
        names = self.worded(front, self.item(mention))["options"]
        return names if any(line.has(names) for line in self.lines(mention)) else []

    def last_item(self, wishes: Sequence[Wish] = ()) -> Entry | None:
        """The item last spoken of, if it takes some options."""
        line = self.cart.last_line
        item = self.lexicon.menu.item(line.item) if line else None
        return item if item and takes_all(item, wishes) else None


def takes_all(item: Entry, wishes: Sequence[Wish]) -> bool:
    return all(each.token.goes_with([item]) for each in wishes if each.token.options)
