"""Which of several orders a customer means, so that they are asked only when it is really open."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated

from deskhand.core.choices import names_a_record, terms_among
from deskhand.core.context import Context
from deskhand.core.hints import Narrow, Unless
from deskhand.language.language import plain
from deskhand.skills.shop.ledger import Balance
from deskhand.skills.shop.orders import Order
from deskhand.skills.shop.references import OWN_ORDER, TRACKABLE_ORDER, my_orders
from deskhand.skills.shop.subject import bought, goods_meant, goods_named, matter, only_keeps, subject
from deskhand.skills.shop.wishes import is_about_goods_in_hand, only_remarks

_Test = Callable[[Order], bool]


def _described(ctx: Context, said: str, orders: list[Order]) -> list[Order]:
    language = ctx.language
    if names_a_record(said, language):
        return orders
    lines = bought(ctx)
    if amended := _being_trimmed(ctx, said):
        return amended
    # "To my office" is a place, and not the office chair.
    if language.has("to_a_place", said) and not goods_named(said, lines, language):
        orders = my_orders(ctx)
    variants = {term for line in lines for term in language.terms(line.name) if term.isalpha()}
    # "The black one" is a variant of what was just named, and not whatever else is black.
    if terms_among(said, variants, language) and subject(ctx, said, lines) and not ctx.state.waiting:
        orders = _sifted(my_orders(ctx), [_holds_goods(ctx, said)])
    days = {int(day) for day in re.findall(language.tables["shop"]["day_of_month"], plain(said))}
    tests: list[_Test] = [lambda order: order.placed_at.day in days]
    if language.has("still_to_come", said):
        tests += [lambda order: order.status in ("placed", "shipped"), _is_undispatched]
    elif language.has("has_come", said):
        tests += [_has_left, lambda order: order.status == "delivered"]
    elif language.has("called_off", said):
        tests += [lambda order: order.status == "cancelled"]
    return _sifted(orders, tests)


def _being_trimmed(ctx: Context, said: str) -> list[Order]:
    """To a read-back of several goods, "not the boots" takes one off it and means no other order."""
    waiting = ctx.state.waiting
    number = waiting.arguments.get("order") if waiting and waiting.action else None
    return [
        order
        for order in (my_orders(ctx) if number else [])
        if order.number == number and len(order.lines) > 1 and only_keeps(said, [*order.lines], ctx.language)
    ]


def _to_track(ctx: Context, said: str, orders: list[Order]) -> list[Order]:
    changes = ctx.language.has("changes_order", said)
    return _sifted(
        orders, [_holds_goods(ctx, said), _is_live, lambda order: changes and _is_undispatched(order)]
    )


def _to_send_back(ctx: Context, said: str, orders: list[Order]) -> list[Order]:
    with ctx.reading() as db:
        balances = {order.number: Balance.of(db, order) for order in orders}
    is_in_hand = is_about_goods_in_hand(ctx, f"{subject(ctx, said, bought(ctx)) or ''}. {said}")
    return _sifted(
        orders,
        [
            _holds_goods(ctx, said),
            lambda order: balances[order.number].left > 0,
            lambda order: is_in_hand and _has_left(order),
            lambda order: _was_just_discussed(ctx, said, order) and not balances[order.number].made,
        ],
    )


def _to_change(ctx: Context, said: str, orders: list[Order]) -> list[Order]:
    """If none can be changed any more, there is no point in choosing. The newest will show why."""
    meant = _sifted(orders, [_holds_goods(ctx, said), _is_live])
    open_ = [order for order in meant if _is_undispatched(order)] or meant[:1]
    return _sifted(open_, [lambda order: _was_just_discussed(ctx, said, order)])


def _sifted(orders: list[Order], tests: Iterable[_Test]) -> list[Order]:
    """Those that pass each test in turn. A test that none passes tells nothing."""
    for test in tests:
        orders = [order for order in orders if test(order)] or orders
    return orders


def _holds_goods(ctx: Context, said: str) -> _Test:
    meant = goods_meant(ctx, said, bought(ctx))
    return lambda order: any(line in meant for line in order.lines)


def _was_just_discussed(ctx: Context, said: str, order: Order) -> bool:
    # "The whole order" leaves the goods just named, but not their order.
    is_same = ctx.language.has("whole_order", said) or goods_named(said, [*order.lines], ctx.language)
    is_new = ctx.language.has("new_subject", said) and not is_same
    return order.number == ctx.state.focus.get("order") and bool(matter(ctx, said)) and not is_new


def _is_live(order: Order) -> bool:
    return order.status != "cancelled"


def _is_undispatched(order: Order) -> bool:
    return order.status == "placed"


def _has_left(order: Order) -> bool:
    return order.status not in ("placed", "cancelled")


OrderRef = Annotated[Order, OWN_ORDER, Narrow(_described, _to_send_back), Unless(only_remarks)]
OpenOrder = Annotated[Order, OWN_ORDER, Narrow(_described, _to_change), Unless(only_remarks)]
TrackableOrder = Annotated[Order, TRACKABLE_ORDER, Narrow(_described, _to_track)]
