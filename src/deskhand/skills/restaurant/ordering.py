"""The tools that fill a cart and place it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from deskhand.core.agents import LEAD
from deskhand.core.context import Context, Tx
from deskhand.core.parameters import Read, Recall
from deskhand.core.results import Ask, Plan, Refused, Result
from deskhand.core.tools import action, tool
from deskhand.language import Phrase, Words
from deskhand.language.language import plain
from deskhand.language.values import numbers
from deskhand.money import Money
from deskhand.skills.restaurant import cart as carts
from deskhand.skills.restaurant import wording
from deskhand.skills.restaurant.cart import Cart
from deskhand.skills.restaurant.changes import Change, Editor
from deskhand.skills.restaurant.hearing import Aim, aimed_at, hear, open_cart, states_an_allergy
from deskhand.skills.restaurant.orders import Bill
from deskhand.skills.restaurant.placed import own_orders
from deskhand.skills.restaurant.point_of_sale import announce
from deskhand.skills.restaurant.problems import Problem
from deskhand.skills.restaurant.reading.message import MOST_LINES
from deskhand.skills.restaurant.service import lexicon_of
from deskhand.skills.restaurant.steps import OrderSteps


def _changes(ctx: Context, text: str) -> list[dict[str, Any]] | None:
    return [each.model_dump(exclude_defaults=True) for each in hear(ctx, text).reading.changes] or None


def _of_diner(ctx: Context, text: str, field: str) -> Any:
    return getattr(hear(ctx, text).reading.diner, field)


@tool(recognises=aimed_at(Aim.ORDER), agents=[LEAD])
def update_cart(
    ctx: Context,
    changes: Annotated[list[Change] | None, Read(_changes)] = None,
    name: Annotated[
        str | None, Read(partial(_of_diner, field="name")), Field(description="Whom it is for.")
    ] = None,
    table: Annotated[int | None, Read(partial(_of_diner, field="table"))] = None,
    takeaway: Annotated[bool | None, Read(partial(_of_diner, field="takeaway"))] = None,
) -> Result:
    """Take or change a food order.

    Give only what the latest message adds or changes. The order is then checked, priced and read back.
    """
    before, changes = open_cart(ctx), changes or []
    editor, meant = (
        _edited(ctx, before, changes),
        _edited(ctx, before, hear(ctx, ctx.heard[0]).reading.changes) if ctx.heard else None,
    )
    cart = editor.cart
    if len(cart.lines) > MOST_LINES or len(changes) > MOST_LINES:
        raise Refused(Phrase("cart.too_long", most=MOST_LINES), data=before.as_json(lexicon_of(ctx).menu))
    _seat(ctx, cart, name, table, takeaway)
    remarks = [*editor.remarks, *_left_out(cart, meant.cart if meant else cart)]
    cart.in_doubt |= bool(remarks) or meant is None or meant.cart.lines != cart.lines
    if editor.remarks and not before.lines and (placed := own_orders(ctx)):
        remarks = [Phrase("cart.already_placed", number=placed[-1].number)]
    elif before.lines and not cart.lines:
        remarks.append(Phrase("cart.emptied"))
    carts.keep(ctx, cart)
    then = "check_allergens" if ctx.heard and states_an_allergy(ctx, ctx.heard[0]) else "place_order"
    return Result(ctx.say(*remarks), cart.as_json(lexicon_of(ctx).menu), then=then)


def _edited(ctx: Context, cart: Cart, changes: Sequence[Change]) -> Editor:
    editor = Editor(cart.model_copy(deep=True), lexicon_of(ctx), ctx.settings.restaurant.most_of_an_item)
    for change in changes[: MOST_LINES + 1]:
        editor.apply(change)
    return editor


def _seat(ctx: Context, cart: Cart, name: str | None, table: int | None, takeaway: bool | None) -> None:
    """Takes only a name and a table that the customer has said, since a model may make them up."""
    said = " ".join(ctx.heard)
    if name and plain(name) and f" {plain(name)} " in f" {plain(said)} ":
        cart.name = name
    if not cart.name and ctx.customer:
        cart.name = ctx.customer.name
    read = hear(ctx, ctx.heard[0]).reading.diner.table if ctx.heard else None
    if table is not None and (
        table == read or any(each.value == table for each in numbers(said, ctx.language))
    ):
        cart.table, cart.takeaway = table, False
    cart.takeaway = cart.takeaway if takeaway is None else takeaway


def _left_out(cart: Cart, meant: Cart) -> list[Phrase]:
    """Items that the message plainly has, and that a model's changes lack."""
    held = {line.item for line in cart.lines}
    lost = [line.item for line in meant.lines if line.item not in held]
    return [Phrase("cart.left_out", items=lost)] if lost and len(cart.lines) < len(meant.lines) else []


