"""Which of the restaurant's tools a message is for, and how surely."""

from dataclasses import dataclass
from enum import Enum, auto

from deskhand.core.context import Context
from deskhand.core.tools import Fit
from deskhand.language import Language
from deskhand.language.questions import is_question
from deskhand.language.values import references
from deskhand.language.yes_no import yes_or_no
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.message import Reading
from deskhand.skills.restaurant.reading.tokens import Tokens

_STRANGE_IN_A_QUESTION, _STRANGE_IN_AN_ORDER = 2, 4


class Aim(Enum):
    ORDER = auto()
    CHECK_OUT = auto()
    MENU = auto()
    ALLERGENS = auto()
    STATUS = auto()
    CANCEL = auto()


def states_an_allergy(tokens: Tokens, language: Language) -> bool:
    """A gluten-free bun may be on the menu. Where it is not, it is a need that we cannot vouch for."""
    return language.has("allergy", _unnamed(tokens)) or language.has("free_from", _unnamed(tokens))


def _unnamed(tokens: Tokens) -> str:
    return " ".join(token.typed for token in tokens if token.is_mended or not token.entries)


@dataclass(frozen=True)
class Aims:
    ctx: Context
    text: str
    reading: Reading
    cart: Cart
    lexicon: Lexicon

    def best(self) -> tuple[Aim | None, Fit]:
        tests = (
            (Aim.CANCEL, self._cancels),
            (Aim.STATUS, self._asks_status),
            (Aim.ORDER, self._orders),
            (Aim.ALLERGENS, self._asks_about_allergens),
            (Aim.CHECK_OUT, self._checks_out),
            (Aim.ORDER, self._asks_for_the_cart),
            (Aim.MENU, self._asks_about_the_menu),
            (Aim.ORDER, self._may_order),
        )
        return next(((aim, fit) for aim, test in tests if (fit := test())), (None, Fit.NONE))

    def drops_the_cart(self) -> bool:
        return bool(self.cart.lines) and self._drops_it_all and not references(self.text)

    def _cancels(self) -> Fit:
        if references(self.text):
            return Fit.CERTAIN if self._drops_it_all else Fit.NONE
        removes = {change.do for change in self.reading.changes} == {
            "remove"
        } and not self.reading.unknown_words
        is_just_placed = self.ctx.state.has_confirmed and not (self.cart.lines or self.ctx.state.waiting)
        return self._sureness if is_just_placed and (removes or self._drops_it_all) else Fit.NONE

    def _asks_status(self) -> Fit:
        is_of_ours = self.ctx.state.has_confirmed or self._has("an_order") or references(self.text)
        is_of_new = self.reading.roles & (Role.WANT | Role.ADD | Role.MORE) and self._orders_food
        is_of_other = (
            sum(not self.lexicon.has(each.plain[0]) for each in self.reading.strange) > _STRANGE_IN_A_QUESTION
        )
        asks = self._has("order_progress") or (
            self._has("whereabouts") and (self._names_food or self._has("an_order"))
        )
        return Fit.LIKELY if asks and is_of_ours and not (is_of_new or is_of_other) else Fit.NONE

    def _orders(self) -> Fit:
        reading = self.reading
        if self._is_a_remark:
            return Fit.NONE
        if self._orders_food or (reading.changes and not reading.unknown_words):
            return self._sureness if reading.changes or reading.name or reading.is_seating else Fit.NONE
        if reading.is_seating or (reading.name and not reading.name.is_guess and self._may_want_a_name):
            is_beside_the_point = reading.question or reading.has_chatter or reading.unknown_words > 1
            return self._sureness if reading.roles & Role.NUMBER or not is_beside_the_point else Fit.NONE
        # The name that we asked for. In lower case it may be anything, and the articles get their say first.
        return Fit.LIKELY if reading.name and self.cart.lines and reading.name.text in self.text else Fit.NONE

    def _asks_about_allergens(self) -> Fit:
        language, unnamed = self.ctx.language, _unnamed(self.reading.tokens)
        if states_an_allergy(self.reading.tokens, language):
            return Fit.CERTAIN
        if not (self.reading.question or is_question(self.text, language)):
            return Fit.NONE
        has_a_dish = any(token.items for token in self.reading.tokens) or self._has("points_back")
        asks_what_is_in = self._has("contents") or (has_a_dish and self._has("has_in_it"))
        is_about_a_diet = has_a_dish and language.has("diet", unnamed)
        return Fit.CERTAIN if is_about_a_diet or (asks_what_is_in and self._names_an_allergen) else Fit.NONE

    def _checks_out(self) -> Fit:
        if not self.cart.lines:
            return Fit.LIKELY if self._has("starts_order") and self.reading.is_whole else Fit.NONE
        is_unasked = not (self.ctx.state.waiting or self.ctx.state.offered_person)
        is_yes = is_unasked and yes_or_no(self.text, self.ctx.language)
        return (
            Fit.CERTAIN if is_yes or (self._has("finishes_order") and not self.reading.strange) else Fit.NONE
        )

    def _asks_for_the_cart(self) -> Fit:
        asks = self.cart.lines and self._has("shows_cart") and not (self._names_food or self.reading.changes)
        return Fit.LIKELY if asks else Fit.NONE

    def _asks_about_the_menu(self) -> Fit:
        asks = any(map(self._has, ("price", "contents", "has_in_it", "choices", "stocked")))
        if self._has("complains") or not (asks or self._has("whole_menu")):
            return Fit.NONE
        if asks and self._names_food:
            return Fit.CERTAIN if len(self.reading.strange) <= _STRANGE_IN_A_QUESTION else Fit.LIKELY
        said = (word for token in self.reading.tokens for word in token.plain)
        is_near = any(map(self.lexicon.is_a_kind, said)) or any(
            self.lexicon.containing(each.plain) for each in self.reading.strange
        )
        if (asks and is_near) or (self._has("whole_menu") and len(self.reading.strange) <= 1):
            return Fit.LIKELY
        return (
            Fit.POSSIBLE
            if self.reading.question and (self._has("stocked") or self._has("price"))
            else Fit.NONE
        )

    def _may_order(self) -> Fit:
        """Something that is not on the menu, or a name in lower case."""
        reading, asking = self.reading, Role.NUMBER | Role.ORDERING | Role.AND | Role.TO
        is_wanted = any(each.head and each.opens_with(asking) for each in reading.mentions)
        is_short = reading.unknown_words <= _STRANGE_IN_A_QUESTION and not reading.question
        goes_on = self.cart.lines and (reading.name or (reading.changes and is_short))
        return Fit.POSSIBLE if (is_wanted or goes_on) and not self._is_a_remark else Fit.NONE

    @property
    def _is_a_remark(self) -> bool:
        """Such as "the burger was cold", which names an item and orders none."""
        reading = self.reading
        if self._has("complains"):
            return True
        if reading.is_whole or reading.roles & (Role.ORDERING | Role.CORRECTION) or reading.is_seating:
            return False
        is_rambling = reading.unknown_words > _STRANGE_IN_AN_ORDER and not reading.roles & Role.NUMBER
        is_counted = any(
            each.number and each.head and each.head.items and not each.lead for each in reading.mentions
        )
        is_about_one = (
            any(each.head and each.is_led_by_options for each in reading.mentions) and not self.cart.lines
        )
        return is_rambling or is_about_one or (self._has("remarks") and not (is_counted or reading.question))

    @property
    def _drops_it_all(self) -> bool:
        is_qualified = self._orders_food or self.reading.question or self._has("keeps_order")
        adds = any(
            change.do != "remove" or change.how_many
            for change in self.reading.changes
            if not references(self.text)
        )
        return self._has("drops_order") and not (is_qualified or adds)

    @property
    def _may_want_a_name(self) -> bool:
        """Somebody who only says who they are may be about to verify, or to complain."""
        return bool(self.cart.lines) or (self.reading.is_whole and not self.ctx.state.waiting)

    @property
    def _sureness(self) -> Fit:
        return Fit.CERTAIN if self.reading.is_whole else Fit.LIKELY

    @property
    def _orders_food(self) -> bool:
        return bool(self.reading.roles & (Role.ITEM | Role.OPTION))

    @property
    def _names_food(self) -> bool:
        return any(token.entries for token in self.reading.tokens)

    @property
    def _names_an_allergen(self) -> bool:
        """Not as part of the name of the dish that is asked about."""
        others = (token.typed for token in self.reading.tokens if not (token.items and len(token.plain) > 1))
        return self.ctx.language.has("allergen", " ".join(others))

    def _has(self, marker: str) -> bool:
        return self.ctx.language.has(marker, self.text)
