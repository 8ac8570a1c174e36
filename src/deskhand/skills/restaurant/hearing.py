"""Which of the restaurant's tools a message is for, and how surely."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from sqlalchemy import Connection

from deskhand.core import actions
from deskhand.core.context import Context
from deskhand.core.names import ActionStatus
from deskhand.core.tools import Fit, Recogniser
from deskhand.language.questions import has_question_mark, is_question
from deskhand.language.values import references
from deskhand.language.yes_no import yes_or_no
from deskhand.skills.restaurant import cart as carts
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.changes import Change
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.message import Reading, read
from deskhand.skills.restaurant.reading.tokens import tokens_of
from deskhand.skills.restaurant.service import lexicon_of

_ORDERING = (Role.WANT, Role.ADD, Role.MAKE, Role.SWAP, Role.REMOVE, Role.MORE)
_MOST_UNKNOWN = 4


class Aim(Enum):
    ORDER = auto()
    CHECK_OUT = auto()
    MENU = auto()
    ALLERGENS = auto()
    STATUS = auto()
    CANCEL = auto()


@dataclass(frozen=True)
class Heard:
    reading: Reading
    aim: Aim | None
    fit: Fit


def open_cart(ctx: Context) -> Cart:
    """The cart that a change goes into. One that waits for staff's approval is no longer open."""
    cart = carts.kept(ctx)
    if cart.lines and ctx.state.has_confirmed:
        with ctx.reading() as db:
            return cart.emptied() if _is_with_staff(db, ctx, cart) else cart
    return cart


def _is_with_staff(db: Connection, ctx: Context, cart: Cart) -> bool:
    waiting = actions.in_conversation(db, ctx.conversation, ActionStatus.AWAITING_STAFF)
    return any(
        each.facts["facts"]["cart"] == cart.model_dump() for each in waiting if each.tool == "place_order"
    )


def hear(ctx: Context, text: str) -> Heard:
    """Each tool asks about the same message, so the answer is kept until the cart changes."""
    key = (Heard, text, repr(ctx.memory))
    if key not in ctx.scratch:
        ctx.scratch[key] = _Hearing(ctx, text).heard()
    heard: Heard = ctx.scratch[key]
    return heard


def aimed_at(aim: Aim) -> Recogniser:
    return partial(_fit, aim=aim)


def _fit(ctx: Context, text: str, aim: Aim) -> Fit:
    heard = hear(ctx, text)
    return heard.fit if heard.aim is aim else Fit.NONE


def states_an_allergy(ctx: Context, text: str) -> bool:
    """ "Gluten-free bun" may be an option on the menu. Where it is not, it is a need that we cannot vouch for."""
    unnamed = " ".join(token.typed for token in tokens_of(text, lexicon_of(ctx)) if not token.entries)
    return ctx.language.has("allergy", text) or ctx.language.has("free_from", unnamed)


