"""Which of the restaurant's tools a message is for, and how surely."""

from dataclasses import dataclass
from enum import Enum, auto

from deskhand.core.context import Context
from deskhand.core.tools import Fit
from deskhand.language.questions import is_question
from deskhand.language.values import references
from deskhand.language.yes_no import yes_or_no
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.reading import allergies
from deskhand.skills.restaurant.reading.grammar import ASKING, Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.message import Reading
from deskhand.skills.restaurant.reading.remarks import is_a_remark, only_wonders

SHOW_MENU, CHECK_ALLERGENS = "show_menu", "check_allergens"

_STRANGE_IN_A_QUESTION = 2


class Aim(Enum):
    ORDER = auto()
    CHECK_OUT = auto()
    MENU = auto()
    ALLERGENS = auto()
    STATUS = auto()
    CANCEL = auto()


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
        removes = [change.do for change in self.reading.changes] == [
            "remove"
        ] and not self.reading.unknown_words
        is_just_placed = self.ctx.state.has_confirmed and not (self.cart.lines or self.ctx.state.waiting)
        return self._sureness if is_just_placed and (removes or self._drops_it_all) else Fit.NONE

    def _asks_status(self) -> Fit:
        is_past = self._has("an_order") or self._has("ordered_before") or references(self.text)
        is_of_new = self.reading.roles & (Role.WANT | Role.ADD | Role.MORE) and self._orders_food
        strange = [each for each in self.reading.strange if not self.lexicon.has(each.plain[0])]
        is_of_other = len(strange) > _STRANGE_IN_A_QUESTION and not is_past
        asks = self._has("order_progress") or (self._has("whereabouts") and (self._names_food or is_past))
        asks = asks or (self._has("ordered_before") and not (self.cart.lines or self._has("complains")))
        is_of_ours = (is_past or self.ctx.state.has_confirmed) and not (is_of_new or is_of_other)
        return Fit.LIKELY if asks and is_of_ours else Fit.NONE

    def _orders(self) -> Fit:
        reading = self.reading
        if self._is_a_remark or only_wonders(self.text, reading):
            return Fit.NONE
        if self._orders_food or (reading.changes and not reading.unknown_words):
            return self._sureness if reading.changes or reading.name or reading.is_seating else Fit.NONE
        if reading.is_seating or (reading.name and not reading.name.is_guess and self._may_want_a_name):
            is_beside_the_point = reading.question or reading.unknown_words > 1
            return self._sureness if reading.roles & Role.NUMBER or not is_beside_the_point else Fit.NONE
        # The name that we asked for. In lower case it may be anything, and the articles get their say first.
        return Fit.LIKELY if reading.name and self.cart.lines and reading.name.text in self.text else Fit.NONE

    def _asks_about_allergens(self) -> Fit:
        tokens, last = self.reading.tokens, self.ctx.state.last_call
        asks_again = last and last.tool == CHECK_ALLERGENS and only_wonders(self.text, self.reading)
        if asks_again or allergies.states_one(tokens, self.lexicon):
            return Fit.CERTAIN
        if not (self.reading.question or is_question(self.text, self.ctx.language)):
            return Fit.NONE
        is_of_a_dish = self._names_food or self._names_part_of_food or self._has("points_back")
        if allergies.asks_about_one(tokens, self.lexicon, is_of_a_dish=is_of_a_dish):
            return Fit.CERTAIN
        # An article may well say whether there is anything for vegans.
        return Fit.POSSIBLE if allergies.names_a_diet(tokens, self.lexicon) else Fit.NONE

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
        reading = self.reading
        asks = any(map(self._has, ASKING)) or only_wonders(self.text, reading)
        if self._has("complains"):
            return Fit.NONE
        if asks and self._names_food:
            return Fit.CERTAIN if len(reading.strange) <= _STRANGE_IN_A_QUESTION else Fit.LIKELY
        names_a_kind = any(self.lexicon.is_a_kind(word) for token in reading.tokens for word in token.plain)
        is_for_all = self._has("whole_menu") and len(reading.strange) <= 1
        if is_for_all or (asks and (names_a_kind or self._names_part_of_food)):
            return Fit.LIKELY
        is_of_food = (
            self._names_food or self._names_part_of_food or self._has("stocked") or self._has("price")
        )
        return Fit.POSSIBLE if reading.question and is_of_food else Fit.NONE

    def _may_order(self) -> Fit:
        """Something that is not on the menu, or a name in lower case."""
        reading, asking = self.reading, Role.NUMBER | Role.ORDERING | Role.AND | Role.TO
        is_wanted = any(each.head and each.opens_with(asking) for each in reading.mentions)
        is_short = reading.unknown_words <= _STRANGE_IN_A_QUESTION and not reading.question
        goes_on = self.cart.lines and (reading.name or (reading.changes and is_short))
        return Fit.POSSIBLE if (is_wanted or goes_on) and not self._is_a_remark else Fit.NONE

    @property
    def _is_a_remark(self) -> bool:
        return is_a_remark(self.text, self.reading, self.cart, self.ctx.language)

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
    def _names_part_of_food(self) -> bool:
        return any(self.lexicon.containing(each.plain) for each in self.reading.strange)

    def _has(self, marker: str) -> bool:
        return self.ctx.language.has(marker, self.text)
