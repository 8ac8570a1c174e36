"""What a message shows, given the cart and what has just been said."""

from dataclasses import dataclass

from deskhand.core.context import Context
from deskhand.core.tools import Fit
from deskhand.language.questions import has_question_mark
from deskhand.language.values import references
from deskhand.language.yes_no import yes_or_no
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.keeping import is_queued
from deskhand.skills.restaurant.reading import allergies, denials
from deskhand.skills.restaurant.reading.grammar import Role
from deskhand.skills.restaurant.reading.lexicon import Lexicon
from deskhand.skills.restaurant.reading.message import Reading
from deskhand.skills.restaurant.reading.remarks import is_a_remark
from deskhand.skills.restaurant.reading.tokens import roles_of

SHOW_MENU, CHECK_ALLERGENS, UPDATE_CART = "show_menu", "check_allergens", "update_cart"

_IN_A_DISH = Role.UNKNOWN | Role.WITH | Role.NOT | Role.AND | Role.AMOUNT
_OF_NO_DISH = ("trouble", "of_the_house")
_LONGEST_BARE_DISH = 2


@dataclass(frozen=True)
class Signs:
    ctx: Context
    text: str
    reading: Reading
    cart: Cart
    lexicon: Lexicon

    def drops_the_cart(self) -> bool:
        leaves_it = self.cart.replaces and self._has("leaves_order") and not self._orders_food
        drops_one = len(self.cart.lines) > 1 and self._has("drops_last") and self.reading.changes
        is_dropped = (self._drops_it_all and not drops_one) or leaves_it
        return bool(self.cart.lines and is_dropped) and not references(self.text)

    def takes_the_offer(self) -> bool:
        """With nothing to read back, a yes is to what we have suggested in place of a dish."""
        is_offered = self.cart.offered and not (self.cart.lines or self.reading.changes)
        return bool(is_offered and self._is_an_unasked_yes)

    def wants_nothing(self) -> bool:
        is_asked = self._follows(UPDATE_CART) and not (
            self.ctx.state.waiting or self.ctx.state.offered_person
        )
        is_bare = not (self._names_food or self.reading.changes or self.reading.question)
        return is_asked and is_bare and len(self.reading.strange) <= 1 and self._has("wants_nothing")

    def wants_a_booking(self) -> bool:
        return self._has("books_a_table") and not (
            self._names_food or self.reading.is_seating or self.reading.name
        )

    def _follows(self, tool: str) -> bool:
        last = self.ctx.state.last_call
        return last is not None and last.tool == tool

    @property
    def _follows_it_up(self) -> bool:
        """As "how long?" and "what's my total?" do after an order, unless the wait is for a person."""
        language = self.ctx.language
        strange = [each for each in self.reading.strange if not language.has("of_an_order", each.typed)]
        # In "how long? My bus is coming", the question is a clause of its own.
        clauses = {each.clause for each in self.reading.tokens if each.role not in Role.MARK}
        is_apart = any(
            language.has("asks_when", clause) and all(each.typed not in clause for each in strange)
            for clause in clauses
        )
        is_bare = is_apart or not strange
        asks = self._has("whereabouts") or (self._has("shows_cart") and self.reading.question)
        is_kept = self._has("keeps_order") and self._has("cancels") and not self.reading.strange
        is_placed = self.cart.previous and not (self.cart.lines or self._follows(SHOW_MENU))
        is_wish = (
            (self.reading.roles & Role.ORDERING and not is_apart)
            or self._names_food
            or self._has("starts_order")
        )
        return bool(is_placed and (is_kept or (asks and is_bare and not is_wish))) and not is_queued(self.ctx)

    @property
    def _asks_of_other_options(self) -> bool:
        """As "and a small?" does after a price."""
        roles = self.reading.roles
        small = Role.SEAM | Role.WITH | Role.NOT | Role.THE | Role.NUMBER
        is_bare = Role.OPTION in roles and roles in Role.OPTION | small
        is_counted = any(each.is_count for each in self.reading.tokens[:2])
        is_asked = has_question_mark(self.text) and not self.reading.name
        return is_asked and is_bare and not is_counted

    @property
    def _is_only_a_dish(self) -> bool:
        """Shaped like an order for something that we lack: "flat white", "chai with oat milk please"."""
        reading, language = self.reading, self.ctx.language
        said = [
            each
            for each in reading.tokens
            if each.role not in Role.MARK and not language.has("courtesy", each.typed)
        ]
        is_shaped = roles_of(said[:1]) is Role.UNKNOWN and roles_of(said) in _IN_A_DISH
        if not is_shaped or reading.chatter_words or self.cart.lines or any(map(self._has, _OF_NO_DISH)):
            return False
        is_bare = (
            len(said) <= _LONGEST_BARE_DISH and roles_of(said) is Role.UNKNOWN and not self.cart.previous
        )
        return (
            is_bare or self._has("asks_politely") or (len(reading.strange_runs) > 1 and self._has("allergen"))
        )

    @property
    def _is_beyond_the_menu(self) -> bool:
        """The menu says nothing of when a dish is served, or of the wifi."""
        strange = self.reading.strange
        is_of_no_food = strange and not (
            self._names_food
            or self._names_a_section
            or any(map(self._has, ("whole_menu", "any_dish", "points_back")))
        )
        is_of_no_food = is_of_no_food and all(self.lexicon.is_talk(each.plain) for each in strange)
        is_of_when = self._has("asks_if_still") and bool(self.reading.question)
        return self._has("complains") or is_of_when or bool(is_of_no_food)

    @property
    def _is_an_unasked_yes(self) -> bool:
        is_unasked = not (self.ctx.state.waiting or self.ctx.state.offered_person)
        return is_unasked and bool(yes_or_no(self.text, self.ctx.language))

    @property
    def _states_an_allergy(self) -> bool:
        return allergies.states_one(self.reading.tokens, self.lexicon)

    @property
    def _only_denies_an_allergy(self) -> bool:
        """The order then goes on from where it was."""
        is_more = self.reading.question or self._has("complains") or (self._is_a_remark and self._adds_food)
        return not is_more and denials.denies_one(self.reading.tokens, self.lexicon)

    @property
    def _is_about_diets(self) -> bool:
        return self._states_an_allergy or allergies.names_a_diet(self.reading.tokens, self.lexicon)

    @property
    def _adds_food(self) -> bool:
        return any(each.do == "add" and self.lexicon.items(each.item) for each in self.reading.changes)

    @property
    def _names_a_section(self) -> bool:
        words = (word for token in self.reading.tokens if not token.entries for word in token.plain)
        return any(map(self.lexicon.is_a_kind, words))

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
