"""An e-mail becomes a turn.

From proves nothing. It chooses whose records are read only because replies go to that same address and
nowhere else, and nothing is changed until a link that was sent there has been used.
"""

import logging
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from deskhand.channels.email import caps
from deskhand.channels.email.machines import Writer
from deskhand.channels.email.placing import Place, place
from deskhand.channels.email.reading import Incoming
from deskhand.channels.email.wording import Wording, wording_of
from deskhand.config.channels import EMAIL
from deskhand.core import attachments, conversations, events, modes
from deskhand.core.conversations import Conversation
from deskhand.core.customers import Caller
from deskhand.core.events import Part
from deskhand.core.mail import threads
from deskhand.core.mail.threads import Entry
from deskhand.core.message import Message
from deskhand.core.names import Author, Status
from deskhand.core.replica import Refreshed
from deskhand.core.results import Unavailable
from deskhand.core.wiring import Wiring
from deskhand.desk import Desk
from deskhand.errors import InputError, StorageError
from deskhand.language import Phrase

log = logging.getLogger(__name__)

_MOST_NAMED = 10


async def take_in(desk: Desk, mail: Incoming) -> bool:
    """False if it is no matter for the desk. Taking the same mail again changes nothing."""
    try:
        return await _take_in(desk, mail)
    except (StorageError, Unavailable):
        raise
    except Exception:
        # Tried for ever, one message would hold up all that came after it.
        log.exception("An e-mail could not be answered, and is left to staff.")
        return await _take_in(desk, replace(mail, text=None, subject="", files=()))


async def _take_in(desk: Desk, mail: Incoming) -> bool:
    wiring = desk.wiring
    if mail.sender:
        await Refreshed().fetch(wiring, mail.sender)
    found = await wiring.database.read(partial(place, wiring=wiring, mail=mail))
    if mail.writer in (Writer.RESPONDER, Writer.BOUNCE):
        if found.answers:
            await wiring.database.write(partial(_note, wiring=wiring, mail=mail, key=found.answers.id))
        return found.answers is not None
    wording = await wording_of(wiring, mail, is_in_thread=found.answers is not None)
    message = await wiring.database.write(
        partial(_file, wiring=wiring, mail=mail, found=found, wording=wording)
    )
    await desk.engine.answer(message)
    return True


def _note(db: Connection, wiring: Wiring, mail: Incoming, key: str) -> None:
    if threads.among(db, [mail.id]):
        return
    conversation = conversations.get(db, key)
    threads.add(db, Entry(mail.id, key, False, mail.sender or "", "", threads.of(db, key)[-1].rally))
    if mail.writer is Writer.BOUNCE:
        events.alert(db, conversation, wiring.note(Phrase("email_note.bounced")), wiring.clock())
    else:
        events.note(db, conversation, wiring.note(Phrase("email_note.auto_reply")), wiring.clock())
    conversations.save(db, conversation)


def _file(db: Connection, wiring: Wiring, mail: Incoming, found: Place, wording: Wording) -> Message:
    filed = threads.among(db, [mail.id])
    key = filed[0].conversation_id if filed else _thread(db, wiring, mail, found, wording)
    is_repeat = events.delivered(db, key, mail.id) is not None
    files, left_out = ([], []) if is_repeat else _keep_files(db, wiring, mail, key)
    about = {"type": "mail", "subject": wording.subject, "rest": wording.rest, "left_out": left_out}
    conversation = conversations.find(db, key)
    owner = conversation.owner if conversation else found.customer and found.customer.id
    why = None if is_repeat else _why_not_answered(db, wiring, mail, found, wording)
    return Message(
        wording.request or wiring.note(Phrase("attachment.sent" if files else "email.no_text")),
        key,
        Caller(owner) if owner else None,
        mail.id,
        EMAIL,
        extras=[about, *([{"type": "written"}] if wording.request else []), *files],
        sender=mail.sender,
        leave_to_staff=wiring.note(Phrase(f"email_note.{why}")) if why else None,
    )


def _thread(db: Connection, wiring: Wiring, mail: Incoming, found: Place, wording: Wording) -> str:
    key = found.answers.id if found.answers and found.joins else mail.id[:32]
    threads.add(
        db, Entry(mail.id, key, False, mail.sender or "", wording.subject, found.rally, mail.message_id)
    )
    if found.answers and not found.joins:
        _carry_on(db, wiring, found.answers.id, key, mail, found)
    return key


def _carry_on(
    db: Connection, wiring: Wiring, earlier_id: str, key: str, mail: Incoming, found: Place
) -> None:
    """Begins a conversation beside the one that was answered, for whoever was looking after that."""
    now, earlier = wiring.clock(), conversations.get(db, earlier_id)
    later = Conversation(
        key, found.customer.id if found.customer else None, EMAIL, now, now, contact=mail.sender
    )
    if earlier.assignee:
        later.status, later.assignee, later.taken_at = Status.STAFF, earlier.assignee, now
    conversations.add(db, later)
    for conversation, note, other in ((later, "continues", earlier), (earlier, "continued", later)):
        events.append(
            db,
            conversation,
            Author.SYSTEM,
            wiring.note(Phrase(f"email_note.{note}")),
            now,
            visibility=events.PRIVATE,
            parts=[{"type": "related", "conversation": other.id}],
        )
        conversations.save(db, conversation)


def _keep_files(db: Connection, wiring: Wiring, mail: Incoming, key: str) -> tuple[list[Part], list[str]]:
    """Those that were kept, and the names of those that stay in the mailbox."""
    kept, left_out = [], []
    for name, content in mail.files:
        try:
            kept.append(attachments.add(db, wiring, key, name, content, or_document=True).as_part())
        except InputError:
            left_out.append(attachments.safe_name(name, wiring))
    return kept, left_out[:_MOST_NAMED]


def _why_not_answered(
    db: Connection, wiring: Wiring, mail: Incoming, found: Place, wording: Wording
) -> str | None:
    if mail.text is None:
        return "unreadable"
    if mail.sender is None or mail.writer is not Writer.PERSON:
        return "not_a_person"
    if wording.is_cut:
        return "too_long"
    if not wording.request:
        return "empty"
    conversation = found.answers if found.joins else None
    if modes.of(db, wiring.settings, EMAIL) == "drafts" or (
        conversation and conversation.status is Status.STAFF
    ):
        return None
    is_stranger = not (found.customer or conversation)
    is_allowed = caps.allow_reply(
        db, wiring, mail.sender, wording.request, found.rally, is_stranger=is_stranger
    )
    return None if is_allowed else "capped"
