"""The refund rules of desk.toml, applied to one request."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from decimal import Decimal

from deskhand.config.settings import ReasonRules, TypeRules, topic_key
from deskhand.core.context import Context
from deskhand.core.results import Refused
from deskhand.language import Phrase, values
from deskhand.money import Money
from deskhand.skills.shop import items, products, wishes
from deskhand.skills.shop.ledger import Balance
from deskhand.skills.shop.orders import Line, Order
from deskhand.skills.shop.references import catalogue_of
from deskhand.skills.shop.subject import without_order_names

_ROUGHLY = Decimal("0.9")

# Goods that never came cannot be sent back, and only staff can ask the carrier.
_REASONS = {"not_received": ReasonRules(to_staff=True, return_first=False)}


@dataclass(frozen=True)
class Terms:
    """What the rules allow."""

    balance: Balance
    units: Counter[str]
    amount: Money
    reason: str | None
    return_first: bool

    last_day: date
    why_approval: Phrase | None
    second_factor: bool

    @property
    def is_all(self) -> bool:
        return self.units == self.balance.units_left


def assess(ctx: Context, order: Order, said: str, quantity: int | None, given_reason: str | None) -> Terms:
    """Raises `Refused`, with the rule, if there can be no refund."""
    with ctx.reading() as db:
        balance, types = Balance.of(db, order), products.types_of(db, catalogue_of(ctx), order.lines)
    if not balance.left:
        raise Refused(_nothing_left(balance))
    wish = _reading(ctx, said)
    if wish.language.has("part_refund", said):
        raise Refused(Phrase("refund.only_whole_items"))
    # In "my kettle order came broken", it is still the kettle that is broken.
    asked = (
        said if wishes.is_faulted(wish, said) else without_order_names(said, [*order.lines], wish.language)
    )
    units = items.wanted_units(wish, order.lines, balance.units_left, asked, quantity)
    reason = wishes.known_reason(_reading(ctx, given_reason), given_reason) if given_reason else None
    amount = balance.worth(units)
    goods = [
        _Good(ctx, order, line, types.get(line.key, ""), reason) for line in order.lines if line.key in units
    ]
    goods = goods or [_Good(ctx, order, None, "", reason)]
    has_left = order.status not in ("placed", "cancelled")
    if has_left:
        _refuse_any(goods)
    if not amount.minor:
        raise Refused(Phrase("refund.free"))
    if _wants_a_part(wish, said, amount, [line.price for line in order.lines if line.key in units]):
        raise Refused(Phrase("refund.only_whole_items"))
    in_all = Money(balance.refunded + amount.minor, amount.currency)
    return Terms(
        balance,
        units,
        amount,
        reason,
        return_first=has_left and any(good.return_first for good in goods),
        last_day=min(good.last_day for good in goods),
        why_approval=_why_approval(ctx, balance, in_all, goods),
        second_factor=_is_above(ctx, in_all, ctx.settings.refunds.second_factor_above),
    )


def unused(reason: str | None) -> Phrase | str:
    """Goods are wanted back unused, unless something was wrong with them."""
    return Phrase("refund.unused") if reason in (None, "changed_mind") else ""


def _reading(ctx: Context, said: str) -> Context:
    """The customer's words may be from before a change of language."""
    language = ctx.languages[ctx.languages.heard(said) or ctx.language.code]
    return ctx if language is ctx.language else replace(ctx, language=language)


