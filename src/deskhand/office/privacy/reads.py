"""Records who has read what. Call these before anything is shown."""

from datetime import timedelta

from sqlalchemy import Connection, select

from deskhand.core import audit, conversations, tickets
from deskhand.core.tickets import Ticket
from deskhand.core.wiring import Wiring
from deskhand.store import schema

READ, EXPORTED = "read", "exported"

# An open page asks again every few seconds.
_ONE_SITTING = timedelta(minutes=30)


async def of_conversation(wiring: Wiring, staff: str, conversation_id: str) -> None:
    await _once(wiring, staff, conversation_id, None)


async def of_ticket(wiring: Wiring, staff: str, ticket: Ticket) -> None:
    await _once(wiring, staff, ticket.conversation_id, ticket.id)


def of_everything(wiring: Wiring, staff: str, kind: str) -> None:
    with wiring.database.writing(audit.LOCK) as db:
        audit.append(db, EXPORTED, audit.staff(staff), wiring.clock(), record=kind, rule="all")


async def _once(wiring: Wiring, staff: str, conversation_id: str | None, ticket_id: str | None) -> None:
    now, actor, about = wiring.clock(), audit.staff(staff), {"conversation_id": conversation_id}
    same = select(schema.audit.c.id).filter_by(event=READ, actor=actor, record=ticket_id, **about)
    latest = same.where(schema.audit.c.at > now - _ONE_SITTING).order_by(schema.audit.c.id.desc()).limit(1)

    def enter(db: Connection) -> None:
        ticket = tickets.find(db, ticket_id)
        conversation = conversations.find(db, conversation_id) if conversation_id else None
        # It may have been erased just now, and its id must not come back.
        if (conversation or (ticket and not conversation_id)) and db.scalar(latest) is None:
            whose = conversation and (conversation.owner or conversation.verified_as)
            customer_id = ticket.customer_id if ticket else whose
            audit.append(db, READ, actor, now, record=ticket_id, customer_id=customer_id, **about)

    if await wiring.database.read(lambda db: db.scalar(latest)) is None:
        await wiring.database.write(enter, audit.LOCK)
