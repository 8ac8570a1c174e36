"""Which of the restaurant's tools a message is for, and how surely."""

from enum import Enum, auto

from deskhand.core.tools import Fit
from deskhand.language.questions import has_question_mark, is_question
from deskhand.language.values import references
from deskhand.skills.restaurant.keeping import is_queued
from deskhand.skills.restaurant.reading import allergies
from deskhand.skills.restaurant.reading.grammar import ASKING, Role
from deskhand.skills.restaurant.reading.remarks import is_a_complaint, only_wonders
from deskhand.skills.restaurant.reading.tokens import roles_of
from deskhand.skills.restaurant.recalling import says_cancel
from deskhand.skills.restaurant.signs import CHECK_ALLERGENS, SHOW_MENU, Signs

_STRANGE_IN_A_QUESTION = 2


class Aim(Enum):
    ORDER = auto()
    CHECK_OUT = auto()
    MENU = auto()
    ALLERGENS = auto()
    STATUS = auto()
    CANCEL = auto()


class Aims(Signs):
    def best(self) -> tuple[Aim | None, Fit]:
        tests = (
            (Aim.CANCEL, self._cancels),
            (Aim.STATUS, self._asks_status),
            (Aim.MENU, self._wants_ideas),
            (Aim.MENU, self._asks_on),
            (Aim.ORDER, self._books),
            (Aim.ORDER, self._orders),
            (Aim.ORDER, self._asks_for_a_time),
            (Aim.ALLERGENS, self._asks_about_allergens),
            (Aim.STATUS, self._complains),
            (Aim.CHECK_OUT, self._checks_out),
            (Aim.ORDER, self._asks_for_the_cart),
            (Aim.MENU, self._asks_about_the_menu),
            (Aim.MENU, self._may_ask_about_the_menu),
            (Aim.ORDER, self._may_order),
        )
        return next(((aim, fit) for aim, test in tests if (fit := test())), (None, Fit.NONE))

    def _cancels(self) -> Fit:
        if references(self.text):
            return Fit.CERTAIN if self._drops_it_all else Fit.NONE
        done = [change.do for change in self.reading.changes]
        removes = done == ["remove"] and not self.reading.unknown_words
        state, cart = self.ctx.state, self.cart
        is_outright = says_cancel(self.ctx, self.reading) and not self._adds_food
        is_implied = (removes or self._drops_it_all) and not (
            cart.lines or state.waiting or self.wants_nothing()
        )
        is_placed = state.has_confirmed and (cart.replaces or not (cart.lines or state.waiting))
        if not (is_placed and (is_outright or is_implied)):
            return Fit.NONE
        # In the queue, "never mind" is about the wait. Before it, staff must first hear of an allergy.
        is_meant = is_outright if is_queued(self.ctx) else not self._states_an_allergy
        return self._sureness if is_meant else Fit.NONE

    def _asks_status(self) -> Fit:
        is_past = self._has("an_order") or self._has("ordered_before") or references(self.text)
        is_of_new = self.reading.roles & (Role.WANT | Role.ADD | Role.MORE) and self._orders_food
        strange = [each for each in self.reading.strange if not self.lexicon.has(each.plain[0])]
        is_of_other = len(strange) > _STRANGE_IN_A_QUESTION and not is_past
        asks = self._has("order_progress") or (self._has("whereabouts") and (self._names_food or is_past))
        asks = asks or (self._has("ordered_before") and not (self.cart.lines or self._has("complains")))
        is_of_ours = (is_past or self.ctx.state.has_confirmed) and not (is_of_new or is_of_other)
        is_meant = (asks and is_of_ours) or self._follows_it_up
        return Fit.LIKELY if is_meant and not self._states_an_allergy else Fit.NONE

    def _complains(self) -> Fit:
        """The desk's own topics and articles get their say first."""
        complains = is_a_complaint(self.text, self.reading, self.cart, self.ctx.language)
        return Fit.POSSIBLE if complains else Fit.NONE

    def _wants_ideas(self) -> Fit:
        """As in "something sweet" and "a hot drink, but no coffee"."""
        reading = self.reading
        is_vague = self.ctx.language.starts_with("any_dish", self.text) or (
            reading.roles & (Role.WANT | Role.NUMBER) and (self._has("any_dish") or self._names_a_section)
        )
        is_about_more = self._adds_food or reading.is_seating or reading.question or self._is_about_diets
        changes_a_line = self.cart.lines and any(each.do != "add" for each in reading.changes)
        # "A chicken soup" asks for one thing, though soup is also a kind.
        heads = (each.head.plain for each in reading.mentions if each.head and len(each.head.plain) > 1)
        is_about_more = is_about_more or any(self.lexicon.containing(each[-1:]) for each in heads)
        is_other = is_about_more or changes_a_line or self._is_a_remark or not reading.strange
        return Fit.POSSIBLE if is_vague and not is_other else Fit.NONE

    def _asks_on(self) -> Fit:
        """About what we have just described."""
        compares = self.reading.question and (self._has("cheapest") or self._has("dearest"))
        is_bare = len(self.reading.strange) <= 1 and not self._names_food
        asks = self._asks_of_other_options or (compares and is_bare)
        return Fit.LIKELY if asks and self._follows(SHOW_MENU) else Fit.NONE

    def _books(self) -> Fit:
        """The desk may have an article, a topic or a tool of its own for that."""
        return Fit.POSSIBLE if self.wants_a_booking() and not self._states_an_allergy else Fit.NONE

    def _orders(self) -> Fit:
        reading = self.reading
        if self.drops_the_cart() or self.takes_the_offer() or self.wants_nothing():
            return self._sureness
        is_only_a_warning = self._states_an_allergy and not (
            self.cart.lines or self._adds_food or reading.name or reading.is_seating
        )
        if self._only_denies_an_allergy:
            return self._sureness
        if self._is_a_remark or is_only_a_warning or only_wonders(self.text, reading):
            return Fit.NONE
        leaves_out = (
            self.cart.lines and self._names_part_of_food and any(each.without for each in reading.changes)
        )
        if self._orders_food or leaves_out or (reading.changes and not reading.unknown_words):
            return self._sureness if reading.changes or reading.name or reading.is_seating else Fit.NONE
        if reading.is_seating or (reading.name and not reading.name.is_guess and self._may_want_a_name):
            is_beside_the_point = reading.question or reading.unknown_words + reading.chatter_words > 2
            is_awaited = self.cart.lines or reading.roles & Role.NUMBER
            return self._sureness if is_awaited or not is_beside_the_point else Fit.NONE
        # The name that we asked for. In lower case it may be anything, and the articles get their say first.
        return Fit.LIKELY if reading.name and self.cart.lines and reading.name.text in self.text else Fit.NONE

    def _asks_for_a_time(self) -> Fit:
        """As "is that for tomorrow?" does, of an order that has yet to be placed."""
        is_of_it = self._has("points_back") or self._has("an_order") or not self.reading.question
        is_other = (
            self._has("of_opening")
            or self._has("of_the_house")
            or self._states_an_allergy
            or self._is_a_remark
        )
        return (
            Fit.LIKELY
            if self.cart.lines and self.reading.has_a_time and is_of_it and not is_other
            else Fit.NONE
        )

    def _asks_about_allergens(self) -> Fit:
        tokens = self.reading.tokens
        if self._states_an_allergy or (
            self._follows(CHECK_ALLERGENS) and only_wonders(self.text, self.reading)
        ):
            return Fit.CERTAIN
        if not (self.reading.question or is_question(self.text, self.ctx.language)):
            return Fit.NONE
        is_of_a_dish = self._names_food or self._names_part_of_food or self._has("points_back")
        if allergies.asks_about_one(tokens, self.lexicon, is_of_a_dish=is_of_a_dish):
            return Fit.CERTAIN
        # After an allergy, a price or a "yes, we have it" would be heard as "yes, it is safe".
        if is_of_a_dish and self.cart.allergies and self._has("is_it_safe"):
            return Fit.CERTAIN
        # An article may well say whether there is anything for vegans.
        return Fit.POSSIBLE if allergies.names_a_diet(tokens, self.lexicon) else Fit.NONE

    def _checks_out(self) -> Fit:
        if not self.cart.lines:
            return Fit.LIKELY if self._has("starts_order") and self.reading.is_whole else Fit.NONE
        if self._is_an_unasked_yes:
            return Fit.CERTAIN
        is_held = self.reading.roles & Role.NOT or self.reading.question or self._has("keeps_back")
        if is_held or not self._has("finishes_order"):
            return Fit.NONE
        return Fit.LIKELY if self.reading.strange else Fit.CERTAIN

    def _asks_for_the_cart(self) -> Fit:
        is_how_much = self._has("price") and not (self.reading.strange or self._names_a_section)
        is_of_it = self._has("shows_cart") or (
            is_how_much and not (self._follows(SHOW_MENU) or self._has("whole_menu"))
        )
        asks = self.cart.lines and is_of_it and not (self._names_food or self.reading.changes)
        return Fit.LIKELY if asks else Fit.NONE

    def _asks_about_the_menu(self) -> Fit:
        reading = self.reading
        asks = any(map(self._has, ASKING)) or only_wonders(self.text, reading)
        if self._is_beyond_the_menu:
            return Fit.NONE
        if asks and self._names_food:
            return Fit.CERTAIN if len(reading.strange) <= _STRANGE_IN_A_QUESTION else Fit.LIKELY
        names_a_kind = any(self.lexicon.is_a_kind(word) for token in reading.tokens for word in token.plain)
        is_for_all = self._has("whole_menu") and len(reading.strange) <= 1
        if is_for_all and not reading.strange:
            return Fit.CERTAIN
        if is_for_all or (asks and (names_a_kind or self._names_part_of_food)):
            return Fit.LIKELY
        return Fit.NONE

    def _may_ask_about_the_menu(self) -> Fit:
        reading = self.reading
        if self._is_beyond_the_menu:
            return Fit.NONE
        goes_on = self._follows(SHOW_MENU) and (reading.question or has_question_mark(self.text))
        if goes_on and not reading.strange and (self._has("price") or self._has("shows_cart")):
            return Fit.LIKELY
        is_short = len(reading.asked_after) == len(reading.strange_runs) > 0
        # A brain that is left to mend "chai with milk" may make a chat of it.
        if self._is_only_a_dish and Role.WITH in reading.roles and self._has("allergen"):
            return Fit.LIKELY
        is_for_a_dish = self._has("stocked") or self._has("price")
        is_of_food = (
            self._names_food
            or self._names_part_of_food
            or (is_for_a_dish and (is_short or not reading.strange))
        )
        is_one_more = goes_on and is_short and not reading.question
        return (
            Fit.POSSIBLE
            if (reading.question and is_of_food) or is_one_more or self._is_only_a_dish
            else Fit.NONE
        )

    def _may_order(self) -> Fit:
        """Something that is not on the menu, or a name in lower case."""
        reading, asking = self.reading, Role.NUMBER | Role.ORDERING | Role.AND | Role.TO
        is_wanted = any(each.head and each.opens_with(asking) for each in reading.mentions)
        # Behind a yes to the read-back, the wish would otherwise pass for mere hedging.
        if is_wanted and self.cart.lines and self.ctx.language.starts_with("assent", self.text):
            is_for_a_dish = reading.roles & (Role.WANT | Role.AGAIN | Role.NUMBER) and not self._has(
                "of_the_house"
            )
            return Fit.LIKELY if is_for_a_dish else Fit.POSSIBLE
        is_wanted |= (
            (self._names_food or self._names_part_of_food) and bool(reading.changes) and not reading.question
        )
        is_short = reading.unknown_words <= _STRANGE_IN_A_QUESTION and not reading.question
        # "We're on the terrace" tries to say which table.
        is_placing = Role.SELF in roles_of(reading.tokens[:1]) and not self.cart.is_seated(
            self.ctx.settings.restaurant
        )
        is_idle = (is_placing or not reading.strange) and not (
            self.ctx.state.waiting or is_question(self.text, self.ctx.language)
        )
        goes_on = self.cart.lines and (reading.name or is_idle or (reading.changes and is_short))
        return Fit.POSSIBLE if (is_wanted or goes_on) and not self._is_a_remark else Fit.NONE
