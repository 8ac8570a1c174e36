"""Passing a conversation to people. It is a change of state, and the notice commits with it."""

from sqlalchemy import Connection

from deskhand.config import Priority
from deskhand.core import events, queue, tickets
from deskhand.core.context import Tx
from deskhand.core.conversations import Conversation
from deskhand.core.draft import Draft
from deskhand.core.names import Outcome, Reason, Status
from deskhand.core.news import News, publish
from deskhand.core.steps import Handoff
from deskhand.core.tickets import Ticket
from deskhand.language import Language, Phrase

_WITHOUT_STAFF = {Reason.UNKNOWN: "answer.unknown", Reason.UNRESOLVED: "answer.exhausted"}


async def hand_over(draft: Draft, handoff: Handoff, opening: Phrase | None = None) -> None:
    """`opening` begins the notice, in place of the usual words for the reason."""
    draft.decided(f"hand over: {handoff.reason}")
    draft.state.drop_requests()
    if draft.wiring.settings.staff.enabled:
        await draft.wiring.database.jot(lambda db: _queue(db, draft, handoff, opening))
        return
    draft.say(Phrase(_WITHOUT_STAFF.get(_reason(handoff), "person.not_here")), Outcome.DECLINE)
    draft.closing.offers_person = True


def open_ticket(tx: Tx, conversation: Conversation, summary: str, priority: Priority) -> Ticket:
    """Opens a ticket for the case in hand. The caller saves the conversation."""
    case = tx.state.case
    ticket = Ticket(
        number=tickets.next_number(tx.db),
        summary=summary,
        priority=priority,
        team=case.team or tx.settings.default_team,
        topic=case.topic,
        customer_id=tx.customer.id if tx.customer else None,
        contact=conversation.contact,
        conversation_id=conversation.id,
        created_at=tx.now,
        updated_at=tx.now,
    )
    tickets.add(tx.db, ticket)
    publish(tx.db, tx.services, News("ticket.created", ticket.id, tx.now))
    conversation.ticket_id = ticket.id
    return ticket


def team_name(ticket: Ticket, language: Language) -> str:
    return language.name(ticket.team or "")


def _queue(db: Connection, draft: Draft, handoff: Handoff, opening: Phrase | None) -> None:
    conversation, tx = draft.hold(db), draft.context.within(db)
    staff, is_new = tx.settings.staff, conversation.status is not Status.QUEUED
    ticket = _ticket(tx, conversation, handoff)
    priority = tickets.highest_priority(tickets.unresolved_in(db, conversation.id))
    queue.join(conversation, priority, staff, tx.now)
    if is_new and not queue.staff_online(db, staff, tx.now):
        events.alert(db, conversation, tx.note(Phrase("note.nobody_online")), tx.now)
    opening = opening or Phrase(f"handoff.{_reason(handoff)}")
    notice = _notice(tx, ticket, opening) if is_new else tx.say(Phrase("handoff.already", ticket=ticket.id))
    # Whoever swears at the wait may only want what we could do at once.
    has_way_out = not is_new and handoff.reason == Reason.ANGER and tx.settings.has_orders
    standing = queue.standing(db, conversation, staff, tx.now)
    draft.say(tx.say(notice, standing, Phrase("queue.or_leave") if has_way_out else None), Outcome.ESCALATE)
    if handoff.meanwhile and handoff.meanwhile.sources:
        draft.say(handoff.meanwhile.say, sources=handoff.meanwhile.sources)
    draft.closing.gives_address = is_new
    draft.store(db, conversation)
    if is_new:
        publish(db, tx.services, News("conversation.escalated", conversation.id, tx.now))


def _ticket(tx: Tx, conversation: Conversation, handoff: Handoff) -> Ticket:
    """The conversation's ticket if it is about the same matter, and otherwise a new one."""
    case, is_queued = tx.state.case, conversation.status is Status.QUEUED
    priority = Priority(handoff.priority or case.priority or Priority.MEDIUM).at_least(case.priority)
    summary = handoff.summary or case.summary(tx.languages.own, why(handoff))
    ticket = tickets.find(tx.db, conversation.ticket_id)
    if ticket is None or ticket.status == "resolved" or not (is_queued or case.topic in (ticket.topic, None)):
        return open_ticket(tx, conversation, summary, priority)
    ticket.priority = ticket.priority.at_least(priority)
    tickets.add_note(tx.db, ticket, case.latest if is_queued else summary, tx.now, tx.services)
    return ticket


def _notice(tx: Tx, ticket: Ticket, opening: Phrase) -> str:
    records = [record for record in tx.state.case.records if record != ticket.id and record in ticket.summary]
    key = "handoff.notice_about" if records else "handoff.notice"
    passed = Phrase(key, team=team_name(ticket, tx.language), ticket=ticket.id, records=records)
    return tx.say(opening, passed)


def why(handoff: Handoff) -> Phrase:
    """The reason as staff read it. One in a brain's own words is for them alone."""
    if handoff.reason in list(Reason):
        return Phrase(f"reason.{handoff.reason}")
    return Phrase("reason.other", reason=handoff.reason)


def _reason(handoff: Handoff) -> Reason:
    return Reason(handoff.reason) if handoff.reason in list(Reason) else Reason.RULE
