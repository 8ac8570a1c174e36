"""The tools that give money back."""

from dataclasses import dataclass

from pydantic import JsonValue

from deskhand.core import news
from deskhand.core.context import Context, Tx
from deskhand.core.results import Plan, Result
from deskhand.core.tools import action
from deskhand.language import Phrase, Words
from deskhand.money import Money
from deskhand.skills.shop import cancelling, ledger, payouts, rules
from deskhand.skills.shop.aims import Aim, aimed_at
from deskhand.skills.shop.dispatch import (
    check_not_being_cancelled,
    check_not_dispatched,
    is_kept_outside,
    tell_warehouse,
)
from deskhand.skills.shop.items import Item, itemised, listed
from deskhand.skills.shop.ledger import Refund, Stage
from deskhand.skills.shop.orders import Order
from deskhand.skills.shop.progress import as_data, return_instructions
from deskhand.skills.shop.references import goods, my_order, verified
from deskhand.skills.shop.service import Shop
from deskhand.skills.shop.which_order import OpenOrder, OrderRef
from deskhand.skills.shop.wishes import Items, Quantity, Reason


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
    kind = "part" if undispatched and not request.cancels else kind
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
    ctx: Context, order: OpenOrder, items: Items = "", quantity: Quantity = None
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


@action(plan=plan_cancellation, verified=True, recognises=aimed_at(Aim.TAKE_OFF))
def cancel_order(tx: Tx, request: Request) -> Result:
    """Cancel an order that has not been dispatched."""
    return _carry_out(tx, request)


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
    instructions = return_instructions(tx) or Phrase("refund.instructions")
    said.append(
        _about(
            f"refund.receipt_{refund.stage}",
            request,
            instructions=instructions,
            unused=rules.unused(request.reason),
        )
    )
    return Result(tx.say(*said), as_data(refund), record=request.order, pending=True)


def _ask_to_cancel(tx: Tx, request: Request, order: Order) -> Result:
    """The refund is entered now, so that it cannot be asked for twice, and is sent once the order is off."""
    cancelling.begin(tx, order)
    refund = _enter(tx, request, order) if request.amount.minor else None
    receipt = _about("cancelling.receipt_with_refund" if refund else "cancelling.receipt", request)
    unpaid: JsonValue = {"order": request.order, "status": "pending"}
    return Result(receipt, as_data(refund) if refund else unpaid, record=request.order, pending=True)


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


def _about(key: str, request: Request, **more: object) -> Phrase:
    return Phrase(key, number=request.order, amount=request.amount, items=listed(request.items), **more)
