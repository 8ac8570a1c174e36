"""The tools that give money back, and the one that only says whether they would."""

from dataclasses import dataclass

from pydantic import JsonValue

from deskhand.core import actions, news
from deskhand.core.context import Context, Tx
from deskhand.core.names import ActionStatus
from deskhand.core.results import Plan, Refused, Result
from deskhand.core.tools import action, tool
from deskhand.language import Phrase, Words
from deskhand.money import Money
from deskhand.skills.shop import cancelling, ledger, payouts, rules
from deskhand.skills.shop.dispatch import (
    check_not_being_cancelled,
    check_not_dispatched,
    is_kept_outside,
    tell_warehouse,
)
from deskhand.skills.shop.items import Item, itemised, listed
from deskhand.skills.shop.ledger import Balance, Refund, Stage
from deskhand.skills.shop.orders import Order, minor
from deskhand.skills.shop.references import OrderRef, goods, my_order, my_orders, verified
from deskhand.skills.shop.service import Shop
from deskhand.skills.shop.tables import refunds
from deskhand.skills.shop.wishes import Items, Quantity, Reason
from deskhand.store import schema

_MOST_LISTED = 10


@dataclass(frozen=True)
class Request:
    order: str
    amount: Money
    items: list[Item]
    units: dict[str, int]
    reason: str | None = None
    return_first: bool = False
    undispatched: bool = False
    cancels: bool = False
    refunded_elsewhere: int = 0


def plan_refund(
    ctx: Context, order: OrderRef, items: Items = "", quantity: Quantity = None, reason: Reason = None
) -> Plan[Request]:
    check_not_being_cancelled(ctx, order)
    terms, undispatched = rules.assess(ctx, order, items, quantity, reason), order.status == "placed"
    request = Request(
        order.number,
        terms.amount,
        itemised(order.lines, terms.units),
        dict(terms.units),
        terms.reason,
        terms.return_first,
        undispatched,
        cancels=undispatched and terms.is_all,
        refunded_elsewhere=terms.balance.elsewhere,
    )
    kind = "cancel" if request.cancels else "return" if request.return_first else "refund"
    because = Phrase("refund.because", reason=ctx.language.name(terms.reason)) if terms.reason else ""
    return Plan(
        request,
        _about(f"refund.read_back_{kind}", request, because=because),
        amount=terms.amount,
        record=order.number,
        approval=terms.why_approval or False,
        second_factor=terms.second_factor,
    )


def plan_cancellation(
    ctx: Context, order: OrderRef, items: Items = "", quantity: Quantity = None
) -> Plan[Request]:
    check_not_dispatched(ctx, order, "cancel")
    if order.paid and order.total.minor:
        return plan_refund(ctx, order, items, quantity)
    request = Request(order.number, Money(0, order.total.currency), [], {}, undispatched=True, cancels=True)
    read_back = Phrase("refund.read_back_unpaid", number=order.number, items=goods(order))
    return Plan(request, read_back, record=order.number)


@action(plan=plan_refund, verified=True)
def refund_order(tx: Tx, request: Request) -> Result:
    """Refund or return an order, or some of its items."""
    return _carry_out(tx, request)


@action(plan=plan_cancellation, verified=True)
def cancel_order(tx: Tx, request: Request) -> Result:
    """Cancel an order that has not been dispatched."""
    return _carry_out(tx, request)


@tool(verified=True)
def check_return(
    ctx: Context, order: OrderRef, items: Items = "", quantity: Quantity = None, reason: Reason = None
) -> Result:
    """Say whether something from an order is still eligible for a return, without starting one."""
    terms = rules.assess(ctx, order, items, quantity, reason)
    key = "refund.possible_undispatched" if order.status == "placed" else "refund.possible"
    words = ctx.say(
        Phrase(
            key,
            items=listed(itemised(order.lines, terms.units)),
            number=order.number,
            amount=terms.amount,
            day=terms.last_day,
        ),
        Phrase("refund.possible_return_first") if terms.return_first else None,
        Phrase("refund.possible_approval") if terms.why_approval else None,
        Phrase("refund.possible_how"),
    )
    data = {"order": order.number, "amount": str(terms.amount), "until": terms.last_day.isoformat()}
    return Result(words, {**data}, record=order.number, leads_to=refund_order.name)


