"""Where orders are, and what a customer who is still waiting for one can do."""

from typing import Annotated

from pydantic import JsonValue

from deskhand.core.cards import Card
from deskhand.core.context import Context
from deskhand.core.hints import LastResort
from deskhand.core.parameters import Recall
from deskhand.core.results import Refused, Result, Stop
from deskhand.core.tools import tool
from deskhand.language import Phrase, Words
from deskhand.language.asking import only_asks
from deskhand.language.questions import is_question
from deskhand.language.values import day
from deskhand.money import Money
from deskhand.skills.shop import cancelling, rules
from deskhand.skills.shop.aims import Aim, aimed_at
from deskhand.skills.shop.ledger import Balance
from deskhand.skills.shop.leftovers import for_standing, not_understood
from deskhand.skills.shop.orders import Order
from deskhand.skills.shop.progress import refunds_of
from deskhand.skills.shop.references import goods, label, my_orders
from deskhand.skills.shop.refunding import refund_order
from deskhand.skills.shop.subject import bought, goods_named, subject
from deskhand.skills.shop.which_order import TrackableOrder
from deskhand.skills.shop.wishes import asks_for, known_reason, only_names, seeks_assurance

_MOST_LISTED = 10
_TIMING = ("when", "by_a_day", "hurries")
_CONCERNS = (
    "overdue",
    "but_not",
    "hurries",
    "when",
    "by_a_day",
    "changes_order",
    "amiss",
    "did_i_order",
    "chases_parcel",
)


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


def _concern(ctx: Context) -> str | None:
    """The request, if it wants more than the status. It outlasts "which order?"."""
    waiting = ctx.state.waiting
    if waiting and waiting.tool == "order_status" and "reason" in waiting.arguments:
        return str(waiting.arguments["reason"])
    has_one = any(ctx.language.has(marker, ctx.request) for marker in _CONCERNS)
    return ctx.request if has_one or _is_missed(ctx, ctx.request) else None


def _missing(ctx: Context) -> str | None:
    said = _concern(ctx)
    return (subject(ctx, said, bought(ctx)) or said) if said and _is_missed(ctx, said) else None


# `reason` and `items` are named for the refund that a yes leads to.
@tool(recognises=aimed_at(Aim.TRACK))
def order_status(
    ctx: Context,
    order: TrackableOrder,
    reason: Annotated[str | None, Recall(_concern)] = None,
    items: Annotated[str | None, Recall(_missing)] = None,
    unmet: Annotated[str | None, Recall(not_understood), LastResort(for_standing)] = None,
) -> Result:
    """Say where an order is, with its tracking number."""
    if unmet and not (items or only_names(ctx, unmet)):
        return _with_what_can_be_done(ctx, order, unmet)
    if not items and _presses(ctx, order):
        return _with_what_can_be_done(ctx, order, ctx.request)
    said = reason or ""
    is_late = _is_missed(ctx, said) or any(
        ctx.language.has(marker, said) for marker in ("overdue", "but_not", "chases_parcel")
    )
    sorry = Phrase("order.sorry") if is_late and order.status != "cancelled" else None
    facts = [_tracking(ctx, order), _no_date(ctx, order, said)]
    # A number and an address can both be guessed, so a guest learns this much and no more.
    if ctx.customer is None:
        data: JsonValue = {"number": order.number, "status": order.status, "tracking": order.tracking}
        return Result(ctx.say(sorry, _bare_status(order), *facts, sorry and Phrase("person.available")), data)
    if order.status in ("shipped", "delivered") and asks_for("chases_parcel", said, ctx.language):
        raise Refused(ctx.say(_where(order), *facts, Phrase("order.cannot_chase")))
    is_aside = only_asks(ctx.request, ctx.language) or seeks_assurance(ctx.request, ctx.language)
    is_lost = items is not None and _may_be_lost(ctx, order, items, said)
    step = Phrase("order.if_lost") if is_lost else _next_step(ctx, order, said, is_late=bool(sorry))
    return Result(
        ctx.say(sorry, _contents(ctx, order, said), _where(order), *facts, *refunds_of(ctx, order), step),
        _as_data(order),
        record=order.number,
        cards=[_card(ctx, order)],
        leads_to=refund_order.name if is_lost else None,
        is_aside=not is_lost and is_aside,
    )


