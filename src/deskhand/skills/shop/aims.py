"""Which tool a message about the customer's own goods is for. Examples cannot know what those are called."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from deskhand.core.choices import names_a_record, terms_among
from deskhand.core.context import Context, once_a_turn
from deskhand.core.names import ActionStatus
from deskhand.core.results import Stop
from deskhand.core.tools import Fit, Recogniser
from deskhand.language.asking import only_asks
from deskhand.language.questions import is_question
from deskhand.skills.shop import ledger
from deskhand.skills.shop.addresses import is_whole, read_address
from deskhand.skills.shop.ledger import Refund, Stage
from deskhand.skills.shop.leftovers import for_exchange
from deskhand.skills.shop.orders import Line
from deskhand.skills.shop.references import in_catalogue, my_orders, verified
from deskhand.skills.shop.subject import bought, goods_meant, goods_named
from deskhand.skills.shop.wishes import (
    all_the_order,
    asks_for,
    complains,
    declines,
    grumbles,
    known_reason,
    misses_money,
    seeks_assurance,
)

_SHORT_TERMS, _MOST_TERMS = 4, 40


class Aim(Enum):
    EXCHANGE = auto()
    FOLLOW_REFUND = auto()
    RULES = auto()
    TRACK = auto()
    REDIRECT = auto()
    TAKE_OFF = auto()
    PUT_RIGHT = auto()


def aimed_at(aim: Aim) -> Recogniser:
    def recognises(ctx: Context, text: str) -> Fit:
        key = (Aim, text, ctx.customer is None, ctx.state.waiting is None)
        found, fit = once_a_turn(ctx, key, _Message(ctx, text).aim)
        # A likely fit would silence the signs that a person is wanted.
        most = Fit.POSSIBLE if ctx.language.has("anybody", text) else Fit.LIKELY
        return min(Fit(fit), most) if found is aim else Fit.NONE

    return recognises


@dataclass
class _Message:
    ctx: Context
    text: str

    def aim(self) -> tuple[Aim | None, Fit]:
        tests: dict[Aim, Callable[[], Fit]] = {
            Aim.FOLLOW_REFUND: self._follows_a_refund,
            Aim.EXCHANGE: self._wants_another,
            Aim.RULES: self._asks_the_rules,
            Aim.REDIRECT: self._has_moved,
            Aim.TAKE_OFF: self._takes_off,
            Aim.TRACK: self._asks_after_goods,
            Aim.PUT_RIGHT: self._finds_fault,
        }
        waiting = self.ctx.state.waiting
        # What is said to a question of ours is mostly its answer.
        if waiting:
            asides: tuple[Aim, ...] = (Aim.RULES, Aim.TRACK) if waiting.action and self._only_asks else ()
            asides = (Aim.TAKE_OFF,) if waiting.tool == "check_return" else asides
            asides = (Aim.TRACK,) if self._chases else asides
            if waiting.tool == "cancel_order" and waiting.action:
                tests[Aim.TAKE_OFF], asides = self._wants_all, (Aim.TAKE_OFF, *asides)
            if waiting.tool == "change_address" and not waiting.choices and not waiting.proof:
                tests[Aim.REDIRECT], asides = self._gives_an_address, (*asides, Aim.REDIRECT)
            is_open = waiting.tool != "exchange_item" and not waiting.proof
            tests = {aim: tests[aim] for aim in (Aim.EXCHANGE, *asides) if is_open}
        try:
            return next(((aim, fit) for aim, test in tests.items() if (fit := test())), (None, Fit.NONE))
        except Stop:
            return None, Fit.NONE  # If a tool is called, the gate meets the same stop and explains it.

    def _follows_a_refund(self) -> Fit:
        if self.ctx.customer is None or self._has("return_window"):
            return Fit.NONE
        if self._has("sending_back"):
            due = {key for each in self._refunds if each.stage is Stage.AWAITING_GOODS for key in each.units}
            return _likely(due and (not self._named or any(line.key in due for line in self._named)))
        if self._has("turned_down") and self._requests(ActionStatus.REFUSED):
            return Fit.LIKELY
        asks_when = self._has("when") and self._has("money") and self._has("speaker")
        is_missed = self._follows("refund_status", "order_status") and misses_money(
            self.text, self.ctx.language
        )
        if not (asks_when or is_missed or self._has("chases_refund") or self._has("not_credited")):
            return _possible(self._has("double_charge"))
        has_any = self._refunds or any(
            order.refunded and order.refunded.minor for order in my_orders(self.ctx)
        )
        return _likely(has_any or self._requests(ActionStatus.AWAITING_STAFF))

    def _wants_another(self) -> Fit:
        if (
            self._follows("exchange_item")
            and self._has("when")
            and not (self._wants_money or self._has("the_order"))
        ):
            return _likely(self._has("points_back") or self._has("exchanges"))
        if self._only_asks or self._wants_money or self._has("wondering") or self._is_of_an_address:
            return Fit.NONE
        if self._has("passes_on") and for_exchange(self.ctx, self.text):
            return Fit.LIKELY
        if asks_for("exchanges", self.text, self.ctx.language):
            return _likely(self._meant or ("order" in self.ctx.state.focus and self._has("points_back")))
        names_another = self._has("would_take") or (self._has("prefers") and self._has("proposes"))
        if names_another and self._named and (self._has("misfit") or self._reason == "wrong_item"):
            return Fit.LIKELY
        if (self._has("working_one") or self._changes_to_another) and self._names_its_like:
            return Fit.LIKELY
        was_offered = self._follows("check_return")
        is_short = len(self.ctx.language.terms(self.text)) <= _SHORT_TERMS
        return _likely(was_offered and is_short and self._has("prefers") and not self._has("part_refund"))

    def _asks_the_rules(self) -> Fit:
        if not self._has("return_window") or self._named or names_a_record(self.text, self.ctx.language):
            return Fit.NONE
        return _possible(any(self.ctx.language.has("money_back", each) for each in self.ctx.heard[:2]))

    def _has_moved(self) -> Fit:
        is_wanted = self._has("has_moved") and not (self._only_asks or self._wants_money)
        return _likely(is_wanted and self._is_undispatched(self._named))

    def _gives_an_address(self) -> Fit:
        language = self.ctx.language
        address = None if is_question(self.text, language) else read_address(self.ctx, self.text)
        is_piece = self._has("address_part") or self._has("street")
        return _possible(address and (is_piece or is_whole(address, language)))

    def _takes_off(self) -> Fit:
        last = self.ctx.state.last_call
        # With nothing under way to drop, "cancel that" is about the order just looked at.
        if last and last.tool == "order_status" and self.ctx.language.starts_with("cancels_it", self.text):
            return Fit.LIKELY
        if asks_for("halts", self.text, self.ctx.language) and not self._only_asks:
            return _likely(self._meant or self._has("the_order") or self._has("points_back"))
        is_wanted = asks_for("takes_off", self.text, self.ctx.language) and not self._only_asks
        is_of_goods = (
            self._named or self.ctx.state.waiting or self._has("the_order") or self._has("points_back")
        )
        return _likely(is_wanted and is_of_goods and self._is_undispatched(self._meant))

    def _wants_all(self) -> Fit:
        return _possible(all_the_order(self.text, self.ctx.language))

    def _asks_after_goods(self) -> Fit:
        if self._wants_money:
            return Fit.NONE
        still_wants = self._is_checking or declines("money_back", self.text, self.ctx.language)
        if self._chases or (self._named and still_wants and not complains(self.ctx, self.text)):
            return Fit.LIKELY
        if self._has("changes_order") and not self._is_of_an_address:
            return _likely(
                self._has("own") and (self.ctx.customer or not is_question(self.text, self.ctx.language))
            )
        if self.ctx.language.starts_with("acquired", self.text) and self._has("but_not"):
            return _likely(self._named)
        is_timing = self._has("hurries") or (self._has("arrives") and (self._only_asks or self._has("when")))
        is_timing |= self._has("when") and self._has("ships")
        would_hasten = self._has("carriage") and self._has("asks_you") and not self._only_asks
        if self._follows("order_status") and (would_hasten or (is_timing and self._has("points_back"))):
            return Fit.LIKELY
        if not (is_timing or self._has("did_i_order") or self._reason == "not_received"):
            return _possible(len(self.text.split()) == 1 and names_a_record(self.text, self.ctx.language))
        if self._named or (self._has("did_i_order") and self._is_about_an_order):
            return Fit.LIKELY
        return _possible(self._meant or self._is_about_an_order)

    def _finds_fault(self) -> Fit:
        if self._wants_money:
            return Fit.NONE
        if not complains(self.ctx, self.text):
            return _possible(
                self._meant
                if self._has("return_window")
                else grumbles(self.text, self._named, self.ctx.language)
            )
        # The examples take broken goods straight to a refund, and an article may answer a question.
        if self._named and not (self._only_asks or self._reason == "damaged"):
            return Fit.LIKELY
        was_sent = self._bought and self._has("was_sent")
        # "My password doesn't work" is not about the goods named before it.
        is_of_goods = self._named or (self._meant and not self._has("points_at"))
        return _possible(is_of_goods or was_sent or self._has("the_order") or self._names_a_product)

    def _follows(self, *tools: str) -> bool:
        last = self.ctx.state.last_call
        return last is not None and last.tool in tools and not self.ctx.state.waiting

    @property
    def _changes_to_another(self) -> bool:
        is_elsewhere = self.ctx.state.waiting or self._follows("change_address", "find_products")
        is_of_delivery = self._has("carriage") or read_address(self.ctx, self.text)
        return self._has("changes_to") and not (is_elsewhere or is_of_delivery)

    @property
    def _names_its_like(self) -> bool:
        """As "a working laptop" and "the lighter one" do, and "a working link" does not."""
        language = self.ctx.language
        own = set(language.terms(" ".join(line.product for line in self._meant)))
        return bool(own and (self._has("after_variant") or terms_among(self.text, own, language)))

    @property
    def _chases(self) -> bool:
        return asks_for("chases_parcel", self.text, self.ctx.language)

    @property
    def _is_checking(self) -> bool:
        is_of_its_fate = any(map(self._has, ("arrives", "ships", "still_stands")))
        return is_of_its_fate and seeks_assurance(self.text, self.ctx.language)

    @property
    def _is_of_an_address(self) -> bool:
        return asks_for("an_address", self.text, self.ctx.language)

    @property
    def _is_about_an_order(self) -> bool:
        return self._has("the_order") or ("order" in self.ctx.state.focus and self._has("points_back"))

    @property
    def _names_a_product(self) -> bool:
        """What a visitor has bought is not known until they have proved who they are."""
        if self.ctx.customer:
            return False
        terms = self.ctx.languages.own.terms(self.ctx.language.in_catalogue_words(self.text))
        found = in_catalogue(self.ctx, terms[:_MOST_TERMS])
        lines = [Line(each.product.name, 1, each.product.price) for each in found if each.named]
        return bool(goods_named(self.text, lines, self.ctx.language))

    def _is_undispatched(self, lines: list[Line]) -> bool:
        orders = my_orders(self.ctx) if lines else []
        return any(line in lines for order in orders if order.status == "placed" for line in order.lines)

    def _requests(self, status: ActionStatus) -> bool:
        with self.ctx.reading() as db:
            return bool(ledger.put_to_staff(db, verified(self.ctx).id, status))

    def _has(self, marker: str) -> bool:
        return self.ctx.language.has(marker, self.text)

    @cached_property
    def _refunds(self) -> list[Refund]:
        with self.ctx.reading() as db:
            return ledger.of_customer(db, verified(self.ctx).id)

    @cached_property
    def _bought(self) -> list[Line]:
        return bought(self.ctx)

    @cached_property
    def _named(self) -> list[Line]:
        return goods_named(self.text, self._bought, self.ctx.language)

    @cached_property
    def _meant(self) -> list[Line]:
        return self._named or goods_meant(self.ctx, self.text, self._bought)

    @cached_property
    def _reason(self) -> str | None:
        return known_reason(self.ctx, self.text)

    @cached_property
    def _wants_money(self) -> bool:
        language = self.ctx.language
        return asks_for("money_back", self.text, language) and not declines("money_back", self.text, language)

    @cached_property
    def _only_asks(self) -> bool:
        return only_asks(self.text, self.ctx.language) or self._is_checking


def _likely(holds: object) -> Fit:
    return Fit.LIKELY if holds else Fit.NONE


def _possible(holds: object) -> Fit:
    return Fit.POSSIBLE if holds else Fit.NONE