class _Hearing:
    def __init__(self, ctx: Context, text: str) -> None:
        self._ctx, self._text, self._cart, self._lexicon = ctx, text, open_cart(ctx), lexicon_of(ctx)
        rules = ctx.settings.restaurant
        self._reading = read(text, self._cart, self._lexicon, tables=rules.tables, most=rules.most_of_an_item)

    def heard(self) -> Heard:
        if (
            self._has("drops_order")
            and self._cart.lines
            and not (references(self._text) or self._names_food or self._reading.question)
        ):
            return Heard(
                Reading([Change(do="start_again")], self._reading.diner, [], [], ""), Aim.ORDER, self._sure()
            )
        for aim, fit in (
            (Aim.CANCEL, self._cancels),
            (Aim.STATUS, self._asks_status),
            (Aim.ORDER, self._orders),
            (Aim.ALLERGENS, self._asks_allergens),
            (Aim.CHECK_OUT, self._checks_out),
            (Aim.MENU, self._asks_menu),
            (Aim.ORDER, self._may_order),
        ):
            if found := fit():
                return Heard(self._reading, aim, found)
        return Heard(self._reading, None, Fit.NONE)

    @property
    def _names_food(self) -> bool:
        return self._reading.has(Role.ITEM, Role.OPTION)

    def _has(self, marker: str) -> bool:
        return self._ctx.language.has(marker, self._text)

    def _sure(self) -> Fit:
        return Fit.LIKELY if self._reading.unknown or self._reading.question else Fit.CERTAIN

    def _cancels(self) -> Fit:
        is_placed = bool(references(self._text)) or (self._ctx.state.has_confirmed and not self._cart.lines)
        if self._has("keeps_order") or self._reading.question:
            return Fit.NONE
        removes = any(change.do == "remove" for change in self._reading.changes) and not any(
            change.do == "add" for change in self._reading.changes
        )
        if is_placed and (
            removes or (self._has("drops_order") and not self._names_food and not self._ctx.state.waiting)
        ):
            return Fit.CERTAIN if references(self._text) else self._sure()
        return Fit.NONE

    def _asks_status(self) -> Fit:
        is_ours = self._ctx.state.has_confirmed or self._has("an_order") or references(self._text)
        is_new = self._reading.has(Role.WANT, Role.ADD, Role.MORE) and self._names_food
        return Fit.LIKELY if is_ours and self._has("order_progress") and not is_new else Fit.NONE

    def _orders(self) -> Fit:
        reading = self._reading
        if (
            reading.diner.table is not None
            or reading.diner.takeaway is not None
            or (reading.diner.name and not reading.diner.is_guess)
        ):
            is_aside = reading.question or len(reading.unknown) > 1 or self._is_a_remark()
            if self._names_food or not is_aside or reading.has(*_ORDERING):
                return Fit.NONE if self._is_a_remark() else self._sure()
        if reading.diner.name and not reading.changes and reading.diner.name.lower() not in self._text:
            return Fit.LIKELY if self._cart.lines else Fit.NONE
        if not (self._names_food or (reading.changes and not reading.unknown)) or self._is_a_remark():
            return Fit.NONE
        if not (reading.changes or reading.diner):
            return Fit.NONE
        return self._sure()

    def _is_a_remark(self) -> bool:
        """Such as "the burger was cold", which names an item and orders none."""
        reading = self._reading
        words = sum(len(token.plain) for token in reading.unknown)
        if self._has("complains"):
            return True
        if (
            is_question(self._text, self._ctx.language)
            and self._has("allergen")
            and not reading.has(*_ORDERING, Role.NOT)
        ):
            return True
        return (
            words > 0
            and not reading.has(*_ORDERING)
            and (
                (self._has("remarks") and not (reading.diner or reading.has(Role.CORRECTION)))
                or (words > _MOST_UNKNOWN and not reading.has(Role.NUMBER))
            )
        )

    def _asks_allergens(self) -> Fit:
        if states_an_allergy(self._ctx, self._text):
            return Fit.CERTAIN
        is_asking = is_question(self._text, self._ctx.language) or bool(self._reading.question)
        if not (is_asking and (self._has("allergen") or self._has("diet"))):
            return Fit.NONE
        tokens = tokens_of(self._text, self._lexicon)
        unnamed = " ".join(token.typed for token in tokens if not token.entries)
        is_unnamed = self._ctx.language.has("allergen", unnamed) or self._ctx.language.has("diet", unnamed)
        has_item = any(token.items for token in tokens) or (
            bool(self._cart.lines) and self._has("points_back")
        )
        if has_item and (is_unnamed or (self._has("contents") and self._has("allergen"))):
            return Fit.CERTAIN
        return (
            Fit.NONE
            if not is_unnamed
            else Fit.CERTAIN
            if self._ctx.language.has("allergen", unnamed) and self._has("contents")
            else Fit.NONE
        )

    def _checks_out(self) -> Fit:
        if not self._cart.lines:
            return (
                Fit.LIKELY
                if self._has("starts_order") and not (self._reading.unknown or self._reading.question)
                else Fit.NONE
            )
        is_yes = (
            not self._ctx.state.waiting
            and not self._ctx.state.offered_person
            and yes_or_no(self._text, self._ctx.language)
        )
        asks_for_it = self._has("shows_cart") and not any(
            token.entries for token in tokens_of(self._text, self._lexicon)
        )
        return Fit.CERTAIN if is_yes or asks_for_it else Fit.NONE

    def _asks_menu(self) -> Fit:
        if self._has("complains"):
            return Fit.NONE
        tokens = tokens_of(self._text, self._lexicon)
        strange = [token for token in tokens if token.role is Role.UNKNOWN]
        asks = any(map(self._has, ("price", "contents", "choices", "stocked")))
        if asks and any(token.entries for token in tokens):
            return Fit.CERTAIN if len(strange) <= 2 else Fit.LIKELY
        known = [
            token
            for token in strange
            if self._lexicon.is_a_kind(token.plain[0]) or self._lexicon.containing(token.plain)
        ]
        if asks and known:
            return Fit.LIKELY
        if self._has("whole_menu") and len(strange) <= 1:
            return Fit.LIKELY
        return (
            Fit.POSSIBLE if asks and (self._reading.question or has_question_mark(self._text)) else Fit.NONE
        )

    def _may_order(self) -> Fit:
        """Something that is not on the menu, or a name in lower case."""
        reading = self._reading
        is_wanted = any(
            each.head and each.opens_with(Role.NUMBER, *_ORDERING, Role.AND, Role.TO)
            for each in reading.mentions
        )
        is_tweak = bool(self._cart.lines) and any(change.do == "change" for change in reading.changes)
        is_name = reading.diner.name and self._cart.lines
        return Fit.POSSIBLE if (is_wanted or is_tweak or is_name) and not self._is_a_remark() else Fit.NONE