def _presses(ctx: Context, order: Order) -> bool:
    """Whether they have just heard where it is, and now want a date or more speed."""
    last = ctx.state.last_call
    is_again = last and last.tool == "order_status" and last.arguments.get("order") == order.number
    wants_more = any(ctx.language.has(each, ctx.request) for each in ("when", "hurries", "carriage"))
    is_pressing = wants_more and not any(
        ctx.language.has(each, ctx.request) for each in ("chases_parcel", "did_i_order")
    )
    return bool(is_again and is_pressing and order.status in ("placed", "shipped") and not ctx.state.waiting)


def _with_what_can_be_done(ctx: Context, order: Order, said: str) -> Result:
    """For words that were not understood, and so may be asking for something that can be done."""
    language = ctx.language
    where, refunds = (_where(order), refunds_of(ctx, order)) if ctx.customer else (_bare_status(order), [])
    facts = [where, _tracking(ctx, order), *refunds]
    is_of_time = day(said, ctx.now.date(), language) or any(language.has(each, said) for each in _TIMING)
    if is_of_time and order.status in ("placed", "shipped"):
        raise Refused(ctx.say(*facts, Phrase("order.no_date"), Phrase("order.cannot_hurry")))
    if language.has("carriage", said) and order.status in ("placed", "shipped"):
        raise Refused(ctx.say(*facts, Phrase("order.cannot_hurry")))
    is_open = order.status == "placed" and not cancelling.is_under_way(ctx, order)
    has_left = order.status not in ("placed", "cancelled")
    facts += [Phrase("order.while_open")] if is_open else [Phrase("order.once_left")] if has_left else []
    if ctx.customer is None or is_question(said, language):
        raise Refused(ctx.say(*facts, Phrase("order.nothing_else")))
    words = ctx.say(*facts, Phrase("person.available"))
    return Result(words, _as_data(order), record=order.number, cards=[_card(ctx, order)])


def _bare_status(order: Order) -> Phrase:
    return Phrase(f"order.is_{order.status}", order=order.number, when="")


def _is_missed(ctx: Context, said: str) -> bool:
    return known_reason(ctx, said) == "not_received"


def _where(order: Order) -> Phrase:
    moment = {"shipped": order.shipped_at, "delivered": order.delivered_at}.get(order.status)
    named = Phrase("order.named", number=order.number, goods=goods(order))
    return Phrase(
        f"order.is_{order.status}", order=named, when=Phrase("order.on", day=moment.date()) if moment else ""
    )


def _tracking(ctx: Context, order: Order) -> Phrase | None:
    if order.status == "placed" and cancelling.is_under_way(ctx, order):
        return Phrase("cancelling.also")
    if order.tracking:
        return Phrase("order.tracking", tracking=order.tracking)
    return Phrase("order.no_tracking") if order.status == "shipped" else None


def _no_date(ctx: Context, order: Order, said: str) -> Phrase | None:
    asks = any(ctx.language.has(marker, said) for marker in _TIMING)
    return Phrase("order.no_date") if asks and order.status in ("placed", "shipped") else None


def _contents(ctx: Context, order: Order, said: str) -> Phrase | None:
    if not ctx.language.has("did_i_order", said):
        return None
    lines = goods_named(said, [*order.lines], ctx.language) or order.lines
    return Phrase("order.contents", items=[line.name for line in lines]) if lines else None


def _may_be_lost(ctx: Context, order: Order, items: str, said: str) -> bool:
    """Whether to offer a refund. A parcel that is only slow gets none."""
    if not (order.status == "delivered" or (order.status == "shipped" and ctx.language.has("lost", said))):
        return False
    try:
        rules.assess(ctx, order, items, None, said)
    except Stop:
        return False
    return True


def _next_step(ctx: Context, order: Order, said: str, *, is_late: bool) -> Words | None:
    is_open = order.status == "placed" and not cancelling.is_under_way(ctx, order)
    if ctx.language.has("changes_order", said) and order.status != "cancelled":
        return Phrase("order.can_change" if is_open else "order.cannot_change")
    if not (is_late or ctx.language.has("hurries", said)):
        return Phrase("order.what_is_wrong") if ctx.language.has("amiss", said) else None
    return ctx.say(Phrase("order.can_cancel") if is_open else None, Phrase("person.available"))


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
