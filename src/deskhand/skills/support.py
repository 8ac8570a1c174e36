"""The support skill: tickets, the queue and feedback."""

import re
from typing import Annotated

from pydantic import Field

from deskhand.config import Priority
from deskhand.core import conversations, events, handoff, queue, ratings, tickets
from deskhand.core.agents import ESCALATION, LEAD
from deskhand.core.context import Context, Tx
from deskhand.core.names import Outcome, Status
from deskhand.core.news import News, publish
from deskhand.core.parameters import Question, Read
from deskhand.core.results import Ask, Refused, Result
from deskhand.core.tickets import Ticket
from deskhand.core.tools import action, tool
from deskhand.language import Phrase
from deskhand.language.language import plain
from deskhand.language.questions import inquires, is_question
from deskhand.language.text import sentences, shorten
from deskhand.language.values import numbers, prices, without_emails

_MOST_LISTED = 8


def _ticket_number(ctx: Context, text: str) -> str | None:
    """The ticket that a message names. A number that belongs to something else ("error 500") is not one."""
    said = plain(without_emails(text))
    named = re.search(
        rf"{ctx.language.marker('ticket')}(?: \w+){{0,2}}? (\d{{1,9}})\b|\btkt(\d{{1,9}})\b", said
    )
    if named and (len(named[1] or named[2]) > 2 or len(named[0].split()) <= 2):
        return tickets.ticket_id(int(named[1] or named[2]))
    if ctx.settings.has_orders and not _is_about_tickets(ctx, text):
        # Where there are orders, a bare number is an order's.
        return None
    sums = {int(price.amount) for price in prices(text, ctx.language)}
    for number in re.finditer(r"(\w+ )?\b(\d{3,9})\b", said):
        is_pointed_at = not number[1] or ctx.language.has("before_ticket", number[1])
        if is_pointed_at and int(number[2]) not in sums:
            return tickets.ticket_id(int(number[2]))
    return None


def _is_about_tickets(ctx: Context, text: str) -> bool:
    calls = (each.tool for each in (ctx.state.waiting, ctx.state.last_call) if each)
    return ctx.language.has("ticket", text) or any("ticket" in name for name in calls)


def _substance(ctx: Context, text: str) -> str | None:
    """The message, if it says something beyond "I'd like to open a ticket" or "can I leave feedback?"."""
    left = re.sub(ctx.language.marker("paperwork"), " ", plain(text))
    return text if any(not term.isdigit() for term in ctx.language.terms(left)) else None


def _rating(ctx: Context, text: str) -> int | None:
    if out_of := re.search(rf"\b(\d{{1,2}})\s*(?:/|{ctx.language.marker('out_of')})\s*(5|10)\b", text):
        return min(5, max(1, round(int(out_of[1]) * 5 / int(out_of[2]))))
    stars = (number for number in numbers(text, ctx.language) if ctx.language.has("stars", number.after))
    return next((int(number.value) for number in stars if 1 <= number.value <= 5), None)


TicketNumber = Annotated[
    str,
    Read(_ticket_number),
    Question(Phrase("ticket.which")),
    Field(description="A ticket's number, such as TKT-1042."),
]


@tool
def look_up_ticket(ctx: Context, ticket: TicketNumber | None = None) -> Result:
    """Look up a support ticket."""
    found = _find(ctx, ticket)
    status = Phrase(f"ticket_status.{found.status}")
    data: dict[str, str | None] = {"id": found.id, "status": found.status}
    # Numbers can be guessed, so a number alone earns the status and nothing else.
    if not _is_owner(ctx, found):
        return Result(Phrase("ticket.status", ticket=found.id, status=status), {**data}, record=found.id)
    with_team = "ticket.was_with_team" if found.status == "resolved" else "ticket.with_team"
    holder = Phrase(
        with_team if found.team else "ticket.with_nobody", team=handoff.team_name(found, ctx.language)
    )
    details = Phrase("ticket.details", ticket=found.id, status=status, holder=holder, summary=found.summary)
    return Result(details, {**data, "team": found.team, "summary": found.summary}, record=found.id)


@action
def open_ticket(
    tx: Tx, summary: Annotated[str, Read(_substance), Question(Phrase("ticket.what_about"))]
) -> Result:
    """Open a ticket for the team."""
    conversation, case = conversations.get(tx.db, tx.conversation), tx.state.case
    for ticket in tickets.unresolved_in(tx.db, conversation.id):
        if case.topic and ticket.topic == case.topic:
            tickets.add_note(tx.db, ticket, summary, tx.now, tx.services)
            return _routed(tx, "ticket.already_open", ticket)
    case.add_problem(summary)
    ticket = handoff.open_ticket(
        tx, conversation, case.summary(tx.languages.own), case.priority or Priority.MEDIUM
    )
    conversations.save(tx.db, conversation)
    return _routed(
        tx, "ticket.opened_urgent" if ticket.priority is Priority.URGENT else "ticket.opened", ticket
    )


