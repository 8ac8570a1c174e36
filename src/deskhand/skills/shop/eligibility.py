"""The tools that only say what could be sent back: of one order, or by the desk's rules in general."""

from typing import Annotated

from deskhand.core.context import Context
from deskhand.core.hints import LastResort
from deskhand.core.results import Result
from deskhand.core.tools import tool
from deskhand.language import Phrase
from deskhand.language.asking import only_asks
from deskhand.skills.shop import rules
from deskhand.skills.shop.aims import Aim, aimed_at
from deskhand.skills.shop.items import itemised, listed
from deskhand.skills.shop.leftovers import for_return
from deskhand.skills.shop.orders import Order
from deskhand.skills.shop.refunding import refund_order
from deskhand.skills.shop.subject import goods_named
from deskhand.skills.shop.which_order import OrderRef
from deskhand.skills.shop.wishes import Items, Quantity, Reason, asks_for, complains, grumbles


@tool(verified=True, recognises=aimed_at(Aim.PUT_RIGHT))
def check_return(
    ctx: Context,
    order: OrderRef,
    items: Annotated[Items, LastResort(for_return)] = "",
    quantity: Quantity = None,
    reason: Reason = None,
) -> Result:
    """Say whether something from an order is still eligible for a return, without starting one."""
    terms, apology = rules.assess(ctx, order, items, quantity, reason), _apology(ctx, order, items, reason)
    kind = "possible_undispatched" if order.status == "placed" else "offered" if apology else "possible"
    words = ctx.say(
        apology,
        Phrase(
            f"refund.{kind}",
            items=listed(itemised(order.lines, terms.units)),
            number=order.number,
            amount=terms.amount,
            day=terms.last_day,
        ),
        Phrase("refund.possible_return_first", unused=rules.unused(terms.reason))
        if terms.return_first
        else None,
        Phrase("refund.possible_approval") if terms.why_approval else None,
    )
    data = {"order": order.number, "amount": str(terms.amount), "until": terms.last_day.isoformat()}
    if ctx.state.waiting and ctx.state.waiting.action and only_asks(ctx.request, ctx.language):
        return Result(words, {**data}, record=order.number, is_aside=True)
    exchange = Phrase("refund.or_exchange") if apology and ctx.settings.staff.enabled else None
    offer = ctx.say(words, exchange, Phrase("refund.offered_how" if apology else "refund.possible_how"))
    return Result(offer, {**data}, record=order.number, leads_to=refund_order.name)


@tool(recognises=aimed_at(Aim.RULES))
def return_rules(ctx: Context) -> Result:
    """Give the configured time limits and exclusions for sending goods back, where no article does."""
    own = ctx.settings.refunds
    since = Phrase(f"refund.since_{own.window_from}")
    exceptions = [
        Phrase("refund.rule_for", name=ctx.language.name(name), days=each.window_days)
        for name, each in (*own.types.items(), *own.reasons.items())
        if each.window_days not in (None, own.window_days)
    ]
    return Result(
        ctx.say(
            Phrase("refund.rule", days=own.window_days, since=since),
            *exceptions,
            Phrase("refund.rule_final_sale", names=list(own.final_sale)) if own.final_sale else None,
        ),
        {"window_days": own.window_days, "window_from": own.window_from},
    )


def _apology(ctx: Context, order: Order, items: str, reason: str | None) -> Phrase | None:
    """For a customer who has told of their goods, and has not asked whether they can go back."""
    said = reason or items
    if said not in ctx.heard or asks_for("money_back", said, ctx.language):
        return None
    if complains(ctx, said):
        return Phrase("refund.sorry")
    named = goods_named(said, [*order.lines], ctx.language)
    return Phrase("refund.sorry_if") if grumbles(said, named, ctx.language) else None
