"""What must happen because time has passed, whether or not anyone writes."""

from datetime import timedelta

from sqlalchemy import Connection

from deskhand.core import actions, approvals, conversations, events, lease, spoken, unanswered
from deskhand.core.closing import reply_address
from deskhand.core.identity import attempts
from deskhand.core.mail import replies
from deskhand.core.names import ActionStatus, Author
from deskhand.core.running import doubt
from deskhand.core.wiring import Wiring
from deskhand.language import Phrase
from deskhand.store import schema
from deskhand.store.tables.servers import allowances


def run_due(db: Connection, wiring: Wiring) -> None:
    _chase_the_queue(db, wiring)
    approvals.expire(db, wiring)
    attempts.forget_old(db, wiring.clock())
    db.execute(allowances.delete().where(allowances.c.ends_at <= wiring.clock()))
    # Past its time limit and its lease, a call that is still "running" was cut off by a crash.
    longest = timedelta(seconds=wiring.settings.limits.tool_seconds) + lease.TERM
    column, since = schema.actions.c, wiring.clock() - longest
    for action in actions.where(db, column.status == ActionStatus.RUNNING, column.updated_at <= since):
        doubt(db, wiring, action)
    replies.post_unread(db, wiring)
    unanswered.notice(db, wiring)


def _chase_the_queue(db: Connection, wiring: Wiring) -> None:
    now = wiring.clock()
    for conversation in conversations.where(db, schema.conversations.c.overdue_at <= now):
        conversation.overdue_at = None
        # Nobody sits waiting for an e-mail.
        if not conversation.is_by_mail:
            apology = spoken.now(wiring, conversation).say(
                Phrase("queue.overdue"), reply_address(conversation.contact)
            )
            events.append(db, conversation, Author.ASSISTANT, apology, now)
        events.alert(db, conversation, wiring.note(Phrase("note.overdue")), now)
        conversations.save(db, conversation)
