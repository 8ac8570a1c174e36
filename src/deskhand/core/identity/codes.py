"""Six-digit codes by e-mail. A known and an unknown address take the same steps, up to the sending itself."""

import asyncio
import secrets
import uuid
from datetime import timedelta

from sqlalchemy import Connection, select

from deskhand.core import conversations, jobs, letters, spoken
from deskhand.core.customers import Caller, Customer, identify
from deskhand.core.identity import attempts
from deskhand.core.identity.hashes import hashed
from deskhand.core.identity.proof import Proof, Trial, Verdict, Way
from deskhand.core.mail import Mail
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase
from deskhand.store.conversations import keep
from deskhand.store.schema import codes

JOB = "code"
DIGITS = 6
LIFE = timedelta(minutes=10)

_TRIES = 3
_MOST_FRESH = 3


def request(db: Connection, wiring: Wiring, conversation_id: str, email: str, known: Customer | None) -> bool:
    """Queues a code in place of any earlier one. False if too many have been asked for."""
    now, within = wiring.clock(), timedelta(minutes=wiring.settings.identity.lock_minutes)
    subjects = [f"code to {email}", f"code in {conversation_id}"]
    if any(attempts.are_spent(db, subject, _MOST_FRESH, within, now) for subject in subjects):
        return False
    attempts.count(db, subjects, now)
    holders = (
        [known] if known else [each for each in wiring.customers.with_email(db, email) if not each.closed]
    )
    code_id, customer_id = uuid.uuid4().hex, holders[0].id if len(holders) == 1 else None
    discard(db, conversation_id)
    keep(db, conversation_id)
    row = {"id": code_id, "conversation_id": conversation_id, "customer_id": customer_id}
    db.execute(codes.insert(), row | {"tries": 0, "expires_at": now + LIFE})
    jobs.add(db, JOB, code_id, now)
    return True


async def send(wiring: Wiring, code_id: str) -> None:
    """Makes the code only now, so that it is never stored."""
    code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
    code_hash = await asyncio.to_thread(hashed, code)

    def arm(db: Connection) -> tuple[Customer | None, Wiring]:
        live = codes.c.id == code_id, codes.c.expires_at > wiring.clock()
        row = db.execute(select(codes).where(*live)).first()
        if row is None or row.customer_id is None:
            return None, wiring
        db.execute(codes.update().where(*live), {"hash": code_hash})
        # A signed-in customer who has no record goes by their address.
        customer = identify(db, wiring.customers, Caller(row.customer_id))
        return customer, spoken.now(wiring, conversations.find(db, row.conversation_id))

    customer, theirs = await wiring.database.write(arm)
    if customer and customer.email:
        subject, words = theirs.say(Phrase("mail.code_subject")), Phrase("mail.code", code=code, life=LIFE)
        mail = Mail(uuid.uuid4().hex, customer.email, subject, letters.body(theirs, words), wiring.clock())
        await letters.send(wiring, mail)


def trial(db: Connection, wiring: Wiring, conversation_id: str, secret: str) -> Trial | Proof | None:
    """Uses up one try. None if this conversation has asked for no code."""
    this = codes.c.conversation_id == conversation_id
    row = db.execute(select(codes).where(this)).first()
    if row is None:
        return None
    if row.tries >= _TRIES or wiring.clock() >= row.expires_at:
        return Proof(Way.CODE, Verdict.EXPIRED)
    db.execute(codes.update().where(this), {"tries": row.tries + 1})
    return Trial(Way.CODE, secret, [(row.customer_id, row.hash)])


def discard(db: Connection, conversation_id: str) -> None:
    db.execute(codes.delete().where(codes.c.conversation_id == conversation_id))