@dataclass(frozen=True)
class Offer:
    cart: Cart
    bill: Bill


def plan_order(ctx: Context, cart: Annotated[Cart, Recall(open_cart)]) -> Plan[Offer]:
    steps, offered = ctx.service(OrderSteps), cart.model_copy(deep=True)
    problems = steps.validate(ctx, offered)
    ctx.trace(f"validate: {_verdict(problems)}")
    bill, found = steps.check_inventory(ctx, offered)
    ctx.trace(f"check inventory: {_verdict(found)}, total {bill.total}")
    problems = [*found, *problems]
    offered.in_doubt |= (
        any(each.kind != "question" for each in problems) and offered.lines != cart.lines
    ) or any(dish.notes for dish in bill.dishes)
    # The next change is to the cart as the customer is now shown it. After a late approval, theirs is another.
    if carts.kept(ctx) == cart:
        carts.keep(ctx, offered)
    _stop_for(problems, offered, bill, ctx)
    shown = Phrase(
        "cart.read_back",
        name=bill.name,
        place=wording.place(bill),
        lines=wording.listed(bill, ctx.language),
        total=wording.total(bill),
    )
    return Plan(
        Offer(offered, bill),
        _paragraphs(ctx, [each.say for each in problems], [shown]),
        amount=bill.total,
        approval=_why_approval(ctx, bill),
        in_doubt=offered.in_doubt or bool(problems),
        data=bill.as_json(),
    )


def _verdict(problems: Sequence[Problem]) -> str:
    codes = (
        each.say.key.partition(".")[2] if isinstance(each.say, Phrase) else each.say for each in problems
    )
    return "; ".join(codes) or "ok"


def _stop_for(problems: Sequence[Problem], cart: Cart, bill: Bill, ctx: Context) -> None:
    """Says all that is wrong at once, with the questions last."""
    told = [each.say for each in problems if each.kind != "question"]
    asked = [each.say for each in problems if each.kind == "question"]
    so_far = (
        [Phrase("cart.so_far", lines=wording.listed(bill, ctx.language), subtotal=bill.subtotal)]
        if bill.dishes
        else []
    )
    if any(each.kind == "refusal" for each in problems):
        raise Refused(_paragraphs(ctx, told, so_far), data=bill.as_json())
    if not cart.lines:
        empty = (
            Phrase("cart.what_instead" if told else "cart.what")
            if lexicon_of(ctx).menu.items
            else Phrase("menu.none")
        )
        raise Ask(_paragraphs(ctx, [*told, empty]), data=bill.as_json())
    if asked or not bill.dishes:
        raise Ask(_paragraphs(ctx, told, so_far, asked or [Phrase("cart.what")]), data=bill.as_json())


def _paragraphs(ctx: Context, *groups: Sequence[Words]) -> str:
    say = ctx.language.phrasebook.say
    return "\n\n".join(" ".join(dict.fromkeys(map(say, group))) for group in groups if group)


def _why_approval(ctx: Context, bill: Bill) -> Words | bool:
    rules, counts = ctx.settings.restaurant, dict[str, int]()
    for dish in bill.dishes:
        counts[dish.item] = counts.get(dish.item, 0) + dish.quantity
    item = max(counts, key=counts.__getitem__)
    if counts[item] > rules.approve_above_quantity:
        return Phrase("kitchen.many", item=item, count=counts[item], limit=rules.approve_above_quantity)
    if rules.approve_above_total is not None and bill.total.amount > rules.approve_above_total:
        return Phrase(
            "kitchen.dear", total=bill.total, limit=Money.of(rules.approve_above_total, bill.total.currency)
        )
    return False


@action(plan=plan_order, recognises=aimed_at(Aim.CHECK_OUT), declined=Phrase("cart.not_placed"))
def place_order(tx: Tx, offer: Offer) -> Result:
    """Read the food order back as it stands, and place it after a yes."""
    order = tx.service(OrderSteps).confirm(tx, offer.bill)
    tx.trace(f"confirm: {order.number}")
    announce(tx.db, tx.services, order, tx.now)
    if carts.kept(tx) == offer.cart:
        carts.keep(tx, offer.cart.emptied())
    values = {
        "number": order.number,
        "name": order.name,
        "place": wording.place(order),
        "total": wording.total(order),
    }
    is_unread = not tx.settings.reads_back("place_order")
    receipt = Phrase(
        "food_order.placed_in_full" if is_unread else "food_order.placed",
        **values,
        lines=wording.listed(order, tx.language),
    )
    return Result(receipt, order.as_json(), record=order.number)