@tool(verified=True)
def refund_status(ctx: Context) -> Result:
    """Say what has become of the refunds already asked for."""
    customer, column = verified(ctx), schema.actions.c
    with ctx.reading() as db:
        made = ledger.where(db, refunds.c.customer_id == customer.id)[-_MOST_LISTED:]
        waiting = actions.where(
            db,
            column.customer_id == customer.id,
            column.status == ActionStatus.AWAITING_STAFF,
            column.amount > 0,
        )
    lines: list[Words] = [
        *(_progress(ctx, refund) for refund in made),
        *_refunded_elsewhere(ctx),
        *(Phrase("refund.is_awaiting_staff", amount=each.amount, number=each.record) for each in waiting),
    ]
    if not lines:
        raise Refused(Phrase("refund.none"))
    return Result("\n\n".join(ctx.say(line) for line in lines), [_as_data(refund) for refund in made])


def _progress(ctx: Context, refund: Refund) -> str:
    stage = refund.stage if refund.stage in (Stage.AWAITING_GOODS, Stage.TO_PAY) else refund.stage.status
    how = _instructions(ctx) if stage is Stage.AWAITING_GOODS else None
    return ctx.say(Phrase(f"refund.is_{stage}", amount=refund.amount, number=refund.order), how)


def _refunded_elsewhere(ctx: Context) -> list[Phrase]:
    refunded = [order for order in my_orders(ctx) if minor(order.refunded)][:_MOST_LISTED]
    with ctx.reading() as db:
        amounts = {
            each.number: Money(Balance.of(db, each).elsewhere, each.total.currency) for each in refunded
        }
    return [
        Phrase("refund.elsewhere", amount=amount, number=number)
        for number, amount in amounts.items()
        if amount.minor
    ]


def _carry_out(tx: Tx, request: Request) -> Result:
    shop, order, said = tx.service(Shop), my_order(tx, request.order), list[Words]()
    if request.cancels and is_kept_outside(tx):
        return _ask_to_cancel(tx, request, order)
    if request.cancels:
        shop.orders.cancel(tx.db, order)
        said.append(_about("refund.cancelled", request))
    if request.undispatched:
        tell_warehouse(tx, _about("warehouse.cancel" if request.cancels else "warehouse.hold_back", request))
    if not request.amount.minor:
        return Result(tx.say(*said), {"order": request.order, "status": "cancelled"}, record=request.order)
    refund = _enter(tx, request, order)
    payouts.set_going(tx.db, refund, tx.settings, tx.languages.own, tx.now)
    instructions = _instructions(tx) or Phrase("refund.instructions")
    said.append(_about(f"refund.receipt_{refund.stage}", request, instructions=instructions))
    return Result(tx.say(*said), _as_data(refund), record=request.order, pending=True)


def _ask_to_cancel(tx: Tx, request: Request, order: Order) -> Result:
    """The refund is entered now, so that it cannot be asked for twice, and is sent once the order is off."""
    cancelling.begin(tx, order)
    refund = _enter(tx, request, order) if request.amount.minor else None
    receipt = _about("cancelling.receipt_with_refund" if refund else "cancelling.receipt", request)
    unpaid: JsonValue = {"order": request.order, "status": "pending"}
    return Result(receipt, _as_data(refund) if refund else unpaid, record=request.order, pending=True)


def _enter(tx: Tx, request: Request, order: Order) -> Refund:
    refund = Refund(
        id=tx.idempotency_key,
        customer_id=verified(tx).id,
        stage=Stage.AWAITING_GOODS if request.return_first else payouts.paying_stage(tx.service(Shop)),
        created_at=tx.now,
        payment=order.payment,
        items=tx.note(listed(request.items)),
        **{
            name: getattr(request, name)
            for name in ("order", "amount", "units", "reason", "refunded_elsewhere")
        },
    )
    ledger.add(tx.db, refund)
    news.publish(tx.db, tx.services, news.News("refund.created", refund.id, tx.now))
    return refund


def _instructions(ctx: Context) -> Words | None:
    """The desk's own, which it translates by rewording the phrase."""
    is_translated = ctx.language is not ctx.languages.own and ctx.language.phrasebook.is_reworded(
        "refund.instructions"
    )
    return Phrase("refund.instructions") if is_translated else ctx.settings.refunds.return_instructions


def _about(key: str, request: Request, **more: object) -> Phrase:
    return Phrase(key, number=request.order, amount=request.amount, items=listed(request.items), **more)


def _as_data(refund: Refund) -> JsonValue:
    return {
        "order": refund.order,
        "amount": str(refund.amount),
        "currency": refund.amount.currency,
        "status": refund.stage.status,
    }
