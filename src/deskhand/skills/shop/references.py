"""How a customer gets at an order: among their own, or as a guest by its number and e-mail address."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from deskhand.core.choices import names_a_record
from deskhand.core.context import Context, once_a_turn
from deskhand.core.customers import Customer
from deskhand.core.identity import attempts
from deskhand.core.parameters import OneOf
from deskhand.core.replica import require_fresh
from deskhand.core.results import Refused, Unverified
from deskhand.language import Phrase
from deskhand.language.language import plain
from deskhand.language.values import emails, without_emails
from deskhand.skills.shop import products
from deskhand.skills.shop.orders import Order
from deskhand.skills.shop.service import Shop

_ITEMS_NAMED = 3
_MOST_TERMS = 20
_GUEST_MISSES = 10
_GUEST_NUMBERS = 3


def verified(ctx: Context) -> Customer:
    if ctx.customer is None:
        raise Unverified
    return ctx.customer


def catalogue_of(ctx: Context) -> products.Products:
    return ctx.services.get(products.Products) or products.OwnProducts()


def in_catalogue(ctx: Context, terms: Sequence[str]) -> Sequence[products.Match]:
    """Several tools weigh the same words, and a search reads the whole catalogue."""

    def search() -> Sequence[products.Match]:
        with ctx.reading() as db:
            return catalogue_of(ctx).search(db, list(dict.fromkeys(terms))) if terms else []

    return once_a_turn(ctx, (in_catalogue, frozenset(terms)), search)


def my_orders(ctx: Context) -> list[Order]:
    """Read afresh each time, since the rules go by them and an action in this turn may have changed one."""
    require_fresh(ctx)
    with ctx.reading() as db:
        found = ctx.service(Shop).orders.of_customer(db, verified(ctx))
    zone = ZoneInfo(ctx.settings.staff.timezone)
    return sorted(
        (_in_zone(order, zone) for order in found),
        key=lambda order: (order.placed_at, order.number),
        reverse=True,
    )


def my_order(ctx: Context, number: str) -> Order:
    return next(order for order in my_orders(ctx) if order.number == number)


def owns(shop: Shop, db: Connection, customer: Customer, number: str) -> bool:
    return bool(_numbered(shop, db, customer, [number]))


def goods(order: Order) -> list[Phrase | str]:
    names = list(dict.fromkeys(line.product for line in order.lines))
    if len(names) <= _ITEMS_NAMED:
        return [*names] or [Phrase("order.no_items")]
    return [*names[: _ITEMS_NAMED - 1], Phrase("order.more_items", count=len(names) - _ITEMS_NAMED + 1)]


def label(order: Order) -> Phrase:
    return Phrase(
        "order.label", number=order.number, goods=goods(order), total=order.total, day=order.placed_at.date()
    )


def _in_zone(order: Order, zone: ZoneInfo) -> Order:
    """Days are told, and windows counted, by the shop's own clock."""
    moments = {name: getattr(order, name) for name in ("placed_at", "shipped_at", "delivered_at")}
    return replace(order, **{name: moment.astimezone(zone) for name, moment in moments.items() if moment})


def _number(order: Order) -> str:
    return order.number


def _about(order: Order) -> str:
    return " ".join(f"{line.name} {line.sku}" for line in order.lines)


def _names_goods(ctx: Context, text: str) -> bool:
    """ "The keyboard" is something bought, and "a keyboard" is not."""
    pointed = re.findall(rf"{ctx.language.marker('definite')} (?=((?:\w+ ?){{1,4}}))", plain(text))
    said = " ".join(pointed)
    return any(_has_a_whole_name(ctx, each) for each in (said, ctx.language.in_catalogue_words(said)))


def _has_a_whole_name(ctx: Context, text: str) -> bool:
    own = ctx.languages.own
    heard = own.terms(text)[:_MOST_TERMS]
    names = {each.product.name for each in in_catalogue(ctx, heard) if each.named}
    return any(terms and set(terms) <= set(heard) for terms in map(own.terms, names))


def _trackable(ctx: Context) -> list[Order]:
    if ctx.customer:
        return [] if ctx.customer.closed else my_orders(ctx)
    email = ctx.sender or next((found[-1].lower() for text in ctx.heard if (found := emails(text))), None)
    numbered = next((text for text in ctx.heard if names_a_record(text, ctx.language)), None)
    # Without a key, a brain is only weighing the tool, and that must not use up a guess.
    if not (email and numbered and ctx.idempotency_key):
        raise Unverified(Phrase("order.guest_email" if numbered else "order.guest"))
    require_fresh(ctx)
    numbers = re.findall(r"\d{3,}", without_emails(numbered))[:_GUEST_NUMBERS]
    subject, within = f"order of {email}", timedelta(minutes=ctx.settings.identity.lock_minutes)
    with ctx.database.writing() as db:
        is_spent = attempts.are_spent(db, subject, _GUEST_MISSES, within, ctx.now)
        found_orders = (
            [] if is_spent else _numbered(ctx.service(Shop), db, Customer(email, email=email), numbers)
        )
        if not (found_orders or is_spent):
            attempts.count(db, [subject], ctx.now)
    if not found_orders:
        not_found = "email.no_order" if ctx.sender else "order.guest_not_found"
        raise Refused(Phrase("order.guest_spent" if is_spent else not_found))
    # One at most, since a choice between several would show what is in them.
    return found_orders[:1]


def _numbered(shop: Shop, db: Connection, customer: Customer, numbers: Sequence[str]) -> list[Order]:
    is_only_an_address = customer.email is not None and customer.id == customer.email
    holders = (shop.customers.with_email(db, customer.id) if is_only_an_address else []) or [customer]
    return [
        order
        for holder in holders
        for order in shop.orders.of_customer(db, holder)
        if max(re.findall(r"\d+", order.number), key=len, default="").lstrip("0")
        in {n.lstrip("0") for n in numbers}
    ]


OWN_ORDER = OneOf(my_orders, label, _number, _about, _names_goods)
TRACKABLE_ORDER = OneOf(_trackable, label, _number, _about, _names_goods)