@action(agents=[LEAD, ESCALATION])
def add_to_ticket(
    tx: Tx,
    details: Annotated[str, Read(_substance), Question(Phrase("ticket.what_to_add"))],
    ticket: TicketNumber | None = None,
) -> Result:
    """Add details to a ticket."""
    found = _find(tx, ticket)
    if not (_is_owner(tx, found) or found.conversation_id == tx.conversation):
        raise Refused(Phrase("ticket.not_yours"))
    if found.status == "resolved":
        raise Refused(Phrase("ticket.closed", ticket=found.id))
    if found.conversation_id == tx.conversation:
        _describe(tx, found, details)
    tickets.add_note(tx.db, found, details, tx.now, tx.services)
    if found.conversation_id != tx.conversation:
        publish(tx.db, tx.services, News("ticket.added_to_from_elsewhere", found.id, tx.now))
    return Result(_added(tx, found, details), {"id": found.id})


@tool(agents=[ESCALATION])
def queue_status(ctx: Context) -> Result:
    """Tell you your place in the queue."""
    return Result(_standing(ctx) or Phrase("queue.not_queued"))


@action(agents=[ESCALATION])
def leave_queue(tx: Tx, solved: bool = False) -> Result:
    """Take you out of the queue."""
    conversation = conversations.get(tx.db, tx.conversation)
    queue.leave(conversation, Status.BOT)
    note = tx.note(Phrase("note.solved" if solved else "note.left_queue"))
    events.note(tx.db, conversation, note, tx.now)
    conversations.save(tx.db, conversation)
    if ticket := tickets.find(tx.db, conversation.ticket_id):
        ticket.status = "resolved" if solved else ticket.status
        tickets.add_note(tx.db, ticket, note, tx.now, tx.services)
    # With a request still to come, or none left, there is nothing to ask.
    return Result(
        tx.say(Phrase("queue.left"), None if solved or tx.state.later else Phrase("queue.what_next"))
    )


@action(agents=[LEAD, ESCALATION])
def take_feedback(
    tx: Tx,
    comment: Annotated[str, Read(_substance), Question(Phrase("feedback.wanted"))] = "",
    rating: Annotated[int | None, Read(_rating), Field(ge=1, le=5)] = None,
) -> Result:
    """Take your feedback."""
    if not comment and rating is None:
        raise Ask(Phrase("feedback.wanted"), argument="comment")
    customer_id = tx.customer.id if tx.customer else None
    ratings.add(tx.db, tx.services, tx.conversation, customer_id, rating, comment, tx.now)
    return Result(Phrase("feedback.thanks"))


TOOLS = (look_up_ticket, open_ticket, add_to_ticket, queue_status, leave_queue, take_feedback)


def _find(ctx: Context, number: str | None) -> Ticket:
    """The ticket named or, without a number, the only one that the customer can mean."""
    key = _ticket_number(ctx, f"tkt{number}" if number.isdigit() else number) if number else None
    own: list[Ticket] = []
    with ctx.reading() as db:
        if number:
            found = tickets.find(db, key)
        else:
            found = tickets.find(db, conversations.get(db, ctx.conversation).ticket_id)
            own = tickets.of_customer(db, ctx.customer.id) if ctx.customer and not found else []
            own = [each for each in own if each.status != "resolved"] or own
            found = own[0] if len(own) == 1 else found
    if found is None and own:
        listed = "\n".join(f"- {each.id}: {shorten(each.summary, 80)}" for each in own[:_MOST_LISTED])
        numbers = [each.id for each in own[:_MOST_LISTED]]
        raise Ask(Phrase("ticket.which_of", listed=listed), argument="ticket", buttons=numbers)
    if found is None:
        raise Ask(
            Phrase("ticket.not_found", ticket=key) if key else Phrase("ticket.which"), argument="ticket"
        )
    return found


def _describe(tx: Tx, ticket: Ticket, details: str) -> None:
    """Whoever began by asking for a person tells the problem afterwards."""
    if (blank := tx.note(Phrase("summary.no_problem"))) in ticket.summary:
        tx.state.case.add_problem(details)
        ticket.summary = ticket.summary.replace(blank, tx.note(tx.state.case.problem))


def _added(tx: Tx, ticket: Ticket, details: str) -> str:
    """Whoever asks something wants to know when it will be answered. The rest have just been told."""
    asked = [each for each in sentences(details) if is_question(each, tx.language)]
    if not (asked and (standing := _standing(tx))):
        return tx.say(Phrase("ticket.added", ticket=ticket.id))
    # "Can I just have a coffee?" is something that we could see to, but for the queue.
    may_order = tx.settings.has_orders and not all(inquires(each, tx.language) for each in asked)
    way_out = Phrase("queue.or_leave") if may_order else None
    return tx.say(Phrase("ticket.left_to_team", ticket=ticket.id), standing, way_out)


def _is_owner(ctx: Context, ticket: Ticket) -> bool:
    return ctx.customer is not None and ticket.customer_id == ctx.customer.id


def _routed(ctx: Context, key: str, ticket: Ticket) -> Result:
    data = {"id": ticket.id, "team": ticket.team, "priority": ticket.priority.value}
    return Result(
        Phrase(key, team=handoff.team_name(ticket, ctx.language), ticket=ticket.id),
        {**data},
        outcome=Outcome.ROUTE,
    )


def _standing(ctx: Context) -> Phrase | None:
    with ctx.reading() as db:
        conversation = conversations.get(db, ctx.conversation)
        if conversation.status is not Status.QUEUED:
            return None
        return queue.standing(db, conversation, ctx.settings.staff, ctx.now)
