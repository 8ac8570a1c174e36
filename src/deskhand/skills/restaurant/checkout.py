"""The action that takes a cart through the three steps: validate, check inventory, confirm."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from deskhand.core import actions
from deskhand.core.context import Context, Tx
from deskhand.core.parameters import Recall
from deskhand.core.results import Ask, Plan, Refused, Result
from deskhand.core.tools import action
from deskhand.language import Phrase, Words
from deskhand.money import Money
from deskhand.skills.restaurant import orders, wording
from deskhand.skills.restaurant.aims import Aim
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.hearing import aimed_at, hear
from deskhand.skills.restaurant.keeping import PLACE_ORDER, keep, open_cart, replace_kept
from deskhand.skills.restaurant.orders import Bill, Stage
from deskhand.skills.restaurant.placed import call_off
from deskhand.skills.restaurant.point_of_sale import announce
from deskhand.skills.restaurant.problems import Problem
from deskhand.skills.restaurant.service import lexicon_of
from deskhand.skills.restaurant.steps import OrderSteps
from deskhand.store import schema


@dataclass(frozen=True)
class Offer:
    cart: Cart
    """Without what cannot be had."""

    bill: Bill


def plan_order(ctx: Context, cart: Annotated[Cart, Recall(open_cart)]) -> Plan[Offer]:
    if cart.replaces:
        _check_unstarted(ctx, cart)
    offer, problems = checked(ctx, cart)
    # The customer's next change is to the cart as they are now shown it. After a yes, nothing is shown.
    if not isinstance(ctx, Tx):
        replace_kept(ctx, cart, offer.cart)
    elif problems and _is_less_than_approved(ctx, offer):
        raise Refused(_paragraphs(ctx, [each.say for each in problems if each.kind != "question"]))
    _stop_for(problems, offer, ctx)
    key = "cart.read_back_change" if cart.replaces else "cart.read_back"
    return Plan(
        offer,
        _paragraphs(
            ctx, [each.say for each in problems], [wording.whole(key, offer.bill, ctx, number=cart.placed)]
        ),
        amount=offer.bill.total,
        approval=_why_approval(ctx, offer.bill),
        in_doubt=offer.cart.in_doubt or cart.replaces or bool(problems),
        data=offer.bill.as_json(),
        cards=[wording.card(offer.bill, ctx)],
    )


@action(plan=plan_order, recognises=aimed_at(Aim.CHECK_OUT), declined=Phrase("cart.not_placed"))
def place_order(tx: Tx, offer: Offer) -> Result:
    """Read the food order back as it stands, and place it after a yes."""
    replaced = call_off(tx, offer.cart.placed) if offer.cart.replaces else None
    order = tx.service(OrderSteps).confirm(tx, offer.bill)
    tx.trace(f"confirm: {order.number}")
    announce(tx.db, tx.services, order, tx.now)
    replace_kept(tx, offer.cart, offer.cart.emptied(order.number))
    in_full = not tx.settings.reads_back(PLACE_ORDER)
    key = "food_order.placed_in_full" if in_full else "food_order.placed"
    cancelled = Phrase("food_order.cancelled", number=replaced.number) if replaced else None
    return Result(
        tx.say(wording.whole(key, order, tx, number=order.number), cancelled),
        order.as_json(),
        record=order.number,
        cards=[wording.card(order, tx, is_listed=in_full)],
    )


def _check_unstarted(ctx: Context, cart: Cart) -> None:
    with ctx.reading() as db:
        order = orders.get(db, cart.placed)
    if order.status is not Stage.PLACED:
        if open_cart(ctx).replaces:
            keep(ctx, cart.left_as_placed())
        said = ctx.say(wording.standing(order, ctx.language), Phrase("food_order.too_late_to_change"))
        raise Refused(said, data=order.as_json())


def _is_less_than_approved(tx: Tx, offer: Offer) -> bool:
    """Nobody is there to hear a new read-back, so they must be told what ran short while staff decided."""
    approved = actions.where(
        tx.db, schema.actions.c.id == tx.idempotency_key, schema.actions.c.decide_by.is_not(None)
    )
    return any(
        Cart.model_validate(each.facts["facts"]["cart"]).lines != offer.cart.lines for each in approved
    )


def checked(ctx: Context, asked_for: Cart) -> tuple[Offer, list[Problem]]:
    """The second step runs whatever the first has found, so that the customer hears everything at once."""
    steps, cart = ctx.service(OrderSteps), asked_for.model_copy(deep=True)
    invalid = steps.validate(ctx, cart)
    ctx.trace(f"validate: {_verdict(invalid)}")
    bill, lacking = steps.check_inventory(ctx, cart)
    ctx.trace(f"check inventory: {_verdict(lacking)}, total {bill.total}")
    cart.in_doubt |= cart.lines != asked_for.lines or any(dish.notes for dish in bill.dishes)
    cart.in_doubt &= bool(cart.lines)
    return Offer(cart, bill), [*lacking, *invalid]


def _verdict(problems: Sequence[Problem]) -> str:
    codes = (
        each.say.key.partition(".")[2] if isinstance(each.say, Phrase) else each.say for each in problems
    )
    return "; ".join(codes) or "ok"


def _stop_for(problems: Sequence[Problem], offer: Offer, ctx: Context) -> None:
    """Says all that is wrong, with the questions last."""
    told, bill = [each.say for each in problems if each.kind != "question"], offer.bill
    asked = [each.say for each in problems if each.kind == "question"]
    so_far = [wording.so_far(bill, ctx)] if bill.dishes else []
    if any(each.kind == "refusal" for each in problems):
        raise Refused(_paragraphs(ctx, told, so_far), data=bill.as_json())
    if not lexicon_of(ctx).menu.items and not bill.dishes:
        raise Refused(Phrase("menu.none"), data=bill.as_json())
    if not (bill.dishes or (offer.cart.lines and asked)):
        asked = [Phrase("cart.what_instead" if any(told) and bill.name else "cart.what")]
    if asked:
        # Somebody who has said "that's all" has just seen the cart, and needs only the question.
        if ctx.language.has("finishes_order", ctx.request) and not hear(ctx, ctx.request).reading.changes:
            so_far = []
        raise Ask(
            _paragraphs(ctx, told, so_far, asked),
            data=bill.as_json(),
            buttons=next((each.buttons for each in problems if each.buttons), ()),
            cards=[wording.card(bill, ctx)] if bill.dishes else (),
        )


def _paragraphs(ctx: Context, *groups: Sequence[Words]) -> str:
    say = ctx.language.phrasebook.say
    return "\n\n".join(" ".join(dict.fromkeys(map(say, group))) for group in groups if group)


def _why_approval(ctx: Context, bill: Bill) -> Words | bool:
    rules, total = ctx.settings.restaurant, bill.total
    counts = sum((Counter({dish.item: dish.quantity}) for dish in bill.dishes), Counter[str]())
    for item, count in counts.most_common(1):
        if count > rules.approve_above_quantity:
            return Phrase("kitchen.many", item=item, count=count, limit=rules.approve_above_quantity)
    if rules.approve_above_total is not None and total.amount > rules.approve_above_total:
        return Phrase("kitchen.dear", total=total, limit=Money.of(rules.approve_above_total, total.currency))
    return False
