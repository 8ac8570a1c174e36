"""Works out from a message's mentions what should change in the cart."""

from collections.abc import Sequence

from deskhand.skills.restaurant.cart import Cart, Line, without_amount
from deskhand.skills.restaurant.changes import Change, Editor
from deskhand.skills.restaurant.menu import Entry, same
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.mentions import Mention
from deskhand.skills.restaurant.reading.wishes import Wish, wishes_of, worded


class Requests:
    """Tries each change on a copy of the cart, since the next words may point back at it."""

    def __init__(self, cart: Cart, lexicon: Lexicon, most: int) -> None:
        self._editor, self._lexicon = Editor(cart.model_copy(deep=True), lexicon, most), lexicon
        self.changes: list[Change] = []
        self._verb: Role | None = None
        self._whole: Change | None = None
        """What a following "one without…" would be one of."""

    @property
    def cart(self) -> Cart:
        return self._editor.cart

    def read(self, mentions: Sequence[Mention]) -> None:
        waiting = list(reversed(mentions))
        while waiting:
            mention = waiting.pop()
            if mention.opens_with(Role.START_AGAIN):
                self._make(Change(do="start_again"))
            if waiting and self._read_pair(mention, waiting[-1]):
                waiting.pop()
            elif mention.head is None:
                self._read_without_an_item(mention)
            else:
                self._read_item(mention)
            if any(token.role is Role.START_AGAIN for token in mention.back):
                self._make(Change(do="start_again"))

    def _read_pair(self, first: Mention, second: Mention) -> bool:
        """One thing in the place of another, in either order."""
        is_swap = first.opens_with(Role.SWAP) and second.verb in (Role.TO, Role.WITH)
        is_restated = first.opens_with(Role.MAKE) and first.head is not None and not second.lead
        if is_swap or is_restated or first.verb is Role.INSTEAD_OF:
            old, new = first, second
        elif second.verb is Role.INSTEAD_OF or (second.verb is Role.NOT and self._denies(first, second)):
            old, new = second, first
        else:
            return False
        if old.head is not None and not self._lines(old):
            return False
        if old.head is None and new.head is None and not (new.number or is_swap):
            return False
        self._replace(old, new)
        return True

    def _denies(self, first: Mention, second: Mention) -> bool:
        """As in "three, not two", and "a salad, not the burger"."""
        is_denial = self._lexicon.language.has("denies", second.lead[-1].typed)
        return (
            is_denial
            and (second.head is None or not self._lines(first))
            and bool(second.head or second.number)
        )

    def _replace(self, old: Mention, new: Mention) -> None:
        options, without = self._worded(new, self._item(new) or self._item(old))
        if old.head is None:
            without += worded(
                [each for each in wishes_of(old, self._lexicon) if each.token.options], None, self._lexicon
            )[0]
        is_same = old.head is None and bool(self._lines(new))
        item = self._name(new if is_same else old)
        how_many = old.number.count if old.number and new.head and not is_same else None
        quantity = new.number.count if new.number and not (new.number.is_article and not how_many) else None
        self._make(
            Change(
                do="change",
                item=item,
                having=self._having(old),
                how_many=how_many,
                to=self._name(new),
                quantity=1
                if quantity is None and new.number and new.head and self._is_one_for_all(old)
                else quantity,
                options=options,
                without=without,
            )
        )

    def _is_one_for_all(self, old: Mention) -> bool:
        """ "Swap the sodas for a salad" leaves one salad."""
        return old.head is not None

    def _read_item(self, mention: Mention) -> None:
        verb = mention.verb
        # "Remove the fries and the soda" has one verb for both.
        is_continued = (
            verb is None
            and self._verb in (Role.REMOVE, Role.NOT)
            and not mention.opens_with(Role.FULL_STOP, Role.ONLY, Role.BUT, Role.ALSO, Role.MORE)
        )
        if (
            is_continued
            and (mention.number is None or self._verb is Role.REMOVE)
            and self._lines(mention)
            and not mention.has(Role.INSTEAD)
        ):
            verb = self._verb
        self._verb, number = verb, mention.number
        is_about_options = any(token.role in (Role.OPTION, Role.UNKNOWN) for token in mention.lead)
        if (verb in (Role.REMOVE, Role.NOT) and not is_about_options) or (
            mention.has(Role.FEWER) and number and not is_about_options
        ):
            self._remove(mention)
        elif (line := self._line_asked_about(mention)) is not None:
            self._change(mention, item=line.item, to=self._name(mention))
        elif self._lines(mention) and self._is_about_the_line(mention):
            self._change(mention, item=self._name(mention))
        elif self.cart.lines and self._takes_the_last_ones_place(mention):
            self._change(mention, to=self._name(mention))
        else:
            self._add(mention)

    def _remove(self, mention: Mention) -> None:
        # "No fries for me today" asks for nothing.
        if self._lines(mention) or mention.verb is not Role.NOT or not self.changes:
            is_some = mention.number is not None and mention.verb is not Role.NOT
            count = mention.number.count if mention.number and is_some else None
            self._make(
                Change(do="remove", item=self._name(mention), having=self._having(mention), how_many=count)
            )

    def _line_asked_about(self, mention: Mention) -> Line | None:
        """A line whose words fit several items, of which this is one."""
        assert mention.head is not None
        if self.changes or mention.has(Role.ADD, Role.ALSO, Role.MORE):
            return None
        for line in self.cart.lines:
            candidates = self._lexicon.items(line.item)
            if len(candidates) > 1 and len(set(candidates) & set(mention.head.items)) == 1:
                return line
        return None

    def _is_about_the_line(self, mention: Mention) -> bool:
        """Whether an item that is in the cart is being changed, and not ordered again."""
        if mention.verb in (Role.ON, Role.TO) and mention.opens_with(Role.THE):
            return True
        if mention.opens_with(Role.MORE, Role.ALSO, Role.ADD) and not mention.opens_with(Role.MAKE):
            return False
        is_earlier = not any(same(change.item) == same(self._name(mention)) for change in self.changes)
        corrects = mention.opens_with(Role.CORRECTION, Role.MAKE, Role.SWAP) or mention.has(Role.INSTEAD)
        points = mention.opens_with(Role.THE) and bool(
            is_earlier or mention.opens_with(Role.AMONG) or not mention.number
        )
        return corrects or points or (is_earlier and mention.opens_with(Role.ONLY))

    def _takes_the_last_ones_place(self, mention: Mention) -> bool:
        if mention.opens_with(Role.MORE, Role.ALSO, Role.ADD) or any(
            each.do == "remove" for each in self.changes
        ):
            return False
        is_said = mention.has(Role.INSTEAD) or (
            (mention.opens_with(Role.MAKE, Role.SWAP) and not mention.opens_with(Role.THE))
            or (mention.opens_with(Role.IT) and mention.opens_with(Role.SWAP))
        )
        says_no = any(
            token.role is Role.CORRECTION and self._lexicon.language.has("no", token.typed)
            for token in mention.lead
        )
        return is_said or (says_no and len(self.cart.lines) == 1 and not self.changes)

    def _add(self, mention: Mention) -> None:
        item, wishes = self._item(mention), wishes_of(mention, self._lexicon)
        # In "a burger and a cola, no onions", the onions are not the cola's.
        strays = [
            each
            for each in wishes
            if item and not each.is_in_front and not each.fits(item) and self._is_for_an_earlier_line(each)
        ]
        if strays:
            options, without = worded(strays, None, self._lexicon)
            self._make(Change(do="change", options=options, without=without))
        options, without = worded([each for each in wishes if each not in strays], item, self._lexicon)
        count = mention.number.count if mention.number else 1
        if mention.opens_with(Role.MORE) and not (options or without) and (lines := self._lines(mention)):
            options, without = list(lines[-1].options), list(lines[-1].without)
        self._whole = Change(item=self._name(mention), quantity=count, options=options, without=without)
        self._make(self._whole)

    def _is_for_an_earlier_line(self, wish: Wish) -> bool:
        items = (self._lexicon.menu.item(line.item) for line in self.cart.lines)
        return not any(map(self._lexicon.is_size, wish.token.options)) and any(
            item and wish.fits(item) for item in items
        )

    def _change(self, mention: Mention, item: str = "", to: str = "") -> None:
        named = self._item(mention) or (None if to else self._last_item(mention))
        wishes, having = wishes_of(mention, self._lexicon), self._having(mention) if item and not to else []
        wishes = [each for each in wishes if not (having and each.is_in_front)]
        options, without = worded(wishes, named, self._lexicon)
        if mention.has(Role.INSTEAD) and not to:
            without += self._rivals(wishes)
        number = mention.number
        is_a_share = bool(number and (options or without) and self._is_a_share(mention, item))
        count = (
            number.count
            if number and (not number.is_article or (mention.opens_with(Role.ONLY) and not wishes))
            else None
        )
        counts = {"how_many": count} if is_a_share else {"quantity": count}
        if count is not None or options or without or to or item:
            self._make(
                Change(
                    do="change", item=item, to=to, having=having, options=options, without=without, **counts
                )
            )  # type: ignore[arg-type]

    def _is_a_share(self, mention: Mention, item: str) -> bool:
        """ "Make one large" is about one of several. "Make it one large" is about how many there are."""
        if mention.opens_with(Role.AMONG):
            return True
        return not mention.opens_with(Role.IT, Role.CORRECTION, Role.ONLY) or (
            mention.head is None and not mention.opens_with(Role.IT, Role.ONLY)
        )

    def _rivals(self, wishes: Sequence[Wish]) -> list[str]:
        """What "instead" is instead of, where the line has just one choice from the same group."""
        line, groups = (
            self.cart.last_line,
            {each.group for wish in wishes if not wish.is_refused for each in wish.token.options},
        )
        item = self._lexicon.menu.item(line.item) if line else None
        if line is None or item is None:
            return []
        chosen = (self._lexicon.menu.option(item, without_amount(name)) for name in line.options)
        wanted = {each for wish in wishes for each in wish.token.options}
        rivals = [each.name for each in chosen if each and each.group in groups and each not in wanted]
        return rivals if len(rivals) == 1 else []

    def _read_without_an_item(self, mention: Mention) -> None:
        wishes, number, last = wishes_of(mention, self._lexicon), mention.number, self.cart.last_line
        has_options = any(each.token.options for each in wishes)
        if not has_options and not (
            last
            and any(
                each.is_refused or mention.opens_with(Role.WITH, Role.MAKE) or each.amount for each in wishes
            )
        ):
            self._read_count(mention, wishes)
        elif last is None or self._is_another_line(mention, wishes):
            self._add_by_its_options(mention, wishes)
        elif mention.opens_with(Role.OTHER) or (number and not number.is_article and self._whole):
            self._read_share(mention, wishes)
        else:
            self._change(mention)

    def _read_count(self, mention: Mention, wishes: Sequence[Wish]) -> None:
        number, last = mention.number, self.cart.last_line
        if wishes:
            # They may well be an item that we do not have, so the customer must hear of them.
            for wish in wishes:
                self._make(Change(item=wish.token.typed, quantity=1))
        elif last and mention.has(Role.MORE):
            count = number.count if number else 1
            self._make(
                Change(item=last.item, quantity=count, options=list(last.options), without=list(last.without))
            )
        elif mention.has(Role.FEWER) or (mention.has(Role.REMOVE) and (number or mention.has(Role.IT))):
            self._make(Change(do="remove", how_many=number.count if number else None))
        elif (
            number
            and not number.is_article
            and (mention.opens_with(Role.MAKE, Role.SWAP, Role.CORRECTION, Role.ONLY) or not self.changes)
        ):
            if last or mention.opens_with(Role.MAKE, Role.SWAP):
                self._make(Change(do="change", quantity=number.count))

    def _is_another_line(self, mention: Mention, wishes: Sequence[Wish]) -> bool:
        """As in "two large with ham and a small with olives", where the item goes without saying."""
        if mention.number is None and not mention.opens_with(Role.MORE):
            return False
        if mention.opens_with(Role.MORE):
            return (
                any(each.token.role is Role.MORE for each in [])
                or mention.number is not None
                or not mention.back
                or mention.back[0].role is not Role.OPTION
                or any(map(self._lexicon.is_size, mention.back[0].options))
            )
        if (
            mention.opens_with(Role.AMONG, Role.OTHER, Role.MAKE, Role.SWAP, Role.CORRECTION)
            or self._whole is None
            or mention.number is None
        ):
            return False
        is_described = (
            bool(self._whole.options)
            and mention.opens_with(Role.AND)
            and not any(each.is_refused for each in wishes)
        )
        has_shares = self.changes[-1] is not self._whole
        return (
            mention.number.is_article
            or mention.number.count >= (self._whole.quantity or 1)
            or (is_described and not has_shares)
        )

    def _add_by_its_options(self, mention: Mention, wishes: Sequence[Wish]) -> None:
        item = self._last_item(mention) or self._only_item_for(wishes)
        options, without = worded(wishes, item, self._lexicon)
        if item is None or not (mention.number or mention.opens_with(Role.MORE)):
            self._make(
                Change(do="change", options=options, without=without)
                if not self.cart.lines
                else Change(item=" ".join(options), quantity=1)
            )
            return
        self._whole = Change(
            item=item.name,
            quantity=mention.number.count if mention.number else 1,
            options=options,
            without=without,
        )
        self._make(self._whole)

    def _read_share(self, mention: Mention, wishes: Sequence[Wish]) -> None:
        whole = self._whole
        options, without = worded(wishes, self._last_item(mention), self._lexicon)
        count = mention.number.count if mention.number and not mention.opens_with(Role.THE) else None
        item = whole.item if whole else ""
        self._make(
            Change(do="change", item=item, how_many=count, of_the_rest=True, options=options, without=without)
        )

    def _only_item_for(self, wishes: Sequence[Wish]) -> Entry | None:
        known = [each for each in wishes if each.token.options]
        fitting = [item for item in self._lexicon.menu.items if all(each.fits(item) for each in known)]
        return fitting[0] if len(fitting) == 1 else None

    def _last_item(self, mention: Mention) -> Entry | None:
        """The item last spoken of, if the mention's options are for it."""
        line = self.cart.last_line
        item = self._lexicon.menu.item(line.item) if line else None
        known = [each for each in wishes_of(mention, self._lexicon) if each.token.options]
        return item if item and all(each.fits(item) for each in known) else None

    def _having(self, mention: Mention) -> list[str]:
        """The options that pick a line out, as in "the large fries"."""
        front = [
            each for each in wishes_of(mention, self._lexicon) if each.is_in_front and each.token.options
        ]
        names = worded(front, self._item(mention), self._lexicon)[0]
        return names if any(line.has(names) for line in self._lines(mention)) else []

    def _worded(self, mention: Mention, item: Entry | None) -> tuple[list[str], list[str]]:
        return worded(wishes_of(mention, self._lexicon), item, self._lexicon)

    def _lines(self, mention: Mention) -> list[Line]:
        return self._editor.lines_of(self._name(mention)) if mention.head else []

    def _item(self, mention: Mention) -> Entry | None:
        found = mention.head.items if mention.head else []
        if len(found) > 1 and mention.head:
            own = self._lexicon.spelling.forms(mention.head.plain)
            found = (
                [
                    each
                    for each in found
                    if self._lexicon.spelling.forms(self._lexicon.spelling.plain_words(each.name)) == own
                ]
                if not mention.head.is_partial
                else self._narrowed(found)
            )
        return found[0] if len(found) == 1 else None

    def _narrowed(self, found: list[Entry]) -> list[Entry]:
        """ "Vanilla" is plain enough when we have just asked which shake."""
        asked = {
            each
            for line in self.cart.lines
            if not self._lexicon.menu.item(line.item)
            for each in self._lexicon.items(line.item)
        }
        return [each for each in found if each in asked and not self.changes]

    def _name(self, mention: Mention) -> str:
        item = self._item(mention)
        return (
            item.name
            if item
            else " ".join(mention.head.plain)
            if mention.head and mention.head.items
            else mention.head.typed
            if mention.head
            else ""
        )

    def _make(self, change: Change) -> None:
        self.changes.append(change)
        self._editor.apply(change)
