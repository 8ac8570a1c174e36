"""Where orders are, and what can still be changed about them."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, JsonValue

from deskhand.config import Priority
from deskhand.core import conversations, handoff
from deskhand.core.cards import Card
from deskhand.core.context import Context, Tx
from deskhand.core.names import Outcome
from deskhand.core.parameters import Question, Read
from deskhand.core.results import Ask, Plan, Refused, Result
from deskhand.core.tickets import Ticket
from deskhand.core.tools import action, tool
from deskhand.language import Phrase
from deskhand.money import Money
from deskhand.skills.shop import cancelling
from deskhand.skills.shop.ledger import Balance
from deskhand.skills.shop.orders import Order, OwnOrders
from deskhand.skills.shop.references import OrderRef, TrackableOrder, goods, label, my_order, my_orders
from deskhand.skills.shop.service import Shop

_MOST_LISTED = 10
_LEAST_ADDRESS_WORDS = 3


@tool(verified=True)
def order_history(ctx: Context) -> Result:
    """List the customer's orders."""
    orders = my_orders(ctx)
    shown = orders[:_MOST_LISTED]
    if not shown:
        return Result(Phrase("order.none"), [])
    lines = [
        ctx.say(Phrase("order.entry", place=place, label=label(order), status=_standing(ctx, order)))
        for place, order in enumerate(shown, 1)
    ]
    key = "order.history" if len(orders) == len(shown) else "order.history_latest"
    words = Phrase(key, listed="\n".join(lines), shown=len(shown), count=len(orders))
    return Result(
        words,
        [_as_data(order) for order in shown],
        listed=tuple(order.number for order in shown),
        cards=[_card(ctx, order, line) for order, line in zip(shown, lines, strict=True)],
    )


@tool
def order_status(ctx: Context, order: TrackableOrder) -> Result:
    """Say where an order is, with its tracking number."""
    tracking = Phrase("order.tracking", tracking=order.tracking) if order.tracking else None
    if order.status == "shipped" and not tracking:
        tracking = Phrase("order.no_tracking")
    if order.status == "placed" and cancelling.is_under_way(ctx, order):
        tracking = Phrase("cancelling.also")
    # A number and an address can both be guessed, so a guest learns this much and no more.
    if ctx.customer is None:
        data: JsonValue = {"number": order.number, "status": order.status, "tracking": order.tracking}
        return Result(
            ctx.say(Phrase(f"order.is_{order.status}", order=order.number, when=""), tracking), data
        )
    moment = {"shipped": order.shipped_at, "delivered": order.delivered_at}.get(order.status)
    named = Phrase("order.named", number=order.number, goods=goods(order))
    where = Phrase(
        f"order.is_{order.status}", order=named, when=Phrase("order.on", day=moment.date()) if moment else ""
    )
    return Result(ctx.say(where, tracking), _as_data(order), record=order.number, cards=[_card(ctx, order)])


def _read_address(ctx: Context, text: str) -> str | None:
    """What follows "to" or "is", if it has a house number or a postcode and enough words to be an address."""
    lead = rf"(?:^|{ctx.language.marker('leads_address')}:?\s|:\s)\s*"
    starts = [found.end() for found in re.finditer(lead, text[:500], re.I)]
    for start in reversed(starts):
        address = re.sub(
            rf"(?i)(?:[\s,.]+{ctx.language.marker('after_address')}.*)?[\s.,?!]*$",
            "",
            text[start : start + 300],
        )
        is_long = len(address.split()) >= _LEAST_ADDRESS_WORDS
        if is_long and re.search(r"\d", address) and not ctx.language.has("not_an_address", address):
            return address
    return None


Address = Annotated[str, Read(_read_address), Question(Phrase("order.which_address")), Field(max_length=300)]


@dataclass(frozen=True)
class Redirection:
    order: str
    address: str


def plan_redirection(ctx: Context, order: OrderRef, address: Address = "") -> Plan[Redirection]:
    check_not_dispatched(ctx, order, "redirect")
    if is_kept_outside(ctx) and not ctx.settings.staff.enabled:
        raise Refused(Phrase("order.address_no_staff"))
    # Anything typed after the question lands here, so it must at least have a number or two commas.
    if len(address.split()) < _LEAST_ADDRESS_WORDS or not re.search(r"\d|,.*,", address):
        raise Ask(Phrase("order.which_address"), argument="address")
    facts = Redirection(order.number, " ".join(address.split()))
    read_back = Phrase(
        "order.read_back_address", number=order.number, goods=goods(order), address=facts.address
    )
    return Plan(facts, read_back, record=order.number)


