"""Messages whose turn was cut off, as by a crash. Nobody may be left to send them again."""

import logging
from datetime import timedelta
from functools import partial

from sqlalchemy import Connection

from deskhand.core import conversations, events, jobs, lease
from deskhand.core.customers import Caller
from deskhand.core.draft import Draft
from deskhand.core.identity import standing
from deskhand.core.names import Outcome
from deskhand.core.receive import Received, claim_again
from deskhand.core.replica import Refreshed
from deskhand.core.steps import Brain
from deskhand.core.turn import see_through
from deskhand.core.wiring import Wiring
from deskhand.errors import StorageError
from deskhand.language import Phrase
from deskhand.store import schema
from deskhand.store.conversations import keep_lapsed

log = logging.getLogger(__name__)

JOB = "turn"

# By then a yes may not be meant any more. It also ends the tries at a message that kills the process.
_TOO_LATE = timedelta(minutes=10)


def notice(db: Connection, wiring: Wiring) -> None:
    if JOB not in wiring.handlers:
        return
    try:
        keep_lapsed(db, now := wiring.clock())
    except StorageError as error:
        log.warning("%s", error)  # Refunds and mail must not wait for Redis.
    for conversation in conversations.where(db, schema.conversations.c.lease_until <= now):
        lease.end(conversation)
        conversations.save(db, conversation)
        # An e-mail is read from the mailbox again.
        if conversation.answered_seq < conversation.asked_seq and not conversation.is_by_mail:
            jobs.add(db, JOB, conversation.id, now)


async def finish(wiring: Wiring, brain: Brain, conversation_id: str) -> None:
    try:
        if received := await wiring.database.read(partial(_fresh, wiring=wiring, id=conversation_id)):
            await see_through(wiring, brain, received, None, Refreshed())
    except StorageError:
        raise
    except Exception:
        log.exception("A turn that was cut off could not be finished.")
    await wiring.database.write(partial(_apologise, wiring=wiring, id=conversation_id))


def _fresh(db: Connection, wiring: Wiring, id: str) -> Received | None:
    found = conversations.find(db, id)
    waiting = events.public(db, id, found.asked_seq - 1) if found else []
    if not (found and waiting and wiring.clock() - waiting[0].created_at < _TOO_LATE):
        return None
    # Only its owner can have written in it. The roles that came with the request are lost, and not assumed.
    return Received(
        id, found.asked_seq, standing.signed_in(db, wiring, Caller(found.owner) if found.owner else None)
    )


def _apologise(db: Connection, wiring: Wiring, id: str) -> None:
    """Does nothing if the message has been answered, or another turn is at work on it."""
    found = conversations.find(db, id)
    if found is None or found.answered_seq >= found.asked_seq:
        return
    draft = claim_again(db, wiring, Received(id, found.asked_seq, standing.Identity()))
    if isinstance(draft, Draft):
        current = draft.hold(db)
        events.alert(db, current, wiring.note(Phrase("note.cut_off")), wiring.clock())
        draft.say(Phrase("chat.cut_off"), Outcome.DECLINE)
        draft.store(db, current)
