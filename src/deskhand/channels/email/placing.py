"""Finds the conversation that an e-mail continues."""

import re
from dataclasses import dataclass

from sqlalchemy import Connection

from deskhand.channels.email.reading import Incoming, key_of
from deskhand.core import conversations
from deskhand.core.conversations import Conversation
from deskhand.core.customers import Customer
from deskhand.core.mail import threads
from deskhand.core.wiring import Wiring


@dataclass(frozen=True)
class Place:
    customer: Customer | None
    """The one who has the sender's address on record."""

    answers: Conversation | None
    """The conversation that its headers point to, whoever sent it."""

    joins: bool
    """Whether it may go on in that one."""

    rally: int


def place(db: Connection, wiring: Wiring, mail: Incoming) -> Place:
    holders = wiring.customers.with_email(db, mail.sender) if mail.sender else []
    customer = holders[0] if len(holders) == 1 else None
    ours = [found[1] for each in mail.references if (found := re.match(r"<([0-9a-f]{32})@", each))]
    earlier = threads.among(db, [*ours, *(key_of(mail.sender, each) for each in mail.references)])
    answers = conversations.find(db, earlier[-1].conversation_id) if earlier else None
    if answers is None:
        return Place(customer, None, False, 0)
    # Never a chat, whose visitor may have given somebody else's address and could read on.
    is_same = answers.is_by_mail and answers.contact == mail.sender
    joins = is_same and answers.owner == (customer.id if customer else None)
    return Place(customer, answers, joins, threads.of(db, answers.id)[-1].rally)
