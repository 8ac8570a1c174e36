"""E-mail to customers. A letter is stored with its cause, sent by a job, and then forgotten."""

import uuid
from functools import partial

from sqlalchemy import Connection, select

from deskhand.core import conversations, jobs
from deskhand.core.actions import Action
from deskhand.core.customers import Customer
from deskhand.core.invoke import invoke
from deskhand.core.mail import Mail
from deskhand.core.results import Unavailable
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase, Words
from deskhand.store.schema import letters

JOB = "letter"


def post(db: Connection, wiring: Wiring, customer: Customer | None, record: str | None, words: Words) -> None:
    """Writes to the address on record, and never to one that a visitor gave."""
    if wiring.mailer and customer and customer.email:
        letter = {"id": uuid.uuid4().hex, "recipient": customer.email, "subject": subject(wiring, record)}
        db.execute(letters.insert(), letter | {"text": body(wiring, words)})
        jobs.add(db, JOB, letter["id"], wiring.clock())


def post_about(
    db: Connection, wiring: Wiring, customer: Customer | None, action: Action, words: Words
) -> None:
    """A conversation by e-mail gets the same words in its own thread."""
    if not conversations.get(db, action.conversation_id).is_by_mail:
        post(db, wiring, customer, action.record, words)


def subject(wiring: Wiring, record: str | None) -> str:
    return wiring.say(Phrase("mail.subject_about", record=record) if record else Phrase("mail.subject"))


def body(wiring: Wiring, words: Words) -> str:
    return wiring.say(Phrase("mail.body", text=words, name=wiring.settings.name)).strip()


async def send_stored(wiring: Wiring, letter_id: str) -> None:
    this = letters.c.id == letter_id
    if letter := await wiring.database.read(lambda db: db.execute(select(letters).where(this)).first()):
        await send(wiring, Mail(letter.id, letter.recipient, letter.subject, letter.text, wiring.clock()))
        await wiring.database.write(lambda db: db.execute(letters.delete().where(this)))


async def send(wiring: Wiring, mail: Mail) -> None:
    if wiring.mailer is None:
        raise Unavailable("This desk has neither an outbox nor a mail server.")
    await invoke(partial(wiring.mailer.send, mail), wiring.settings.limits.tool_seconds)
