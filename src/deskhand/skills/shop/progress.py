"""What has become of a customer's refunds."""

from collections.abc import Sequence

from pydantic import JsonValue

from deskhand.core.actions import Action
from deskhand.core.choices import Choice, numbered
from deskhand.core.context import Context
from deskhand.core.names import ActionStatus
from deskhand.core.results import Refused, Result
from deskhand.core.tools import tool
from deskhand.language import Phrase, Words
from deskhand.money import Money
from deskhand.skills.shop import ledger
from deskhand.skills.shop.aims import Aim, aimed_at
from deskhand.skills.shop.items import listed
from deskhand.skills.shop.ledger import Balance, Refund, Stage
from deskhand.skills.shop.orders import Order, minor
from deskhand.skills.shop.references import my_orders, verified
from deskhand.skills.shop.subject import goods_named
from deskhand.skills.shop.wishes import misses_money

_MOST_LISTED = 10


@tool(verified=True, recognises=aimed_at(Aim.FOLLOW_REFUND))
def refund_status(ctx: Context) -> Result:
    """Say what has become of the refunds already asked for."""
    customer = verified(ctx)
    if ctx.language.has("double_charge", ctx.request) and not ctx.language.has("money", ctx.request):
        raise Refused(Phrase("refund.cannot_see_charges"))
    with ctx.reading() as db:
        made = ledger.of_customer(db, customer.id)[-_MOST_LISTED:]
        waiting = ledger.put_to_staff(db, customer.id, ActionStatus.AWAITING_STAFF)
        refused = ledger.put_to_staff(db, customer.id, ActionStatus.REFUSED)[-1:]
    orders = my_orders(ctx)
    if meant := _asked_after(
        ctx, orders, {*(each.order for each in made), *(each.record for each in (*waiting, *refused))}
    ):
        orders, made = (
            [each for each in orders if each.number in meant],
            [each for each in made if each.order in meant],
        )
        waiting, refused = ([each for each in some if each.record in meant] for some in (waiting, refused))
    asked: list[Words] = [
        *(_progress(ctx, refund) for refund in made),
        *(Phrase("refund.is_awaiting_staff", amount=each.amount, number=each.record) for each in waiting),
        *(Phrase("refund.is_refused", amount=each.amount, number=each.record) for each in refused),
    ]
    # Someone who is following up a return has no use for the refunds of years gone by.
    is_in_hand = any(each.order == ctx.state.focus.get("order") for each in made) or any(
        each.record == ctx.state.focus.get("order") for each in (*waiting, *refused)
    )
    elsewhere = [] if is_in_hand else _refunded_elsewhere(ctx, orders)
    if not (asked or elsewhere):
        raise Refused(Phrase("refund.none"))
    lines = [*asked, *_untold(ctx, elsewhere)]
    is_paid = not waiting and all(each.stage is Stage.DONE for each in made) and bool(made or elsewhere)
    if is_paid and misses_money(ctx.request, ctx.language):
        was_told = ctx.state.last_call is not None and ctx.state.last_call.tool == "refund_status"
        raise Refused(ctx.say(*([] if was_told else lines), Phrase("refund.cannot_trace")))
    if any(each.stage is Stage.AWAITING_GOODS for each in made) and ctx.language.has("label", ctx.request):
        lines.insert(0, ctx.say(Phrase("refund.no_label"), Phrase("person.available")))
    elif any(each.stage.status == "pending" for each in made) and ctx.language.has("when", ctx.request):
        lines.append(Phrase("refund.no_date"))
    return Result("\n\n".join(ctx.say(line) for line in lines), [as_data(refund) for refund in made])


def _asked_after(ctx: Context, orders: Sequence[Order], in_hand: set[str | None]) -> set[str]:
    """The numbers of the orders with a refund that the request names, by number or by their goods."""
    refunded = [order for order in orders if order.number in in_hand or minor(order.refunded)]
    given = numbered(ctx.request, [Choice(order.number, "") for order in refunded], ctx.language)
    named = goods_named(ctx.request, [line for order in refunded for line in order.lines], ctx.language)
    return set(given) or {order.number for order in refunded if any(line in named for line in order.lines)}


def refunds_of(ctx: Context, order: Order) -> list[Words]:
    with ctx.reading() as db:
        made = Balance.of(db, order).made
        waiting = ledger.put_to_staff(db, verified(ctx).id, ActionStatus.AWAITING_STAFF)
    return [
        *(ctx.say(_stage(each), Phrase("refund.is_for", items=each.items)) for each in made),
        *(_awaited(each, order) for each in waiting if each.record == order.number),
        *_untold(ctx, _refunded_elsewhere(ctx, [order])),
    ]


def return_instructions(ctx: Context) -> Words | None:
    """The desk's own, which it translates by rewording the phrase."""
    is_translated = ctx.language is not ctx.languages.own and ctx.language.phrasebook.is_reworded(
        "refund.instructions"
    )
    return Phrase("refund.instructions") if is_translated else ctx.settings.refunds.return_instructions


def as_data(refund: Refund) -> JsonValue:
    return {
        "order": refund.order,
        "amount": str(refund.amount),
        "currency": refund.amount.currency,
        "status": refund.stage.status,
    }


def _awaited(request: Action, order: Order) -> Phrase:
    """What a request that staff have yet to approve means for the order meanwhile."""
    if order.status != "placed" or request.tool not in ("cancel_order", "refund_order"):
        return Phrase("refund.is_awaiting_staff", amount=request.amount, number=order.number)
    facts = request.facts["facts"]
    return (
        Phrase("refund.may_still_go")
        if facts["cancels"]
        else Phrase("refund.rest_stands", items=listed(facts["items"]))
    )


def _untold(ctx: Context, phrases: list[Phrase]) -> list[str]:
    """Two parts of one message may ask after an order and after its refund."""
    told = ctx.scratch.setdefault(_untold, set())
    new = [text for text in map(ctx.say, phrases) if text not in told]
    told.update(new)
    return new


def _progress(ctx: Context, refund: Refund) -> str:
    return ctx.say(_stage(refund), return_instructions(ctx) if refund.stage is Stage.AWAITING_GOODS else None)


def _stage(refund: Refund) -> Phrase:
    stage = refund.stage if refund.stage in (Stage.AWAITING_GOODS, Stage.TO_PAY) else refund.stage.status
    return Phrase(f"refund.is_{stage}", amount=refund.amount, number=refund.order)


def _refunded_elsewhere(ctx: Context, orders: Sequence[Order]) -> list[Phrase]:
    refunded = [order for order in orders if minor(order.refunded)][:_MOST_LISTED]
    with ctx.reading() as db:
        amounts = {
            each.number: Money(Balance.of(db, each).elsewhere, each.total.currency) for each in refunded
        }
    return [
        Phrase("refund.elsewhere", amount=amount, number=number)
        for number, amount in amounts.items()
        if amount.minor
    ]
