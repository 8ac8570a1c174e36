"""What can still be changed about an order, and who is told."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, JsonValue

from deskhand.config import Priority
from deskhand.core import conversations, handoff, tickets
from deskhand.core.context import Context, Tx
from deskhand.core.hints import LastResort
from deskhand.core.names import Outcome
from deskhand.core.parameters import Question, Read
from deskhand.core.results import Ask, Plan, Refused, Result
from deskhand.core.tickets import Ticket
from deskhand.core.tools import action
from deskhand.language import Phrase
from deskhand.skills.shop import cancelling
from deskhand.skills.shop.addresses import is_whole, read_address
from deskhand.skills.shop.aims import Aim, aimed_at
from deskhand.skills.shop.leftovers import for_exchange
from deskhand.skills.shop.orders import Order, OwnOrders
from deskhand.skills.shop.references import goods, my_order
from deskhand.skills.shop.service import Shop
from deskhand.skills.shop.subject import goods_meant, goods_named, matter
from deskhand.skills.shop.which_order import OpenOrder, OrderRef

Address = Annotated[str, Read(read_address), Question(Phrase("order.which_address")), Field(max_length=300)]


@dataclass(frozen=True)
class Redirection:
    order: str
    address: str


def plan_redirection(ctx: Context, order: OpenOrder, address: Address = "") -> Plan[Redirection]:
    check_not_dispatched(ctx, order, "redirect")
    if is_kept_outside(ctx) and not ctx.settings.staff.enabled:
        raise Refused(Phrase("order.address_no_staff"))
    if not is_whole(address, ctx.language):
        raise Ask(Phrase("order.which_address"), argument="address")
    facts = Redirection(order.number, " ".join(address.split()))
    read_back = Phrase(
        "order.read_back_address", number=order.number, goods=goods(order), address=facts.address
    )
    return Plan(facts, read_back, record=order.number)


@action(plan=plan_redirection, verified=True, recognises=aimed_at(Aim.REDIRECT))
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


@action(verified=True, recognises=aimed_at(Aim.EXCHANGE))
def exchange_item(
    tx: Tx, order: OrderRef, wish: Annotated[str, Read(_whole_message), LastResort(for_exchange)] = ""
) -> Result:
    """Ask the team to exchange an item for another size, colour or model."""
    if not tx.settings.staff.enabled:
        raise Refused(Phrase("order.exchange_no_staff"))
    # One ticket for each order, however often the customer puts it, so that staff send one replacement.
    opened, story = tx.memory.setdefault("exchange_tickets", {}), _story(tx, order, wish)
    lines = goods_meant(tx, wish, [*order.lines])
    ticket, key = tickets.find(tx.db, opened.get(order.number)), "order.exchange"
    if ticket and ticket.status != "resolved":
        tickets.add_note(tx.db, ticket, wish, tx.now, tx.services)
        key = key if goods_named(wish, lines, tx.language) else "order.exchange_again"
    else:
        items = [line.name for line in lines] or goods(order)
        summary = Phrase("warehouse.exchange", items=items, number=order.number, wish=story)
        ticket = ticket_for(tx, summary, Priority.MEDIUM)
        opened[order.number] = ticket.id
    names = list(dict.fromkeys(line.product for line in lines))
    named = Phrase("order.named", number=order.number, goods=names) if names else order.number
    passed = Phrase(key, number=named, team=handoff.team_name(ticket, tx.language), ticket=ticket.id)
    return Result(
        passed, {"order": order.number, "ticket": ticket.id}, outcome=Outcome.ROUTE, record=order.number
    )


def _story(ctx: Context, order: Order, wish: str) -> str:
    """The wish, after all that was said since its goods were first named, which tells what is wrong."""
    lines, earlier = [*order.lines], matter(ctx, wish)
    meant = goods_meant(ctx, wish, lines)
    naming = [
        at for at, each in enumerate(earlier, 1) if set(meant) & set(goods_named(each, lines, ctx.language))
    ]
    return " / ".join(dict.fromkeys([*reversed(earlier[: max(naming, default=0)]), wish]))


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