@dataclass(frozen=True)
class _Good:
    """One line under the rules. Its reason overrides its type, and its type the defaults."""

    ctx: Context
    order: Order
    line: Line | None
    type: str
    reason: str | None

    @property
    def reason_rules(self) -> ReasonRules:
        return (_REASONS | self.ctx.settings.refunds.reasons).get(self.reason or "", ReasonRules())

    @property
    def return_first(self) -> bool:
        own = (each.return_first for each in self._overrides() if each.return_first is not None)
        return next(own, self.ctx.settings.refunds.return_first)

    @property
    def window(self) -> int:
        own = (each.window_days for each in self._overrides() if each.window_days is not None)
        return next(own, self.ctx.settings.refunds.window_days)

    @property
    def last_day(self) -> date:
        return self._start[1].date() + timedelta(days=self.window)

    @property
    def is_late(self) -> bool:
        return self.ctx.asked_at.astimezone(self.order.placed_at.tzinfo).date() > self.last_day

    @property
    def refusal(self) -> Phrase | None:
        rules, name = self.ctx.settings.refunds, self.line.name if self.line else self.order.number
        if any(self._is_type(each) for each in rules.final_sale):
            return Phrase("refund.final_sale", name=name)
        if self.is_late:
            since = Phrase(f"refund.since_{self._start[0]}")
            return Phrase("refund.window", name=name, days=self.window, since=since, day=self.last_day)
        return None

    @property
    def _start(self) -> tuple[str, datetime]:
        """What the window runs from. With no date of delivery, the earliest that it can have been."""
        later = (("delivery", self.order.delivered_at), ("dispatch", self.order.shipped_at))
        known = [(name, moment) for name, moment in later if moment]
        return (
            known[0]
            if known and self.ctx.settings.refunds.window_from == "delivery"
            else ("order", self.order.placed_at)
        )

    def _overrides(self) -> list[TypeRules]:
        types = self.ctx.settings.refunds.types
        return [self.reason_rules, *(rules for name, rules in types.items() if self._is_type(name))]

    def _is_type(self, name: str) -> bool:
        """ "Gift card" is "Gift Cards". Any level of "Clothing > Shirts" will do, or the product's name."""
        plural = self.ctx.languages.own.tables["shop"]["plural"]
        levels = [*self.type.replace(">", ",").split(","), self.line.product if self.line else ""]
        return topic_key(name).removesuffix(plural) in {
            topic_key(level).removesuffix(plural) for level in levels
        }


def _wants_a_part(ctx: Context, said: str, amount: Money, prices: list[Money]) -> bool:
    """ "$100 back for the scratch" is for staff to weigh, and must not become a refund of everything."""
    named = [price.amount for price in values.prices(said, ctx.language)]
    is_a_price = any(abs(each - price.amount) < 1 for each in named for price in prices)
    return bool(named) and not is_a_price and max(named) < amount.amount * _ROUGHLY


def _refuse_any(goods: list[_Good]) -> None:
    refusal = next((good.refusal for good in goods if good.refusal), None)
    allowed = [good.line.name for good in goods if good.line and not good.refusal]
    if refusal:
        raise Refused(Phrase(refusal.key, **refusal.values | {"rest": _rest(allowed)}))


def _rest(allowed: list[str]) -> Phrase | str:
    return Phrase("refund.the_rest", names=allowed) if allowed else ""


def _nothing_left(balance: Balance) -> Phrase:
    number = balance.order.number
    if any(each.stage.status == "pending" for each in balance.made):
        return Phrase("refund.already_pending", number=number)
    return Phrase("refund.already" if balance.refunded else "refund.unpaid", number=number)


def _why_approval(ctx: Context, balance: Balance, in_all: Money, goods: list[_Good]) -> Phrase | None:
    limit = ctx.settings.refunds.approve_above
    given = ctx.languages.own.name(goods[0].reason or "")
    reason = Phrase("why.reason", reason=given) if goods[0].reason_rules.to_staff else None
    also = Phrase("why.also", why=reason) if reason else ""
    if limit is None:
        return Phrase("why.no_limit", also=also)
    if _is_above(ctx, in_all, limit):
        return Phrase("why.above", total=in_all, limit=Money.of(limit, ctx.settings.currency), also=also)
    if reason:
        return reason
    if balance.is_in_doubt:
        return Phrase("why.refunded_elsewhere")
    if balance.order.status == "cancelled":
        return Phrase("why.cancelled")
    # The goods never left, so no window can refuse it. But the record may just be out of date.
    return Phrase("why.old") if any(good.is_late for good in goods) else None


def _is_above(ctx: Context, amount: Money, limit: Decimal | None) -> bool:
    """An amount in another currency cannot be compared, and so counts as above any limit."""
    return limit is not None and (amount.currency != ctx.settings.currency or amount.amount > limit)