@action(plan=plan_redirection, verified=True)
def change_address(tx: Tx, facts: Redirection) -> Result:
    """Change the delivery address of an order that has not been dispatched."""
    data: JsonValue = {"order": facts.order, "address": facts.address}
    tell_warehouse(tx, Phrase("warehouse.address", number=facts.order, address=facts.address))
    if is_kept_outside(tx):
        # Such a system wants street, town and country apart, and a wrong guess would misdirect a parcel.
        passed = Phrase("order.address_passed", number=facts.order, address=facts.address)
        return Result(passed, data, outcome=Outcome.ROUTE, record=facts.order)
    tx.service(Shop).orders.change_address(tx.db, my_order(tx, facts.order), facts.address)
    changed = Phrase("order.address_changed", number=facts.order, address=facts.address)
    return Result(changed, data, record=facts.order)


def _whole_message(ctx: Context, text: str) -> str | None:
    """The first message says what is wanted. A later "the second one" must not replace it."""
    waiting = ctx.state.waiting
    return None if waiting and waiting.tool == "exchange_item" else text


@action(verified=True)
def exchange_item(tx: Tx, order: OrderRef, wish: Annotated[str, Read(_whole_message)] = "") -> Result:
    """Ask the team to exchange an item for another size, colour or model."""
    if not tx.settings.staff.enabled:
        raise Refused(Phrase("order.exchange_no_staff"))
    ticket = ticket_for(tx, Phrase("warehouse.exchange", label=label(order), wish=wish), Priority.MEDIUM)
    passed = Phrase(
        "order.exchange", number=order.number, team=handoff.team_name(ticket, tx.language), ticket=ticket.id
    )
    return Result(
        passed, {"order": order.number, "ticket": ticket.id}, outcome=Outcome.ROUTE, record=order.number
    )


def is_kept_outside(ctx: Context) -> bool:
    return isinstance(ctx.service(Shop).orders, cancelling.OutsideOrders)


def check_not_being_cancelled(ctx: Context, order: Order) -> None:
    if cancelling.is_under_way(ctx, order):
        raise Refused(Phrase("cancelling.under_way", number=order.number))


def check_not_dispatched(ctx: Context, order: Order, wish: str) -> None:
    check_not_being_cancelled(ctx, order)
    if order.status == "cancelled":
        raise Refused(Phrase("order.already_cancelled", number=order.number))
    if order.status != "placed":
        cause = Phrase(f"order.is_{order.status}", order=order.number, when="")
        raise Refused(Phrase(f"order.too_late_to_{wish}", cause=cause))


def tell_warehouse(tx: Tx, words: Phrase) -> None:
    """Imported orders are only a copy, so staff must make the same change in the shop itself."""
    if isinstance(tx.service(Shop).orders, OwnOrders):
        ticket_for(tx, words, Priority.HIGH)


def ticket_for(tx: Tx, summary: Phrase, priority: Priority) -> Ticket:
    # The conversation is not saved, so that a later handoff gets a ticket and a summary of its own.
    return handoff.open_ticket(tx, conversations.get(tx.db, tx.conversation), tx.note(summary), priority)


def _standing(ctx: Context, order: Order) -> Phrase:
    with ctx.reading() as db:
        balance = Balance.of(db, order)
    status = Phrase(f"order_status.{order.status}")
    if not balance.refunded:
        return status
    is_pending = any(each.stage.status == "pending" for each in balance.made)
    amount = Money(min(balance.refunded, order.total.minor), order.total.currency)
    return Phrase(
        "order_status.refund_pending" if is_pending else "order_status.refunded", status=status, amount=amount
    )


def _card(ctx: Context, order: Order, covers: str = "") -> Card:
    def row(label: str, value: object) -> tuple[str, str]:
        return ctx.say(Phrase(f"card.{label}")), ctx.say(Phrase("card.value", value=value))

    return Card(
        order.number,
        [
            (ctx.say(Phrase("order.items", items=goods(order))), ""),
            row("ordered", order.placed_at.date()),
            *([row("tracking", order.tracking)] if order.tracking else []),
        ],
        status=ctx.say(_standing(ctx, order)),
        total=row("total", order.total),
        covers=covers,
    )


def _as_data(order: Order) -> JsonValue:
    return {
        "number": order.number,
        "status": order.status,
        "tracking": order.tracking,
        "placed": order.placed_at.date().isoformat(),
        "total": str(order.total),
        "currency": order.total.currency,
        "items": [{"name": line.name, "quantity": line.quantity} for line in order.lines],
    }
